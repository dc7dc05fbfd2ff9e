"""Concepts as subspaces: in three dimensions, in five, and at random in many."""

from functools import lru_cache

import numpy as np

from qcog_widgets.explorers.ray_and_plane import FLOOR, PITCH, TURN, ray_above_plane
from qcog_widgets.interaction.controls import Angle, Choice, Slider, State, Switch
from qcog_widgets.interaction.definition import explorer
from qcog_widgets.models import ray_and_plane, similarity
from qcog_widgets.models.primer import TwoAnswers, route
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Plot, Scene, number

# Few enough to simulate within one frame.
PAIRS = 400
# A drag crosses the same few whole numbers again and again.
_simulate = lru_cache(maxsize=16)(similarity.simulate)
_BINS = np.linspace(-0.3, 0.3, 25)
_ORDERS = {"korea": "Korea to China", "china": "China to Korea"}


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
    found = _simulate(dimensions=size, low=korea, high=china, neutral=neutral, pairs=PAIRS)
    counts = np.histogram(found.asymmetry.clip(_BINS[0], _BINS[-1]), _BINS)[0]
    top = 50 * (1 + int(counts.max() * 1.1) // 50)
    chart = Plot(
        f"Korea {korea}, China {china}, in {size} dimensions",
        x=(_BINS[0], _BINS[-1]),
        y=(0, top),
        x_label="Korea to China, minus China to Korea",
        y_label="pairs of concepts",
        x_ticks={-0.3: "≤ −0.3", -0.15: "−0.15", 0: "0", 0.15: "0.15", 0.3: "≥ 0.3"},
        aspect=0.7,
        weight=1.5,
    )
    middles = (_BINS[:-1] + _BINS[1:]) / 2
    for side, fill in ((middles > 0, 0.8), (middles < 0, 0.25)):
        chart.columns(middles[side], counts[side], 0.022, fill=fill)
    chart.vertical(0).text((-0.17, 0.9 * top), "reversed", "quantum")
    chart.text((0.17, 0.9 * top), "as Tversky found", "quantum")
    usual = share(found.usual, PAIRS)
    bars = Bars("Mean similarity")
    for name, values in zip(_ORDERS.values(), (found.low_to_high, found.high_to_low), strict=True):
        bars.bar(name, float(values.mean()))
    caption = (
        f"{found.usual} of {PAIRS} simulated pairs show Tversky’s asymmetry: {usual.value:.1%}, "
        f"with a 95% interval from {usual.low:.1%} to {usual.high:.1%}."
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
        y=(0, 1.4),
        x_label="China is axes 1, 2 and 5. Korea is axis 4 and the diagonal between 1 and 3.",
        x_ticks={n: f"axis {n}" for n in range(1, 6)},
        y_ticks=[0, 0.5, 1],
        aspect=0.9,
        weight=1.35,
    )
    axes = np.arange(1, 6)
    stages = [
        ("left: the arrow", np.array(state), "state"),
        ("middle: after Korea, then China", china @ korea @ state, "second"),
        ("right: after China, then Korea", korea @ china @ state, "first"),
    ]
    for place, (name, shadow, role) in enumerate(stages):
        chart.columns(axes + 0.26 * (place - 1), shadow**2, 0.24, role)
        chart.text((0.6, 1.33 - 0.11 * place), name, role, anchor="start", size=12)
    routes = route(state, korea, china), route(state, china, korea)
    return Scene(chart, _bars(*routes), caption=_verdict(*routes))
