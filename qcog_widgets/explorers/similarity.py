"""Asymmetric similarity: people's ratings, concepts as subspaces, and Tversky's features."""

from functools import lru_cache

import numpy as np

from qcog_widgets.claim import Finding
from qcog_widgets.data.similarity import PAIRS, RATERS, REPLICATION
from qcog_widgets.explorers.ray_and_plane import FLOOR, PITCH, TURN, ray_above_plane
from qcog_widgets.interaction import Angle, Choice, Slider, State, Switch, explorer
from qcog_widgets.models import ray_and_plane, similarity
from qcog_widgets.models.goodness import rmse
from qcog_widgets.models.primer import TwoAnswers, route
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Canvas, Plot, Scene, digits_apart, number

_GAPS = np.array([pair.asymmetry for pair in PAIRS])
_MEANS = np.array([pair.mean for pair in PAIRS])
_BEST_GAP = similarity.best_fit(similarity.CONTRAST).parameters["gap"]
_BEST_BEARING = similarity.best_fit(similarity.PROJECTION).parameters["bearing"]
_NAMED = ("North Korea", "Syria", "Germany", "Canada")
_MOST = 12
_SEATS = np.array([(0.26 * (seat % 3 - 1), 0.39 - 0.26 * (seat // 3)) for seat in range(_MOST)])
# Few enough to simulate within one frame.
_SIMULATED = 400
# A drag crosses the same few whole numbers again and again.
_simulate = lru_cache(maxsize=16)(similarity.simulate)
_BINS = np.linspace(-0.3, 0.3, 25)
_ORDERS = {"korea": "Korea to China", "china": "China to Korea"}


def _scatter() -> Plot:
    chart = Plot(
        x=(1, 20),
        y=(-1.2, 2.4),
        x_label="mean rating of the pair",
        y_label="asymmetry, in rating points",
        x_ticks=[1, 5, 10, 15, 20],
    )
    return chart.horizontal(0, "classical").points(_MEANS, _GAPS, radius=4)


def pairs() -> Scene:
    chart = _scatter()
    for pair in PAIRS:
        if pair.lesser in _NAMED:
            name = f"{pair.lesser}, {pair.prominent}"
            chart.label((pair.mean, pair.asymmetry), name, "data", toward=(1, 0), size=12)
    caption = (
        "One dot for each pair. Above the line, the less prominent country was rated more like "
        f"the prominent one than the reverse: {(_GAPS > 0).sum()} of the {len(PAIRS)} pairs."
    )
    return Scene(chart, caption=caption)


def replication() -> Scene:
    bars = Bars("Mean asymmetry, in rating points", limits=(-0.2, 0.8))
    bars.estimate(f"Tversky & Gati ({RATERS} people)", Finding.mean(_GAPS))
    bars.estimate(f"Many Labs 2 ({REPLICATION.people:,} people)", REPLICATION.finding)
    caption = (
        "Whiskers are 95% intervals: across pairs of countries for the original, and across "
        "people for the replication."
    )
    return Scene(bars, caption=caption)


@explorer(
    "Tversky’s contrast model",
    presets={
        "Focus on the subject": {},
        "Equal focus": {"attention": 0.5},
        "Focus on the referent": {"attention": 0.3},
        "Equally well known": {"china": 2},
    },
    attention=Slider(0.7, "Focus on the subject", step=0.05),
    shared=Slider(8, "Shared features", high=_MOST, whole=True),
    korea=Slider(2, "Korea’s own features", high=_MOST, whole=True, role="first"),
    china=Slider(9, "China’s own features", high=_MOST, whole=True, role="second"),
)
def features(attention: float, shared: int, korea: int, china: int) -> Scene:
    sets = Canvas(x=(-1.75, 1.75), y=(-1.25, 1.45), weight=1.15)
    for x, name, role in ((-0.55, "Korea", "first"), (0.55, "China", "second")):
        sets.circle((x, 0), 1.15, role, fill=0.08).text((1.6 * x, 1.3), name, role, bold=True)
    for x, count, role in ((-1.1, korea, "first"), (0, shared, "ink"), (1.1, china, "second")):
        sets.dots(_SEATS[:count] + (x, 0), role, radius=6, hollow=role != "ink")
    sets.description = f"{shared} shared features, {korea} of Korea’s own, {china} of China’s own"
    bars = Bars("Shared features, minus the others", limits=(-_MOST, _MOST), digits=1)
    scores = []
    for name, own, other in (("Korea to China", korea, china), ("China to Korea", china, korea)):
        score = similarity.contrast(
            shared=shared, subject_only=own, referent_only=other, focus=attention
        )
        bars.heading(f"{shared} − {attention:g} × {own} − {1 - attention:.2g} × {other}")
        bars.bar(name, score, "classical")
        scores.append(score)
    digits = bars.digits = digits_apart(scores[0], scores[1], least=1)
    gap = round(scores[0] - scores[1], 9)
    kind = "Tversky’s asymmetry" if gap > 0 else "the reverse of his finding" if gap else "symmetry"
    towards, away = (number(score, digits) for score in scores)
    caption = f"Korea to China scores {towards} and China to Korea {away}: {kind}."
    return Scene(sets, bars, caption=caption)


@explorer(
    "Three models against the 21 pairs",
    presets={"Best fits": {}, "The 3-D picture’s bearing": {"bearing": 45}},
    gap=Slider(round(_BEST_GAP, 2), "Contrast: the gap", low=-1, high=2, role="classical"),
    bearing=Angle(
        round(_BEST_BEARING, 1), "Projection: the bearing", low=0, high=45, step=0.1, role="quantum"
    ),
)
def contest(gap: float, bearing: float) -> Scene:
    chart, ratings = _scatter(), np.linspace(1, 20, 77)
    chart.curve([1, 20], gap, "classical", "contrast")
    chart.curve(ratings, similarity.ray_and_plane_gap(ratings, bearing), "quantum", "projection")
    chart.label((19, 0), "distance", "classical", toward=(0, -1))
    bars = Bars("Typical miss, in rating points", limits=(0, 1.2))
    misses = []
    for family, values, role in (
        (similarity.DISTANCE, (), "classical"),
        (similarity.CONTRAST, (gap,), "classical"),
        (similarity.PROJECTION, (bearing,), "quantum"),
    ):
        misses.append(rmse(_GAPS, family.predict(*values)))
        count = f"{len(values)} parameter" if values else "no parameter"
        bars.bar(f"{family.name} ({count})", misses[-1], role, hollow=not values)
    caption = (
        f"The contrast model misses a pair by {misses[1]:.2f} points, typically, and projection by "
        f"{misses[2]:.2f}. Assuming no asymmetry at all misses by {misses[0]:.2f}."
    )
    return Scene(chart, bars, caption=caption)


def _bars(korea: TwoAnswers, china: TwoAnswers, drawn: str = "") -> Bars:
    bars = Bars().heading("How much each country is in mind")
    bars.bar("Korea", korea.first, "first").bar("China", china.first, "second")
    bars.heading("Similarity")
    for (first, name), each in zip(_ORDERS.items(), (korea, china), strict=True):
        bars.bar(name, each.both, hollow=drawn not in ("", first))
    return bars


def _verdict(korea: TwoAnswers, china: TwoAnswers) -> str:
    lean = korea.first - china.first
    state = "is neutral" if abs(lean) < 0.005 else f"leans to {'Korea' if lean > 0 else 'China'}"
    towards, away = number(korea.both), number(china.both)
    if towards == away:
        return f"The arrow {state}. Both directions give {towards}: no asymmetry."
    kind = "Tversky’s asymmetry" if korea.both > china.both else "the reverse of Tversky’s finding"
    return f"The arrow {state}. Korea to China is {towards} and China to Korea is {away}: {kind}."


@explorer(
    "Korea as a ray, China as a plane",
    presets={
        "Korea to China": {},
        "China to Korea": {"first": "china"},
        "No asymmetry": {"bearing": 0},
        "Already thinking of China": {"lean": -35},
    },
    first=Choice("korea", "Compare", options=_ORDERS),
    tilt=Angle(45, "Tilt of Korea’s ray", low=5, high=85),
    bearing=Angle(45, "Arrow: bearing", low=0, high=90),
    lean=Angle(0, "Arrow: height above neutral", low=-45, high=45),
    turn=TURN,
    pitch=PITCH,
)
def korea_china(
    first: str, tilt: float, bearing: float, lean: float, turn: float, pitch: float
) -> Scene:
    elevation = ray_and_plane.neutral_elevation(tilt=tilt, bearing=bearing) + lean
    model = ray_and_plane.predict(tilt=tilt, bearing=bearing, elevation=elevation)
    space = ray_above_plane(model, "Korea", "China", turn, pitch)
    one, two = (model.ray, FLOOR) if first == "korea" else (FLOOR, model.ray)
    foot = space.shadow(model.state, one, "first" if first == "korea" else "second", "1st")
    space.shadow(foot, two, "quantum", "2nd", width=9)
    space.state(model.state, "state of mind")
    routes = model.ray_first, model.plane_first
    return Scene(space, _bars(*routes, first), caption=_verdict(*routes))


@explorer(
    "Random concepts in many dimensions (simulated)",
    presets={
        "Two against three": {},
        "A ray and a plane": {"korea": 1, "extra": 1, "spare": 1},
        "A much larger China": {"korea": 2, "extra": 4, "spare": 4},
        "Without the neutral state": {"neutral": False},
    },
    korea=Slider(2, "Korea’s dimensions", low=1, high=4, whole=True),
    extra=Slider(1, "China has this many more", low=1, high=10, whole=True),
    spare=Slider(7, "The space has this many more", low=1, high=10, whole=True),
    neutral=Switch(True, "Neutral state"),
)
def dimensions(korea: int, extra: int, spare: int, neutral: bool) -> Scene:
    china, size = korea + extra, korea + extra + spare
    found = _simulate(dimensions=size, low=korea, high=china, neutral=neutral, pairs=_SIMULATED)
    counts = np.histogram(found.asymmetry.clip(_BINS[0], _BINS[-1]), _BINS)[0]
    top = 50 * (1 + int(counts.max() * 1.1) // 50)
    chart = Plot(
        f"Korea {korea}, China {china}, in {size} dimensions",
        x=(_BINS[0], _BINS[-1]),
        y=(0, top),
        x_label="Korea to China, minus China to Korea",
        y_label="pairs of concepts",
        x_ticks={-0.3: "≤ −0.3", -0.15: "−0.15", 0: "0", 0.15: "0.15", 0.3: "≥ 0.3"},
    )
    middles = (_BINS[:-1] + _BINS[1:]) / 2
    for side, fill in ((middles > 0, 0.8), (middles < 0, 0.25)):
        chart.columns(middles[side], counts[side], 0.022, fill=fill)
    chart.vertical(0).text((-0.17, 0.9 * top), "reversed", "quantum")
    chart.text((0.17, 0.9 * top), "as Tversky found", "quantum")
    usual = share(found.usual, _SIMULATED)
    bars = Bars("Mean similarity")
    for name, values in zip(_ORDERS.values(), (found.low_to_high, found.high_to_low), strict=True):
        bars.bar(name, float(values.mean()))
    caption = (
        f"{found.usual} of {_SIMULATED} simulated pairs show Tversky’s asymmetry: "
        f"{usual.value:.1%}, with a 95% interval from {usual.low:.1%} to {usual.high:.1%}."
    )
    return Scene(chart, bars, caption=caption)


@explorer(
    "A neutral arrow that gets it backwards",
    presets={"The counterexample": {}, "Another neutral arrow": {"state": (1, 1, 1, 0, 0)}},
    state=State(similarity.REVERSING_STATE, "Arrow", names=[f"axis {n}" for n in range(1, 6)]),
)
def counterexample(state: tuple[float, ...]) -> Scene:
    korea, china = similarity.KOREA_5D, similarity.CHINA_5D
    chart = Plot(
        "Where the squared length lies",
        x=(0.4, 5.6),
        x_label="China is axes 1, 2 and 5.\nKorea is axis 4 and the diagonal between 1 and 3.",
        x_ticks={n: f"axis {n}" for n in range(1, 6)},
    )
    axes = np.arange(1, 6)
    stages = [
        ("left: the arrow", np.array(state), "state"),
        ("middle: after Korea, then China", china @ korea @ state, "second"),
        ("right: after China, then Korea", korea @ china @ state, "first"),
    ]
    for place, (name, shadow, role) in enumerate(stages):
        chart.columns(axes + 0.26 * (place - 1), shadow**2, 0.24, role).legend(name, role, "area")
    routes = route(state, korea, china), route(state, china, korea)
    return Scene(chart, _bars(*routes), caption=_verdict(*routes))
