"""The Necker cube, the Zeno model of its flips, and how long people's views last."""

import math

import numpy as np

from qcog_widgets.data.perception import NECKER_CUBE
from qcog_widgets.interaction import Angle, Choice, Slider, explorer
from qcog_widgets.models import perception
from qcog_widgets.models.goodness import g_squared
from qcog_widgets.quantum import ray
from qcog_widgets.scene import Canvas, Plane, Plot, Scene, Table

_FACE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_MINUTE, _SHOWN = 60, 4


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
