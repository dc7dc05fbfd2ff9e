"""Markov violations without incompatibility: a classical net with one more variable."""

from qcog_widgets.classical import Joint
from qcog_widgets.explorers.causal.evidence import (
    STORIES,
    add_nodes,
    evidence,
    known,
    story_graph,
    together,
)
from qcog_widgets.interaction import Choice, Slider, explorer, unless_impossible
from qcog_widgets.models.causal import rivals
from qcog_widgets.scene import Bars, Scene, printed_gap

_NET = "common cause"
_PLACES = {"X": (0, 4.9), "W": (0, 1.4), "Y": (-3, 0), "Z": (3, 0)}
# The story's word for W, and the net's links.
_HIDDEN = {
    "disabler": ("pill", "WY XY WZ XZ"),
    "mediator": ("worry", "XW WY WZ"),
    "cause": ("exams", "WX WY XY WZ XZ"),
}


@explorer(
    "A variable that nobody mentioned",
    presets={
        "Shared disabler": {},
        "Shared mediator": {"kind": "mediator", "hidden": 0.7},
        "Shared cause": {"kind": "cause", "power": 0.6},
        "It comes to light": {"w": "no"},
    },
    kind=Choice("disabler", "Hidden: a shared", options=["disabler", "mediator", "cause"]),
    hidden=Slider(0.3, "How readily it occurs"),
    power=Slider(0.8, "Causal power", high=0.95),
    x=evidence("Stress?", "yes"),
    y=evidence("Insomnia?"),
    w=evidence("Hidden variable?"),
)
def hidden_variable(kind: str, hidden: float, power: float, x: str, y: str, w: str) -> Scene:
    plain = {"base_rate": 0.5, "power": power, "leak": 0.1}
    if kind == "disabler":
        table = rivals.shared_disabler(_NET, hidden_rate=hidden, **plain)
    elif kind == "mediator":
        table = rivals.shared_mediator(_NET, hidden_power=hidden, hidden_leak=0, **plain)
    else:
        table = rivals.shared_cause(_NET, hidden_rate=hidden, hidden_power=power, **plain)
    joint, (word, links) = Joint("WXYZ", table[..., 0]), _HIDDEN[kind]
    names, given = {**STORIES[_NET], "W": word}, known({"X": x, "W": w})
    graph, facts = story_graph(_PLACES, links.split(), names), together(given, names)
    add_nodes(graph, joint, {"X": x, "Y": y, "W": w}, names, "classical")
    present, absent = (
        unless_impossible(joint.probability, {"Z": True}, given | {"Y": insomnia})
        for insomnia in (True, False)
    )
    bars = Bars("Does insomnia tell you about the ache?")
    bars.heading(f"p(ache), given {facts}" if facts else "p(ache)")
    bars.bar("with insomnia", present, "classical").bar("without", absent, "classical")
    if present is None or absent is None:
        return Scene(graph, bars, caption=f"In this net, {facts} is impossible.")
    gap = printed_gap(present, absent)
    likelier = f"likelier by {gap:.2f} with insomnia than without"
    news = likelier if gap else "equally likely with insomnia and without"
    return Scene(graph, bars, caption=f"Given {facts or 'nothing else'}, an ache is {news}.")
