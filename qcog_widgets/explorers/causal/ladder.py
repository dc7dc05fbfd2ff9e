"""One causal story in 2, 4 and 8 dimensions, with the five effects that tell the rungs apart."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from qcog_widgets.explorers.causal.evidence import STORIES, in_words
from qcog_widgets.interaction import Angle, Choice, Slider, explorer
from qcog_widgets.models import causal
from qcog_widgets.models.quantum_net import QuantumNet
from qcog_widgets.quantum import Array
from qcog_widgets.scene import Bars, Grid, Plane, Route, Scene, printed_gap
from qcog_widgets.scene.layout import Panel

_NET = "common effect"
# Before any news an ache is unlikely, and each cause is in doubt.
_START = 60
# Each effect's heading, then a label and a query for its two bars. C1 is stress, and C2 dinner.
_EFFECTS = {
    "Order effect: ache, given stress, no dinner": {
        "stress last": "E|C2=0 then C1",
        "stress first": "E|C1 then C2=0",
    },
    "Markov violation: dinner": {"given stress": "C2|C1", "given no stress": "C2|C1=0"},
    "Anti-discounting: dinner, given ache": {"then stress": "C2|E then C1", "alone": "C2|E"},
    "Reciprocity": {"ache given dinner": "E|C2", "dinner given ache": "C2|E"},
    "Memorylessness: ache, given stress": {"after no dinner": "E|C2=0 then C1", "alone": "E|C1"},
}
_QUERIES = [causal.read_query(_NET, text) for pair in _EFFECTS.values() for text in pair.values()]
_QUANTUM, _FOUR = {"rung": ["2", "4"]}, {"rung": ["4"]}


def _shows(effect: str, first: float, second: float) -> bool:
    """A judgment that is impossible, and so NaN, fails every one of these tests."""
    gap = printed_gap(first, second)
    if effect in ("Reciprocity", "Memorylessness"):
        return gap == 0
    return gap > 0 if effect == "Anti-discounting" else abs(gap) > 0


def _axes(plane: Plane, stress: float, dinner: float, prefix: str = "") -> Plane:
    plane.axis(stress, "stress", "first", drag=f"{prefix}stress")
    return plane.axis(dinner, "dinner", "third", drag=f"{prefix}dinner")


def _routes(state: Array, operator: Callable[[str, bool], Array]) -> list[Route]:
    def answer(name: str, value: bool) -> tuple[str, Array]:
        return in_words([(name, value)], "", STORIES[_NET]), operator(name, value)

    arrow = np.real_if_close(state.ravel())
    return [
        Route(arrow, [answer(*fact) for fact in (*query.given, query.target)], len(query.given))
        for query in dict.fromkeys(_QUERIES)
    ]


def _report(chances: Sequence[float], role: str) -> tuple[Bars, list[str]]:
    bars, shown, judged = Bars(weight=1.1), [], iter(chances)
    for heading, labels in _EFFECTS.items():
        effect, values = heading.split(":")[0], (next(judged), next(judged))
        present = _shows(effect, *values)
        bars.heading(heading)
        for label, value in zip(labels, values, strict=True):
            bars.bar(label, value, role, hollow=not present, known=not math.isnan(value))
        shown += [effect.lower().replace("markov", "Markov")] * present
    return bars, shown


@explorer(
    "A ladder from quantum to classical",
    presets={
        "2: fully quantum": {},
        "2, with noise": {"noise": 0.01},
        "4: causes incompatible": {"rung": "4"},
        "8: classical": {"rung": "8"},
    },
    rung=Choice("2", "Dimensions", options=["2", "4", "8"]),
    noise=Slider(0, "Noise in each answer", high=0.5, when=_QUANTUM),
    stress=Angle(15, "Stress axis", low=0, high=90, when=_QUANTUM),
    dinner=Angle(40, "Dinner axis", low=0, high=90, when=_QUANTUM),
    well_stress=Angle(60, "Stress axis, no ache", low=0, high=90, when=_FOUR),
    well_dinner=Angle(75, "Dinner axis, no ache", low=0, high=90, when=_FOUR),
    power=Slider(0.8, "Causal power", high=0.95, when={"rung": ["8"]}),
)
def ladder(
    rung: str,
    noise: float,
    stress: float,
    dinner: float,
    well_stress: float,
    well_dinner: float,
    power: float,
) -> Scene:
    panels: list[Panel]
    if rung == "2":
        model = causal.one_plane(_NET, first=stress, second=dinner, state=_START, noise=noise)
        chances = model.judge(_QUERIES)
        plane = Plane("One plane for all three questions", view="quadrant")
        panels = [_axes(plane.axis(0, "ache", "second").state(_START, "before"), stress, dinner)]
    elif rung == "4":
        ache, well = (stress, dinner, 0), (well_stress, well_dinner, 0)
        model = causal.two_planes(_NET, hub_rate=0.5, present=ache, absent=well, noise=noise)
        chances, panels = model.judge(_QUERIES), []
        for title, angles, prefix in (("an ache", ache, ""), ("no ache", well, "well_")):
            plane = Plane(f"The plane of {title}", view="quadrant")
            panels.append(_axes(plane.arrow((0, 0), (0.5**0.5, 0), "state"), *angles[:2], prefix))
    else:
        net = causal.three_variables(_NET, power=power)
        chances = np.array([query.chance(net) for query in _QUERIES])
        cases = net.joint.table.reshape(4, 2)
        rows = ["both causes", "stress only", "dinner only", "neither"]
        title = "An axis for each case, and its chance"
        panels = [Grid(title, cases, rows, ["ache", "no ache"], "classical")]
    bars, shown = _report(chances.tolist(), "classical" if rung == "8" else "quantum")
    listed = f"the effects drawn solid: {', '.join(shown)}" if shown else "none of the effects"
    caption = f"Here {rung} dimensions give {listed}."
    if any(map(math.isnan, chances)):
        caption += " A question mark means that the facts are impossible."

    def calculation() -> list[Route]:
        if rung != "8":
            return _routes(model.state, model.operator)
        compatible = QuantumNet(net)
        return _routes(compatible.state, compatible.projector)

    return Scene(panels, bars, caption=caption, calculation=calculation)
