"""What is known about a net's variables: as controls, in words, and on a clickable graph."""

from collections.abc import Iterable, Mapping, Sequence

from qcog_widgets.classical import Joint
from qcog_widgets.interaction import Choice, unless_impossible
from qcog_widgets.scene import Graph, number

# The story's words for X, Y and Z in each net.
STORIES = {
    "chain": {"X": "stress", "Y": "coffee", "Z": "ache"},
    "common cause": {"X": "stress", "Y": "insomnia", "Z": "ache"},
    "common effect": {"X": "stress", "Y": "dinner", "Z": "ache"},
}
_NEXT = {"unknown": "yes", "yes": "no", "no": "unknown"}


def evidence(label: str, default: str = "unknown") -> Choice:
    return Choice(default, label, options=list(_NEXT))


def known(states: Mapping[str, str]) -> dict[str, bool]:
    return {name: state == "yes" for name, state in states.items() if state != "unknown"}


def in_words(facts: Iterable[tuple[str, bool]], joiner: str, names: Mapping[str, str]) -> str:
    """`names` gives the story's word for each variable."""
    return joiner.join("no " * (not value) + names[name] for name, value in facts)


def together(given: Mapping[str, bool], names: Mapping[str, str]) -> str:
    # What is present comes first: "no stress and ache" could be read as neither.
    return in_words(sorted(given.items(), key=lambda fact: not fact[1]), " and ", names)


def story_graph(
    places: Mapping[str, tuple[float, float]],
    edges: Iterable[Sequence[str]],
    names: Mapping[str, str],
    title: str = "Click a circle to say what you know",
) -> Graph:
    """A net's links, between nodes that go by the story's words."""
    links = [(names[cause], names[effect]) for cause, effect in edges]
    return Graph(title, {names[name]: at for name, at in places.items()}, links)


def add_nodes(
    graph: Graph,
    joint: Joint,
    states: Mapping[str, str],
    names: Mapping[str, str],
    role: str,
    first: str = "",
) -> dict[str, float | None]:
    """Draw each variable's chance, and return those of the unknown ones. W is hidden, so dashed.

    A variable in `states` can be clicked, which steps the control of that name in lower case.
    """
    given, chances = known(states), {}
    for name in joint.names:
        if name in given:
            level, text, colour = float(given[name]), states[name], "data"
        else:
            chances[name] = chance = unless_impossible(joint.probability, {name: True}, given)
            level, text, colour = chance or 0, "?" if chance is None else number(chance), role
        click = None
        if name in states:
            after = _NEXT[states[name]]
            click = (f"{names[name]}: {states[name]}. Change to {after}", {name.lower(): after})
        thick, dashed = name == first, name == "W"
        graph.node(names[name], text, colour, level=level, thick=thick, dashed=dashed, click=click)
    return chances
