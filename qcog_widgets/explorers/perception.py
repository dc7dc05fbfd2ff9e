"""The Necker cube and its flips, two tests of whether a percept is definite, and faint signals."""

import math

import numpy as np

from qcog_widgets.data.perception import LIGHT_PATCH, NECKER_CUBE
from qcog_widgets.interaction import Angle, Choice, Slider, Steps, explorer
from qcog_widgets.models import detection, perception
from qcog_widgets.models.goodness import g_squared
from qcog_widgets.proportions import power, share
from qcog_widgets.quantum import ray
from qcog_widgets.scene import (
    Bars,
    Canvas,
    Plane,
    Plot,
    Scene,
    Slide,
    Table,
    digits_apart,
    number,
    printed_gap,
)

_FACE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_MINUTE, _SHOWN = 60, 4
_GAPS = np.linspace(0, 0.5, 51).tolist()
_QUANTUM = {"model": ["quantum"]}
_CONTRASTS = [contrast for contrast in LIGHT_PATCH if contrast]


@explorer(
    "The Necker cube",
    presets={
        "Ambiguous": {},
        "Lower face in front": {"hint": -1},
        "Upper face in front": {"hint": 1},
    },
    hint=Slider(0, "Shade the lower or upper face", low=-1, high=1, step=0.05),
    slant=Angle(35, "Slant", low=15, high=75),
)
def necker_cube(hint: float, slant: float) -> Scene:
    lower, upper = _FACE - 0.25 * ray(slant), _FACE + 0.25 * ray(slant)
    canvas = Canvas(
        x=(-1.1, 1.1),
        y=(-0.85, 0.85),
        description="The twelve edges of a cube: two overlapping squares, joined at the corners",
    )
    near, far = (upper, lower) if hint > 0 else (lower, upper)
    canvas.polygon(far, "ink", fill=0, width=2.5)
    canvas.line(np.stack([lower, upper], axis=1), "ink", width=2.5)
    # The shading veils the edges behind it; that, and not its colour, is the cue to depth.
    canvas.polygon(near, "first", fill=0.9 * abs(hint), width=0)
    canvas.polygon(near, "ink", fill=0, width=2.5)
    if not hint:
        return Scene(canvas, caption="Nothing in the drawing says which square is nearer.")
    face = "upper" if hint > 0 else "lower"
    return Scene(canvas, caption=f"The shading suggests that the {face} face is nearer.")


@explorer(
    "A turning arrow, and repeated looks",
    presets={
        "Frequent looks": {},
        "Half as often": {"interval": 0.06},
        "Rare looks": {"interval": 0.25},
    },
    interval=Slider(0.03, "Time between looks", low=0.02, high=0.5, unit=" s"),
    speed=Slider(180, "Speed of the turn", low=30, high=180, step=5, unit="°/s"),
    seed=Slider(1, "Simulated observer", low=1, high=20, whole=True),
)
def zeno(interval: float, speed: float, seed: int) -> Scene:
    model, turn = perception.zeno(speed, interval), speed * interval
    plane = Plane("Just before a look", view="quadrant", weight=0.75)
    plane.axis(0, "this view").axis(90, "other view", "second").state(turn, f"{turn:.0f}°")
    plane.shadow(turn, 90, "second")
    plot = Plot(x=(0, _SHOWN), x_label="seconds", y_label="chance of still having the first view")
    moments = np.linspace(0, 90 / speed, 17)
    alone = [1 - perception.flip_chance(speed, time) for time in moments]
    plot.curve(moments, alone, "guide", dashed=True).legend("if left alone", "guide", "dashes")
    looks = np.arange(0, _SHOWN, interval)
    if len(looks) <= 50:
        times, looks = np.repeat([*looks, _SHOWN], 2)[1:-1], np.repeat(looks, 2)
    else:  # the steps are too fine to see
        times = looks = looks[np.linspace(0, len(looks) - 1, 40).astype(int)]
    plot.curve(times, [*map(model.unflipped, looks.tolist())], "quantum")
    plot.legend("repeated looks", "quantum")
    flips = model.simulate(_MINUTE, seed)
    strip = _Strip(f"A simulated minute: {len(flips)} flip{'s' * (len(flips) != 1)}", flips)
    dwell = f"{model.mean_dwell:.{max(0, 1 - math.floor(math.log10(model.mean_dwell)))}f}"
    caption = (
        f"The arrow turns {turn:.1f}° between looks, so a look flips the view with chance "
        f"{model.flip:.2g}. A view lasts {dwell} s on average."
    )
    return Scene(plane, [plot, strip], caption=caption)


class _Strip(Canvas):
    """The two views in turn, as an upper and a lower track."""

    shrinks = False

    def __init__(self, title: str, flips: np.ndarray) -> None:
        said = "The two views alternate at irregular times"
        super().__init__(title, x=(0, _MINUTE), y=(0, 2), aspect=0.08, description=said)
        edges = np.array([0, *flips, _MINUTE])
        for track, role in enumerate(("first", "second")):
            starts, ends = edges[track:-1:2], edges[track + 1 :: 2]
            self.rectangles(starts, track, ends, track + 1, role=role, fill=0.8, width=0)


@explorer(
    "How long does a view last?",
    presets={
        "One stage is the Zeno model": {"stages": 1},
        "Several stages": {},
        "The slowest observer": {"observer": "E", "stages": 3.3},
    },
    observer=Choice("B", "Observer", options=list(NECKER_CUBE)),
    stages=Slider(2.3, "Stages before a flip", low=1, high=8, step=0.1, role="classical"),
)
def dwell_times(observer: str, stages: float) -> Scene:
    observed = NECKER_CUBE[observer]
    memoryless, staged = perception.dwell_fits(observer)
    shares = perception.dwell_shares(observed.starts, staged.parameters["mean"], stages)
    views, bins = sum(observed.counts), np.arange(len(shares))
    plot = Plot(
        f"Observer {observer}: {views} views",
        x=(0, len(bins)),
        y=(0, 0.4),
        x_label="seconds (the last column holds all longer views)",
        y_label="share of views",
        x_ticks={number: f"{observed.starts[number]:g}" for number in range(0, len(bins), 2)},
        weight=1.35,
    )
    plot.columns(bins + 0.5, np.divide(observed.counts, views), 0.9, "data", fill=0.3)
    plot.curve(bins + 0.5, shares, "classical").legend("stages", "classical")
    plot.curve(bins + 0.5, memoryless.predicted[0], dashed=True).legend("Zeno", "quantum", "dashes")
    plot.points(bins + 0.5, shares, "classical").points(
        bins + 0.5, memoryless.predicted[0], "quantum"
    )
    rows = [
        [("Zeno, at its best", "quantum"), 1, memoryless.g_squared],
        [("Stages, as set", "classical"), 2, g_squared([observed.counts], [shares])],
        ["Stages, at its best", 2, staged.g_squared],
    ]
    table = Table("Misfit", ["Model", "Parameters", "G²"], rows, digits=1)
    caption = (
        f"The Zeno model expects {memoryless.predicted[0, 0]:.0%} of views to end within "
        f"{observed.width:g} s. For this observer {observed.counts[0] / views:.0%} did; "
        f"the stage model expects {shares[0]:.0%}."
    )
    return Scene(plot, table, caption=caption)


@explorer(
    "The temporal Bell inequality",
    presets={
        "A classical switch": {"model": "classical"},
        "The turning arrow": {},
        "A look in the middle": {"middle_look": 1},
    },
    model=Choice(
        "quantum", "Model", options={"classical": "classical switch", "quantum": "turning arrow"}
    ),
    gap=Slider(0.2, "Gap between moments", high=_GAPS[-1], unit=" s"),
    speed=Slider(150, "Speed of the turn", low=30, high=180, step=5, unit="°/s", when=_QUANTUM),
    middle_look=Slider(0, "Chance of a middle look", when=_QUANTUM),
    rate=Slider(1, "Flips a second", low=0.1, high=5, step=0.1, when={"model": ["classical"]}),
)
def temporal_bell(model: str, gap: float, speed: float, middle_look: float, rate: float) -> Scene:
    def predict(time: float) -> perception.TemporalBell:
        if model == "classical":
            return perception.classical_switch(rate, time)
        return perception.temporal_bell(speed, time, middle_look)

    now, curve = predict(gap), [predict(time) for time in _GAPS]
    bounds, values = [min(1, each.bound) for each in curve], [each.two_gaps for each in curve]
    plot = Plot(
        x=(0, _GAPS[-1]), x_label="gap, in seconds", y_label="chance that two reports differ"
    )
    plot.band(_GAPS, 0, bounds, "guide", fill=0.12)
    plot.band(_GAPS, bounds, np.maximum(bounds, values), "quantum", fill=0.35)
    plot.curve(_GAPS, bounds, "guide", "bound", dashed=True)
    plot.curve(_GAPS, values, model, "first and last")
    plot.vertical(gap, drag="gap").point(gap, now.two_gaps, model)
    bars = Bars("Chance that the views differ", digits=3)
    bars.bar("First and middle moment", now.one_gap, "first")
    bars.bar("Middle and last moment", now.one_gap, "second")
    bars.bar("First and last moment", now.two_gaps, model)
    bars.rule(min(1, now.bound), "bound: the first two added, or 1", "guide")
    digits = digits_apart(now.two_gaps, now.bound) if now.violated else 2
    apart, bound = round(now.two_gaps, digits), round(now.bound, digits)
    verdict = f"broken, by {apart - bound:.{digits}f}" if now.violated else "obeyed"
    caption = (
        f"First and last differ with chance {apart:.{digits}f}; the two short gaps add up to "
        f"{bound:.{digits}f}. The inequality is {verdict}."
    )
    return Scene(plot, bars, caption=caption)


@explorer(
    "One figure, alone or after another",
    presets={
        "Interference": {},
        "Compatible figures": {"b_axis": 0},
        "Carry-over does the same": {"copy": 0.39},
    },
    state=Angle(10, "Arrow", low=0, high=90),
    b_axis=Angle(70, "Figure B’s axis", low=0, high=90),
    copy=Slider(0.1, "Rival: chance of carry-over", role="classical"),
    people=Slider(50, "People in each group", low=10, high=500, step=10, whole=True),
)
def two_figures(state: float, b_axis: float, copy: float, people: int) -> Scene:
    result = perception.two_figures(state, b_axis)
    rival = perception.carry_over(result.a_alone, result.b, copy)
    plane = Plane(view=(-30, 120)).axis(0, "A+", opposite="A−")
    plane.axis(b_axis, "B+", "second", opposite="B−", drag="b_axis").state(state, drag="state")
    for answer in (b_axis, b_axis + 90):
        plane.shadow(plane.shadow(state, answer, "second", width=3), 0, "quantum", width=8)
    bars = Bars("Chance of seeing a figure the + way").bar("B, shown first", result.b, "second")
    bars.bar("A, shown alone", result.a_alone, "first")
    bars.bar("A after B: quantum", result.a_after_b)
    bars.bar("A after B: classical carry-over", rival.a_after_b, "classical")
    chance = power(result.a_alone, people, min(1, result.a_after_b), people)
    study = Bars(percent=True).bar("Power to detect the quantum gap", chance, "data")
    gap, rival_gap = (abs(printed_gap(x.a_alone, x.a_after_b)) for x in (result, rival))
    caption = (
        f"Total probability {f'misses by {gap:.2f}' if gap else 'holds'} in the quantum model. "
        f"With carry-over the gap is {rival_gap:.2f}."
    )
    return Scene(plane, [bars, study], caption=caption)


def _curves(angle: float, d_prime: float) -> Plot:
    plot = Plot(x_label="false-alarm rate", y_label="hit rate", aspect=1)
    plot.line([(0, 0), (1, 1)], width=1, opacity=0.5)
    arrows, bells = detection.hilbert_roc(angle), detection.gaussian_roc(d_prime)
    for curve, name, role in (bells, "Gaussian", "classical"), (arrows, "two arrows", "quantum"):
        points = [(rates.false_alarm, rates.hit) for rates in curve]
        plot.line(points, role, width=2.2, dashed=curve is bells)
        plot.legend(name, role, "dashes" if curve is bells else "line")
    # The arrows' curve stops short of the corners.
    return plot.dots([points[0], points[-1]], "quantum", hollow=True)


@explorer(
    "Detection as two arrows",
    presets={
        "No bias": {},
        "A lax observer": {"hit": 0.9, "false_alarm": 0.3},
        "A strict observer": {"hit": 0.6, "false_alarm": 0.1},
        "Guessing": {"hit": 0.5, "false_alarm": 0.5},
    },
    hit=Slider(0.8, "Hit rate", low=0.01, high=0.99),
    false_alarm=Slider(0.2, "False-alarm rate", low=0.01, high=0.99),
)
def two_arrows(hit: float, false_alarm: float) -> Scene:
    arrows = detection.hilbert_observer(hit, false_alarm)
    bells = detection.gaussian_observer(hit, false_alarm)
    signal, noise = (45 + arrows.bias + side * arrows.sensitivity / 2 for side in (-1, 1))
    plane = Plane(view="quadrant").axis(0, "yes", "guide").axis(90, "no", "guide")
    plane.state(signal, "signal", "first").state(noise, "noise", "second")
    plane.shadow(signal, 0, "first")
    plane.shadow(noise, 0, "second", width=11)
    plane.arc((0, 0), 0.45, signal, noise, "quantum", "δ", width=2)
    plot = _curves(arrows.sensitivity, bells.sensitivity)
    plot.point(false_alarm, hit, "state", drag=Slide("false_alarm", "hit"))
    caption = (
        f"Two arrows: sensitivity δ = {number(arrows.sensitivity, 0)}°, bias χ = "
        f"{number(arrows.bias, 0)}°. Gaussian: d′ = {number(bells.sensitivity)}, "
        f"c = {number(bells.bias)}. Both match this observer exactly."
    )
    return Scene(plane, plot, caption=caption)


@explorer(
    "One observer, two curves",
    presets={"Faint": {"contrast": 0}, "Middling": {}, "Clear": {"contrast": 5}},
    contrast=Steps(3, "Contrast of the patch", names=[f"{each:.0%}" for each in _CONTRASTS]),
)
def light_patch(contrast: int) -> Scene:
    level, fits = _CONTRASTS[contrast], detection.rating_fits()
    angle, d_prime = (fit.parameters[f"sensitivity_{round(100 * level)}"] for fit in fits)
    plot = _curves(angle, d_prime)
    for cut in range(1, len(LIGHT_PATCH[0])):
        noise, signal = (share(sum(LIGHT_PATCH[c][cut:]), sum(LIGHT_PATCH[c])) for c in (0, level))
        plot.line([(noise.low, signal.value), (noise.high, signal.value)], "data", width=1)
        plot.point(noise.value, signal.value, interval=(signal.low, signal.high))
    rows = [
        [(fit.name, role), len(fit.parameters), number(fit.g_squared, 1), fit.p_value]
        for fit, role in zip(fits, ("quantum", "classical"), strict=True)
    ]
    table = Table("Fit to all contrasts at once", ["Model", "Parameters", "G²", "p"], rows)
    caption = (
        f"At {level:.0%} contrast the best fits are δ = {angle:.0f}° and d′ = {d_prime:.2f}. "
        "Each dot counts “yes” from a different rating upwards; the lines are 95% intervals."
    )
    return Scene(plot, table, caption=caption)
