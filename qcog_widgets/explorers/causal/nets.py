"""Markov violations from incompatible questions: in the plane, then in three whole nets."""

from functools import cache
from itertools import combinations

import numpy as np

from qcog_widgets import quantum
from qcog_widgets.explorers.causal.evidence import STORIES, in_words, story_graph
from qcog_widgets.interaction import Angle, Choice, Slider, explorer
from qcog_widgets.models import causal
from qcog_widgets.models.causal.queries import DISCOUNTING, markov_pair, order_pair
from qcog_widgets.models.quantum_net import QuantumNet, ribs
from qcog_widgets.scene import Bars, Plane, Plot, Route, Scene, Space, number, printed_gap

_PLACES = {
    "chain": {"X": (-2.1, 3.2), "Y": (0, 0), "Z": (2.1, 3.2)},
    "common cause": {"X": (0, 3.2), "Y": (-2.1, 0), "Z": (2.1, 0)},
    "common effect": {"X": (-2.1, 3.2), "Y": (2.1, 3.2), "Z": (0, 0)},
}
# Every effect is plain by 30°; near 55° the three questions would coincide.
_ANGLES = range(31)
# Turns the three axes so that their diagonal points straight down, like an umbrella's handle.
_UPRIGHT = np.array([[*(2**0.5 * quantum.ray(angle)), -1] for angle in (0, 120, 240)]) / 3**0.5
_EFFECTS = {
    "discounting": ("Discounting", DISCOUNTING),
    **{f"markov, {name}": ("Markov", markov_pair(name)) for name in causal.STRUCTURES},
    **{f"order, {name}": ("Order", order_pair(name)) for name in causal.STRUCTURES},
}
_HEADINGS = {
    "Markov": "Markov condition: should be equal",
    "Order": "Order: should be equal",
    "Discounting": "Discounting: the second should be lower",
}
# What each gap means when it is positive, negative and nil.
_VERDICTS = {
    "Markov": (
        "An irrelevant fact adds {}: a Markov violation.",
        "An irrelevant fact takes away {}: a reversed Markov violation.",
        "There is no Markov violation.",
    ),
    "Order": (
        "A fact counts {} more if it comes last: recency.",
        "A fact counts {} more if it comes first: primacy.",
        "Order makes no difference.",
    ),
    "Discounting": (
        "A rival cause takes away {}: discounting.",
        "A rival cause adds {}: anti-discounting.",
        "There is no discounting.",
    ),
}


def _verdict(effect: str, first: float, second: float) -> str:
    positive, negative, nil = _VERDICTS[effect]
    gap = printed_gap(first, second)
    return (positive if gap > 0 else negative).format(number(abs(gap))) if gap else nil


def _given(query: causal.Query) -> str:
    return f"given {in_words(query.given, ', then ', STORIES[query.structure])}"


@explorer(
    "Two unrelated causes in one plane",
    presets={
        "Stress favours dinner": {},
        "Stress says nothing": {"angle": 45},
        "Stress counts against dinner": {"angle": 60},
    },
    angle=Angle(30, "Dinner axis", low=0, high=90),
    state=Angle(70, "Arrow before any news", low=5, high=85),
)
def in_the_plane(angle: float, state: float) -> Scene:
    dinner = quantum.projector(quantum.ray(angle))
    # News leaves the arrow on the axis of its answer, wherever it began.
    before, stressed, calm = (quantum.probability(quantum.ray(at), dinner) for at in (state, 0, 90))
    plane = Plane(view="quadrant", weight=1.1).axis(angle, "dinner", "third", drag="angle")
    plane.state(state, "before", drag="state")
    plane.state(0, "stress", "first").state(90, "no stress", "second")
    plane.shadow(0, angle, "first", width=10)
    plane.shadow(90, angle, "second", width=5)
    bars = Bars("p(unusual dinner)").bar("Before any news", before, "state")
    bars.bar("Given stress", stressed, "first").bar("Given no stress", calm, "second")
    caption = f"Dinner gets {stressed:.2f} with stress, and {calm:.2f} without. "
    caption += _verdict("Markov", stressed, calm)

    def calculation() -> list[Route]:
        start, asked = quantum.ray(state), ("dinner", dinner)
        news = [("stress", np.diag([1.0, 0])), ("no stress", np.diag([0, 1.0]))]
        return [Route(start, [asked]), *(Route(start, [fact, asked], 1) for fact in news)]

    return Scene(plane, bars, caption=caption, calculation=calculation)


@explorer(
    "Closing the umbrella",
    presets={"Open: compatible": {"incompatibility": 0}, "Partly closed": {}},
    incompatibility=Angle(15, "Incompatibility", low=0, high=_ANGLES[-1]),
    turn=Angle(20, "View: turn", play=12),
    pitch=Angle(15, "View: height", low=0, high=45),
)
def umbrella(incompatibility: float, turn: float, pitch: float) -> Scene:
    axes, names = ribs(incompatibility), STORIES["common effect"].values()
    space = Space(turn=turn, pitch=pitch, drag=("turn", "pitch"), x=(-1, 1), y=(-1.2, 0.25))
    tips = space.flat(axes @ _UPRIGHT)
    space.line([[(0, 0), tip] for tip in space.flat(_UPRIGHT)], width=1, dashed=True)
    for pair in combinations(tips, 2):
        space.polygon([(0, 0), *pair], "quantum", fill=0.07, width=0)
    for tip, name, role in zip(tips, names, ("first", "third", "second"), strict=True):
        space.line([(0, 0), tip], role, width=3).label(tip, f"only {name}", role, toward=tip)
    overlap = max(0.0, float(axes[0] @ axes[1]))
    apart = float(np.degrees(np.arccos(overlap)))
    bars = Bars("An arrow on the stress rib says yes to").bar("stress", 1, "first")
    bars.bar("dinner", overlap**2, "third").bar("ache", overlap**2, "second")
    caption = f"The ribs are {apart:.0f}° apart, so " + (
        "each casts a shadow on the others. The dashed lines show where they began."
        if overlap > 1e-9
        else "none casts a shadow on another: the questions are compatible."
    )
    return Scene(space, bars, caption=caption)


@explorer(
    "Three nets, one incompatibility",
    presets={
        "Classical": {"incompatibility": 0},
        "Common effect": {},
        "Common cause": {"structure": "common cause"},
        "Chain": {"structure": "chain"},
    },
    incompatibility=Angle(15, "Incompatibility", low=0, high=_ANGLES[-1]),
    structure=Choice("common effect", "Net", options=list(causal.STRUCTURES)),
    base_rate=Slider(0.5, "Base rate of a first cause", low=0.05, high=0.95),
    power=Slider(0.8, "Causal power", high=0.95),
    leak=Slider(0.1, "Leak", low=0.02, high=0.5),
)
def three_nets(
    incompatibility: float, structure: str, base_rate: float, power: float, leak: float
) -> Scene:
    net = causal.three_variables(structure, base_rate, power, leak)
    model, names = QuantumNet(net, incompatibility), STORIES[structure]
    graph = story_graph(_PLACES[structure], net.edges, names, "Each one, asked about alone")
    for letter, name in names.items():
        chance = model.probability({letter: True})
        graph.node(name, number(chance), "quantum", level=chance)
    bars, verdicts = Bars(observed="the classical net", observed_role="classical", weight=1.9), []
    effects = {"Markov": markov_pair(structure), "Order": order_pair(structure)}
    if structure == "common effect":
        effects["Discounting"] = DISCOUNTING
    for effect, pair in effects.items():
        judged = [query.chance(model) for query in pair]
        bars.heading(_HEADINGS[effect])
        for query, chance in zip(pair, judged, strict=True):
            bars.bar(
                f"{names[query.target[0]]} {_given(query)}", chance, observed=query.chance(net)
            )
        verdicts.append(_verdict(effect, *judged))
    return Scene(graph, bars, caption=" ".join(verdicts))


def _judge(query: causal.Query, incompatibility: float) -> float:
    return query.chance(QuantumNet(causal.three_variables(query.structure), incompatibility))


@cache
def _sweep(query: causal.Query) -> list[float]:
    return [_judge(query, angle) for angle in _ANGLES]


@explorer(
    "From discounting to anti-discounting",
    presets={
        "Discounting": {},
        "The tipping point": {"incompatibility": 6},
        "Anti-discounting": {"incompatibility": 15},
        "An order effect": {"effect": "order, common effect", "incompatibility": 15},
    },
    incompatibility=Angle(0, "Incompatibility", low=0, high=_ANGLES[-1]),
    effect=Choice(
        "discounting",
        "Comparison",
        options={key: f"{name}: {pair[0].structure}" for key, (name, pair) in _EFFECTS.items()},
    ),
)
def tipping_point(incompatibility: float, effect: str) -> Scene:
    name, pair = _EFFECTS[effect]
    structure, judged = pair[0].structure, [_judge(query, incompatibility) for query in pair]
    target = f"p({STORIES[structure][pair[0].target[0]]})"
    plot = Plot(x=(0, _ANGLES[-1]), x_label="incompatibility", x_unit="°", y_label=target)
    plot.vertical(incompatibility, drag="incompatibility")
    bars = Bars(f"{structure.capitalize()}: {target}")
    for query, chance, role in zip(pair, judged, ("first", "second"), strict=True):
        plot.curve(_ANGLES, _sweep(query), role, dashed=role == "second")
        plot.point(incompatibility, chance, role)
        plot.legend(_given(query), role, "line" if role == "first" else "dashes")
        bars.bar(_given(query), chance, role)
    caption = f"At {incompatibility:.0f}° the two judgments are {judged[0]:.2f} and "
    return Scene(plot, bars, caption=f"{caption}{judged[1]:.2f}. {_verdict(name, *judged)}")
