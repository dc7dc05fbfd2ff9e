"""Each account of causal ratings as a `Family`, for any list of queries."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from qcog_widgets.checks import check_one_of, check_probability
from qcog_widgets.family import Design, Family
from qcog_widgets.models.causal import ladder, rivals
from qcog_widgets.models.causal.queries import Fact, Query, ask, read_query, variables
from qcog_widgets.models.causal.structures import STRUCTURES, parents
from qcog_widgets.quantum import Array

Bounds = dict[str, tuple[float, float]]
Model = tuple[Callable[..., Array], Bounds]

# Short of the ends, so that no evidence is impossible.
CHANCE = (0.001, 0.999)
_ANGLE, _PHASE = (0.5, 89.5), (1.0, 179.0)
# Past a half, an answer would register as its opposite more often than not.
_NOISE = (0.0001, 0.5)
# A sharp model's trace of noise, which keeps it finite where the state lies on an axis.
_SHARP = 1e-14

QUANTUM = ("2-D", "2-D, noisy", "4-D", "4-D, noisy")
_TABLES: dict[str, Model] = {
    "Plain net": (rivals.plain_net, {}),
    "Shared disabler": (rivals.shared_disabler, {"hidden_rate": CHANCE}),
    "Shared mediator": (rivals.shared_mediator, {"hidden_power": CHANCE, "hidden_leak": CHANCE}),
    "Shared cause": (rivals.shared_cause, {"hidden_rate": CHANCE, "hidden_power": CHANCE}),
    "Associative": (rivals.associative, {"pull": (0.0, 3.0)}),
}
CLASSICAL = tuple(_TABLES)
MODELS = QUANTUM + CLASSICAL


def family(
    model: str, structure: str, queries: Iterable[str | Query], *, equal_links: bool | None = None
) -> Family:
    """One of `MODELS`, predicting ratings from 0 to 1. "Plain net" is the ladder's 8-D rung.

    With `equal_links` the net's two links are equally strong. That is the default except on a
    chain, whose ends are not mirror images.

    >>> net = family("Plain net", "common effect", ["C1|E=1", "C1|E=1,C2=1"])
    >>> net.at({"base_rate": 0.5, "power": 0.8, "leak": 0.1}).round(2).tolist()
    [0.66, 0.54]
    """
    check_one_of(MODELS, model=model)
    asked = _read(structure, queries)
    equal = structure != "chain" if equal_links is None else equal_links
    build = _classical if model in CLASSICAL else _plane if "2-D" in model else _two_planes
    predict, bounds = build(model, structure, asked, equal)
    return Family(model, predict, bounds, vectorised=True, scale=(0, 1))


def families(
    structure: str, queries: Iterable[str | Query], *, equal_links: bool | None = None
) -> tuple[Family, ...]:
    """Every model that the structure allows, from fully quantum to classical."""
    asked = _read(structure, queries)
    models = (name for name in MODELS if (name, structure) != ("Shared mediator", "chain"))
    return tuple(family(name, structure, asked, equal_links=equal_links) for name in models)


def _read(structure: str, queries: Iterable[str | Query]) -> tuple[Query, ...]:
    parents(structure)
    if isinstance(queries, str):
        raise ValueError(f"Give the queries as a list, such as [{queries!r}].")
    asked = tuple(one if isinstance(one, Query) else read_query(structure, one) for one in queries)
    if not asked:
        raise ValueError("Give at least one query.")
    for query in asked:
        if query.structure != structure:
            raise ValueError(f"{query} is about a {query.structure}, not a {structure}.")
    return asked


def _classical(model: str, structure: str, queries: Sequence[Query], equal: bool) -> Model:
    if (model, structure) == ("Shared mediator", "chain"):
        raise ValueError("A chain's two links run one after the other, so they share no mediator.")
    table, extra = _TABLES[model]
    hidden = model.startswith("Shared")

    def cases(*facts: Fact) -> Array:
        met = (rivals.PRESENT[name] == value for name, value in facts)
        return math.prod(met, start=np.ones((1 + hidden, 2, 2, 2, 1))).ravel()

    evidence = np.array([cases(*query.given) for query in queries]).T
    answers = np.array([cases(query.target, *query.given) for query in queries]).T

    def predict(**parameters: Array) -> Array:
        check_probability(**{name: one for name, one in parameters.items() if name != "pull"})
        chances = table(structure, **parameters).reshape(len(answers), -1).T
        judged: Array = (chances @ answers) / (chances @ evidence)
        return judged if any(map(np.ndim, parameters.values())) else judged[0]

    names = ["base_rate", "power", *["second_power"] * (not equal), "leak"]
    return predict, dict.fromkeys(names, CHANCE) | extra


def _plane(model: str, structure: str, queries: Sequence[Query], equal: bool) -> Model:
    def predict(*, hub_last: Array | float = 0.5, **values: Array) -> Array:
        first, second, phase = _ends(values)
        state, noise = values.get("state", 45.0), values.get("noise", _SHARP)
        reasoner = ladder.one_plane(
            structure, first=first, second=second, state=state, phase=phase, noise=noise
        )
        return reasoner.judge(queries, hub_last)

    # A model is charged only for the parameters that these queries can reveal.
    bounds = _end_bounds(equal)
    if "noisy" in model or not all(query.given for query in queries):
        bounds["state"] = (-90.0, 90.0)
    if "noisy" in model:
        bounds["noise"] = _NOISE
    if any(query.needs_an_order for query in queries):
        bounds["hub_last"] = (0.0, 1.0)
    return predict, bounds


def _two_planes(model: str, structure: str, queries: Sequence[Query], equal: bool) -> Model:
    def predict(*, hub_rate: Array, noise: Array | float = _SHARP, **values: Array) -> Array:
        present, absent = _ends(values, "present_"), _ends(values, "absent_")
        return ladder.two_planes(
            structure, hub_rate=hub_rate, present=present, absent=absent, noise=noise
        ).judge(queries)

    bounds = {"hub_rate": CHANCE} | _end_bounds(equal, "present_") | _end_bounds(equal, "absent_")
    return predict, bounds | ({"noise": _NOISE} if "noisy" in model else {})


def _end_bounds(equal: bool, plane: str = "") -> Bounds:
    second = {} if equal else {f"{plane}second_angle": _ANGLE}
    return {f"{plane}angle": _ANGLE, **second, f"{plane}phase": _PHASE}


def _ends(values: dict[str, Array], plane: str = "") -> tuple[Array, Array, Array]:
    first = values[f"{plane}angle"]
    return first, values.get(f"{plane}second_angle", first), values[f"{plane}phase"]


def _design(structure: str) -> Design:
    links = "Each link had its own" if structure == "chain" else "The two links had one"
    example = ask(structure, "Z", {"X": True, "Y": False})
    return Design(
        name=f"causal-{structure.replace(' ', '-')}",
        summary=f"Ratings of one variable of a {structure}, given others",
        columns={
            "query": f"such as {example}, with the variables {variables(structure)}; “then” in "
            "place of the comma means that the facts came in turn"
        },
        read=partial(read_query, structure),
        rivals=partial(families, structure),
        method=(
            "The quantum models followed the hierarchy of Trueblood, Yearsley and Pothos (2017): "
            "no two variables compatible (2-D), or only the unlinked pair incompatible (4-D), "
            "with projective or noisy (POVM) measurements. The classical models were a noisy-OR "
            "Bayes net (the 8-D level), that net with a hidden variable (after Rehder, 2014), and "
            "that net with extra weight on cases whose variables agree. The parameterisations "
            f"were those of qcog-widgets, not the authors’ own. {links} strength, and facts shown "
            "together were taken in both orders."
        ),
    )


DESIGNS = tuple(map(_design, STRUCTURES))
