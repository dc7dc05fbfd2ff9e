"""Making up one's mind: Markov, quantum and open-system walks."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from qcog_widgets.interaction import Choice, Slider, Switch, explorer
from qcog_widgets.models import deliberation
from qcog_widgets.models.deliberation import CONFIDENCE, TICK, mean_confidence
from qcog_widgets.quantum import Array
from qcog_widgets.scene import Canvas, Plot, Scene

_END = 30
_TIMES = np.linspace(0, _END, 61)
_WALKS = (
    ("Quantum", "quantum", deliberation.quantum_walk),
    ("Markov", "classical", deliberation.markov_walk),
)
# With these defaults the quantum walk stays clear of the ends, so that its return is plain.
DRIFT = Slider(0.5, "Drift (the evidence)", low=-1, high=1, step=0.05)
SPREAD = Slider(0.75, "Spread (ease of moving)", low=0.5, high=2, step=0.05)


def _clock(default: float, step: float = 0.1) -> Slider:
    return Slider(default, "Time", high=_END, step=step, play=15)


def _levels(name: str, tallest: float) -> Plot:
    # The scale holds still unless ratings pile up at one end.
    y, ticks = (0, max(0.3, 1.05 * tallest)), {0.0: "0: no", 50.0: "50", 100.0: "100: yes"}
    return Plot(f"{name}: chance of each rating", x=(0, 100), y=y, x_ticks=ticks, aspect=1)


@lru_cache(maxsize=4)
def _course(walk: Callable[..., Array], drift: float, spread: float) -> Array:
    """The distribution at every tick, which moving the clock does not change."""
    return walk(drift=drift, spread=spread, time=_END, steps=len(_TIMES) - 1)


def _history(title: str, time: float, y: tuple[float, float] = (0, 100), key: str = "") -> Plot:
    chart = Plot(title, x=(0, _END), y=y, x_label="time", key=key, aspect=1)
    return chart.vertical(time, drag="time")


def _extremity(change: float) -> str:
    size = round(abs(change), 1)
    way = f"{size} points {'less' if change < 0 else 'more'}" if size else "just as"
    return f"leaves confidence {way} extreme"


@cache
def _dots() -> tuple[Array, Array]:
    random = np.random.default_rng(13)
    return random.random((100, 2)), random.uniform(0, 2 * np.pi, 100)


@explorer(
    "Which way are the dots drifting?",
    time=Slider(0, "Play the film", high=3, step=0.02, unit=" s", play=3),
    signal=Slider(15, "Dots that move together", low=5, high=60, unit="%", whole=True),
    reveal=Switch(False, "Show the answer"),
)
def moving_dots(time: float, signal: int, reveal: bool) -> Scene:
    starts, headings = _dots()
    headings = np.where(np.arange(len(starts)) < signal, np.pi, headings)
    # Starting before zero lets the signal slider move the still picture too.
    travel = 0.3 * (time + 1) * np.column_stack([np.cos(headings), np.sin(headings)])
    places = (starts * (1.6, 1) + travel) % (1.6, 1)
    field = Canvas(x=(-0.05, 1.65), y=(-0.05, 1.05), description="a hundred moving dots")
    field.rectangles(-0.03, -0.03, 1.63, 1.03, fill=0.05).dots(places, "ink", radius=3)
    if reveal:
        field.dots(places[:signal], "second", radius=7, hollow=True)
        return Scene(field, caption=f"The {signal} ringed dots move left; the rest go anywhere.")
    return Scene(field, caption=f"{signal} of the 100 dots move the same way: left, or right?")


@explorer(
    "Two ways to make up your mind",
    presets={
        "The start": {"time": 0},
        "A little later": {},
        "The crest": {"time": 6.3},
        "Back again": {"time": 12.6},
        "No evidence": {"drift": 0},
    },
    time=_clock(4),
    drift=DRIFT,
    spread=SPREAD,
)
def walks(time: float, drift: float, spread: float) -> Scene:
    states = np.array([walk(drift=drift, spread=spread, time=time)[-1] for _, _, walk in _WALKS])
    levels, history = _levels("Both walks", states.max()), _history("Mean confidence", time)
    levels.columns(CONFIDENCE, states[0], 4.2).legend("Quantum", "quantum", "area")
    levels.curve(CONFIDENCE, states[1], "classical", dashed=True).legend(
        "Markov", "classical", "dashes"
    )
    for (name, role, walk), now in zip(_WALKS, states, strict=True):
        course = mean_confidence(_course(walk, drift, spread))
        history.curve(_TIMES, course, role, name, dashed=name == "Markov")
        history.point(time, float(mean_confidence(now)), role)
    caption = "Mean confidence is {:.0f} in the quantum walk and {:.0f} in the Markov walk."
    return Scene(levels, history, caption=caption.format(*mean_confidence(states)))


@explorer(
    "A choice on the way",
    presets={
        "Less extreme after a choice": {},
        "Rate at once": {"wait": 0},
        "Choose late": {"choose_at": 5},
        "A classical pause": {"pause": 0.7},
    },
    choose_at=Slider(1, "Time of the choice", high=8, step=0.1),
    wait=Slider(4, "Wait until the rating", high=12, step=0.1, play=8),
    drift=DRIFT,
    spread=SPREAD,
    pause=Slider(0, "Markov: share of wait lost", role="classical"),
)
def choice_then_rating(
    choose_at: float, wait: float, drift: float, spread: float, pause: float
) -> Scene:
    walk = {"drift": drift, "spread": spread, "choose_at": choose_at, "wait": wait}
    results = deliberation.quantum_ratings(**walk), deliberation.markov_ratings(**walk, pause=pause)
    panels, sentences = [], []
    tallest = np.max([(one.without_choice, one.with_choice) for one in results])
    for (name, role, _), ratings in zip(_WALKS, results, strict=True):
        chart = _levels(name, tallest).columns(
            CONFIDENCE, ratings.without_choice, 4.2, role, fill=0.4
        )
        chart.curve(CONFIDENCE, ratings.with_choice, "ink", width=1.3)
        chart.points(CONFIDENCE, ratings.with_choice, "ink", radius=2.5)
        panels.append(
            chart.legend("no choice", role, "area").legend("after a choice", "ink", "dots")
        )
        if ratings.moved < 1e-9:
            sentences.append(f"{name}: the choice moves no ratings.")
            continue
        moved = f"{ratings.moved:.0%}" if ratings.moved > 0.005 else "under 1%"
        effect = _extremity(ratings.extremity_change)
        sentences.append(f"{name}: the choice moves {moved} of ratings, and {effect}.")
    return Scene(*panels, caption=" ".join(sentences))


@explorer(
    "Coming back to the start",
    presets={
        "The first return": {},
        "Stronger evidence": {"drift": 1, "time": 6.3},
        "Hitting the ends": {"drift": 0.2, "spread": 1.5},
    },
    time=_clock(12.6),
    drift=DRIFT,
    spread=SPREAD,
)
def recurrence(time: float, drift: float, spread: float) -> Scene:
    carpet = _history("Quantum: the likely ratings", time, key="darker: more likely")
    overlap = _history("Overlap with the start", time, (0, 1))
    shares = []
    for name, role, walk in _WALKS:
        course = _course(walk, drift, spread)
        now = walk(drift=drift, spread=spread, time=time)[-1]
        shares.append(float(deliberation.resemblance(now)))
        overlap.curve(_TIMES, deliberation.resemblance(course), role, dashed=name == "Markov")
        overlap.point(time, shares[-1], role).legend(
            name, role, "dashes" if name == "Markov" else "line"
        )
        if name == "Quantum":
            for level in (0.03, 0.1, 0.18):
                carpet.shade(level < (course[1:] + course[:-1]).T / 2, fill=0.3)
    carpet.description = "the likely ratings at each moment"
    caption = "The quantum walk overlaps its start by {:.0%}, and the Markov walk by {:.0%}."
    return Scene(carpet, overlap, caption=caption.format(*shares))


@lru_cache(maxsize=4)
def _class(drift: float, variety: float) -> tuple[Array, Array]:
    group = deliberation.whole_class(
        drift=drift, spread=SPREAD.default, variety=variety, time=_END, steps=len(_TIMES) - 1
    )
    return mean_confidence(group.people).T, group.purity


@explorer(
    "A whole class",
    presets={
        "All alike": {"variety": 0},
        "Slightly different": {},
        "Very different": {"variety": 0.2},
    },
    variety=Slider(0.06, "Differences in drift (SD)", high=0.25),
    time=_clock(25, TICK),
    drift=DRIFT,
)
def whole_class(variety: float, time: float, drift: float) -> Scene:
    people, purity = _class(drift, variety)
    now, mean = round(time / TICK), people.mean(axis=0)
    history = _history("Mean confidence", time)
    history.line(np.stack(np.broadcast_arrays(_TIMES, people), axis=-1), width=1, opacity=0.55)
    history.curve(_TIMES, mean, width=3.2).point(time, mean[now], "quantum")
    history.legend("each person", "guide").legend("the class", "quantum")
    mixing = _history("Purity of the class’s state", time, (0, 1))
    mixing.curve(_TIMES, purity).point(time, purity[now], "quantum")
    low, high = round(people[:, now].min()), round(people[:, now].max())
    who = f"Everyone is at {low}" if low == high else f"Individuals range from {low} to {high}"
    caption = f"{who}, and the class averages {mean[now]:.0f}. Purity is {purity[now]:.2f}."
    return Scene(history, mixing, caption=caption)


@lru_cache(maxsize=4)
def _opened(drift: float, weight: float, superposed: bool, choose_at: float | None) -> Array:
    return deliberation.open_walk(
        drift=drift,
        spread=SPREAD.default,
        weight=weight,
        time=_END,
        choose_at=choose_at,
        superposed=superposed,
    ).distributions


@explorer(
    "An open system",
    presets={
        "No leak": {"leak": 0},
        "A small leak": {},
        "A large leak": {"leak": 0.4},
        "An early choice": {"choice": True},
        "Merely not knowing": {"leak": 0, "start": "mixture", "time": 6.5},
    },
    leak=Slider(0.05, "Leak (the Markov weight)"),
    time=_clock(12.5, TICK),
    drift=DRIFT,
    start=Choice("superposition", "Starting state", options=["superposition", "mixture"]),
    choice=Switch(False, "Compare a choice at time 1"),
)
def decoherence(leak: float, time: float, drift: float, start: str, choice: bool) -> Scene:
    distributions = _opened(drift, leak, start == "superposition", None)
    now, means = round(time / TICK), mean_confidence(distributions)
    markov = _course(deliberation.markov_walk, drift, SPREAD.default)
    history = _history("Mean confidence", time)
    history.legend("Open system", "quantum").legend("Markov", "classical", "dashes")
    history.curve(_TIMES, mean_confidence(markov), "classical", dashed=True)
    history.curve(_TIMES, means, "quantum").point(time, means[now], "quantum")
    caption = f"The open system’s mean confidence is {means[now]:.0f}."
    if not choice:
        levels = _levels("Open system", distributions[now].max())
        return Scene(history, levels.columns(CONFIDENCE, distributions[now], 4.2), caption=caption)
    chosen = _opened(drift, leak, start == "superposition", 1)
    change = deliberation.extremity(chosen) - deliberation.extremity(distributions)
    reach = max(4.0, float(np.ceil(1.1 * abs(change).max())))
    effect = _history("What the choice adds to extremity", time, (-reach, reach))
    effect.horizontal(0, "classical").curve(_TIMES, change).point(time, change[now], "quantum")
    return Scene(history, effect, caption=f"{caption} The choice {_extremity(change[now])}.")
