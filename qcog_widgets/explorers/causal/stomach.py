"""Trueblood and Mistry's stomach ache: the classical net, its phases, and its two orders."""

import math
from itertools import product

from qcog_widgets.classical import Joint
from qcog_widgets.explorers.causal.evidence import add_nodes, evidence, known, story_graph, together
from qcog_widgets.interaction import Angle, Choice, Phase, Slider, explorer, unless_impossible
from qcog_widgets.models import causal
from qcog_widgets.scene import Bars, Graph, Phasors, Scene, Table, number

_PLACES = {"dinner": (-2.3, 3.4), "stress": (2.3, 3.4), "ache": (0, 0)}
_EDGES = causal.stomach_ache().edges
_NAMES = {name: name for name in _PLACES}
_CASES = ("both", "dinner only", "stress only", "neither")
_CAUSES, _EFFECT = {"adjust": ["causes"]}, {"adjust": ["ache"]}


def _net(joint: Joint, role: str, states: dict[str, str], first: str = "") -> tuple[Graph, str]:
    """The live graph, and a sentence that reads it."""
    graph = story_graph(_PLACES, _EDGES, _NAMES)
    chances, given = add_nodes(graph, joint, states, _NAMES, role, first), known(states)
    facts = together(given, _NAMES)
    if not joint.probability(given):
        return graph, f"In this net, {facts} is impossible."
    if not chances:
        return graph, f"All three are known. This case has chance {joint.probability(given):.2f}."
    beliefs = ", ".join(f"p({name}) = {number(chance)}" for name, chance in chances.items())
    return graph, f"{f'Given {facts}' if facts else 'With nothing known'}: {beliefs}."


@explorer(
    "What caused the stomach ache?",
    presets={
        "Nothing known": {},
        "Your stomach aches": {"ache": "yes"},
        "…and you are stressed": {"ache": "yes", "stress": "yes"},
        "Stress, ache unknown": {"stress": "yes"},
    },
    dinner=evidence("Unusual dinner?"),
    stress=evidence("Stress?"),
    ache=evidence("Stomach ache?"),
    adjust=Choice("causes", "Adjust", options={"causes": "the causes", "ache": "the ache’s table"}),
    dinner_rate=Slider(0.1, "p(unusual dinner)", when=_CAUSES),
    stress_rate=Slider(0.6, "p(stress)", when=_CAUSES),
    both=Slider(causal.ACHE[0][0], "Ache given both", when=_EFFECT),
    dinner_only=Slider(causal.ACHE[0][1], "Ache given dinner only", when=_EFFECT),
    stress_only=Slider(causal.ACHE[1][0], "Ache given stress only", when=_EFFECT),
    neither=Slider(causal.ACHE[1][1], "Ache given neither", when=_EFFECT),
)
def stomach_ache(
    dinner: str,
    stress: str,
    ache: str,
    adjust: str,
    dinner_rate: float,
    stress_rate: float,
    both: float,
    dinner_only: float,
    stress_only: float,
    neither: float,
) -> Scene:
    aches = [[both, dinner_only], [stress_only, neither]]
    joint = causal.stomach_ache(dinner_rate, stress_rate, aches).joint
    graph, caption = _net(joint, "classical", {"dinner": dinner, "stress": stress, "ache": ache})
    chances = [("dinner", dinner_rate, "causes"), ("stress", stress_rate, "causes")]
    for case, chance in zip(_CASES, (both, dinner_only, stress_only, neither), strict=True):
        chances.append((f"ache, given {case}", chance, "ache"))
    rows = [
        [name, (chance, "classical" if part == adjust else ""), math.sqrt(chance)]
        for name, chance, part in chances
    ]
    return Scene(graph, Table("", ["", "probability", "amplitude"], rows), caption=caption)


@explorer(
    "Where phases cancel, and where they matter",
    presets={
        "Right angles: classical": {},
        "No phase at all": {"unusual": 0, "ordinary": 0},
        "Dinner is cleared": {"unusual": 180, "ordinary": 0},
        "Dinner is blamed": {"unusual": 0, "ordinary": 180},
    },
    unusual=Phase(90, "Phase, unusual dinner", high=180),
    ordinary=Phase(90, "Phase, ordinary dinner", high=180),
)
def phases(unusual: float, ordinary: float) -> Scene:
    summed = causal.blame_dinner(unusual, ordinary)
    arrows = [
        Phasors(
            f"Two paths to an ache after an {dinner} dinner",
            paths.tolist(),
            ["stress", "no stress"],
            drag=dinner,
            x=(-0.04, 0.58),
            y=(-0.06, 0.24),
        )
        for dinner, paths in (("unusual", summed.true), ("ordinary", summed.false))
    ]
    # Under Trueblood and Mistry's rule each path is squared first, so every phase cancels.
    blamed, cleared = (float((abs(paths) ** 2).sum()) for paths in (summed.true, summed.false))
    squared = blamed / (blamed + cleared)
    blame = Bars("p(unusual dinner given ache)").bar("Square, then add", squared, "classical")
    blame.bar("Add, then square", summed.probability)
    total = Bars("Total weight of an ache").bar("Square, then add", blamed + cleared, "classical")
    total.bar("Add, then square", summed.total)
    caption = (
        f"Squaring each path first gives {squared:.2f} at every phase. Adding first, "
        f"as Moreira and Wichert do, gives {summed.probability:.2f}."
    )
    return Scene(arrows, [blame, total], caption=caption)


@explorer(
    "A table for each order",
    presets={
        "Compatible": {"incompatibility": 0, "dinner": "yes", "stress": "yes"},
        "Dinner first": {"dinner": "yes", "stress": "yes"},
        "Stress first": {"first": "stress", "dinner": "yes", "stress": "yes"},
        "Stress hints at dinner": {"first": "stress", "stress": "yes"},
    },
    incompatibility=Angle(30, "Incompatibility", low=-90, high=90),
    first=Choice("dinner", "Think first of", options=["dinner", "stress"]),
    dinner=evidence("Unusual dinner?"),
    stress=evidence("Stress?"),
    ache=evidence("Stomach ache?"),
    dinner_rate=Slider(0.1, "p(unusual dinner)"),
    stress_rate=Slider(0.6, "p(stress)"),
)
def two_orders(
    incompatibility: float,
    first: str,
    dinner: str,
    stress: str,
    ache: str,
    dinner_rate: float,
    stress_rate: float,
) -> Scene:
    orders = causal.two_orders(incompatibility, causal.stomach_ache(dinner_rate, stress_rate))
    joints = {"dinner": orders.dinner_first, "stress": orders.stress_first}
    tables = []
    for order, joint in joints.items():
        bars = Bars(f"{order.capitalize()} first: p(ache), and its amplitude")
        for case, values in zip(_CASES, product([True, False], repeat=2), strict=True):
            given = dict(zip(joints, values, strict=True))
            chance = unless_impossible(joint.probability, {"ache": True}, given)
            text = None if chance is None else f"{chance:.2f} ({math.sqrt(chance):.2f})"
            bars.bar(case, chance, hollow=order != first, text=text)
        tables.append(bars)
    states = {"dinner": dinner, "stress": stress, "ache": ache}
    graph, reading = _net(joints[first], "quantum", states, first)
    caption = f"{first.capitalize()} (thick ring) is considered first. {reading}"
    return Scene(graph, tables, caption=caption)
