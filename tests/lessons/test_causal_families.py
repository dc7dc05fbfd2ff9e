"""The fast models of causal ratings, against `quantum` and `BayesNet`."""

import doctest
import math
from itertools import permutations, product

import numpy as np
import pytest
from pytest import approx

from qcog_widgets import quantum
from qcog_widgets.classical import Joint
from qcog_widgets.explorers.causal.hidden import _HIDDEN
from qcog_widgets.models import causal
from qcog_widgets.models.bayes_net import BayesNet, Table, noisy_or
from qcog_widgets.models.causal import contest
from qcog_widgets.models.causal.structures import HUBS

each_structure = pytest.mark.parametrize("structure", causal.STRUCTURES)


def every_query(structure):
    return [
        causal.Query(structure, facts[0], tuple(facts[1:]), ordered=True)
        for size in (1, 2, 3)
        for names in permutations("XYZ", size)
        for values in product([True, False], repeat=size)
        for facts in [list(zip(names, values, strict=True))]
    ]


def draws(family, count=3):
    low, high = np.array(list(family.bounds.values())).T
    rows = np.random.default_rng(0).uniform(low, high, (count, len(low)))
    named = [dict(zip(family.bounds, row.tolist(), strict=True)) for row in rows]
    return zip(named, family.at_each(rows), strict=True)


def associative(structure, pull, **plain):
    table = causal.three_variables(structure, **plain).joint.table.copy()
    for case in np.ndindex(2, 2, 2):
        table[case] *= math.exp(pull * (3 if len(set(case)) == 1 else 1))
    return Joint("XYZ", table)


def shared_disabler(structure, hidden_rate, **plain):
    variables = {"W": hidden_rate}
    for name, table in causal.three_variables(structure, **plain).tables.items():
        blocked = np.full_like(table.chances, plain["leak"]) if table.parents else table.chances
        variables[name] = Table(["W", *table.parents], [blocked, table.chances])
    return BayesNet(variables)


def shared_mediator(structure, base_rate, power, leak, hidden_power, hidden_leak):
    roots = [name for name, causes in causal.STRUCTURES[structure].items() if not causes]
    effects = dict.fromkeys("XYZ", noisy_or({"W": power}, leak))
    mediator = noisy_or(dict.fromkeys(roots, hidden_power), hidden_leak)
    return BayesNet({"W": mediator, **effects, **dict.fromkeys(roots, base_rate)})


def shared_cause(structure, base_rate, power, leak, hidden_rate, hidden_power):
    variables = {"W": hidden_rate}
    for name, causes in causal.STRUCTURES[structure].items():
        powers = {"W": hidden_power, **dict.fromkeys(causes, power)}
        variables[name] = noisy_or(powers, leak if causes else base_rate)
    return BayesNet(variables)


NETS = {
    "Plain net": causal.three_variables,
    "Shared disabler": shared_disabler,
    "Shared mediator": shared_mediator,
    "Shared cause": shared_cause,
    "Associative": associative,
}


def by_net(net, queries):
    return [query.chance(net) for query in queries]


@each_structure
def test_the_classical_families_are_their_bayes_nets(structure):
    queries = every_query(structure)
    for family in causal.families(structure, queries, equal_links=True)[len(causal.QUANTUM) :]:
        for parameters, predicted in draws(family):
            assert predicted == approx(by_net(NETS[family.name](structure, **parameters), queries))


@pytest.mark.parametrize("kind", ["disabler", "mediator", "cause"])
def test_the_hidden_variables_picture_has_its_nets_links(kind):
    family = causal.family(f"Shared {kind}", "common cause", ["E1"])
    net = NETS[family.name]("common cause", **dict.fromkeys(family.bounds, 0.5))
    links = {"".join(edge) for edge in net.edges}
    # A disabler bears only on links, and X has none coming in.
    assert set(_HIDDEN[kind][1].split()) == links - ({"WX"} if kind == "disabler" else set())


def test_a_chain_has_a_power_for_each_link():
    queries = every_query("chain")
    family = causal.family("Plain net", "chain", queries)
    net = BayesNet({"X": 0.3, "Y": noisy_or({"X": 0.9}, 0.2), "Z": noisy_or({"Y": 0.4}, 0.2)})
    predicted = family.predict(base_rate=0.3, power=0.9, second_power=0.4, leak=0.2)
    assert predicted == approx(by_net(net, queries))


def ends(parameters, plane=""):
    first = quantum.ray(parameters[f"{plane}angle"])
    second = quantum.ray(parameters[f"{plane}second_angle"], parameters[f"{plane}phase"])
    return first, second


def one_plane(parameters):
    state = quantum.ray(parameters["state"], parameters["phase"] / 2)
    return state, quantum.projector([1, 0]), map(quantum.projector, ends(parameters))


def two_planes(parameters):
    rate = parameters["hub_rate"]
    pairs = zip(ends(parameters, "present_"), ends(parameters, "absent_"), strict=True)
    spans = [quantum.projector([*one, 0, 0], [0, 0, *other]) for one, other in pairs]
    hub = np.diag([1.0, 1, 0, 0])
    assert all(quantum.compatible(hub, span) for span in spans) and not quantum.compatible(*spans)
    return [math.sqrt(rate), 0, math.sqrt(1 - rate), 0], hub, spans


@each_structure
@pytest.mark.parametrize("model", causal.QUANTUM)
def test_the_quantum_families_follow_luders_rule(model, structure):
    queries = every_query(structure)
    for parameters, predicted in draws(causal.family(model, structure, queries, equal_links=False)):
        state, hub, spans = (one_plane if "2" in model else two_planes)(parameters)
        others = [name for name in "XYZ" if name != HUBS[structure]]
        answers = {}
        for name, yes in [(HUBS[structure], hub), *zip(others, spans, strict=True)]:
            answers[name, True] = (
                quantum.noisy(yes, parameters["noise"]) if "noisy" in model else yes
            )
            answers[name, False] = quantum.complement(answers[name, True])
        expected = [
            quantum.conditional(state, answers[query.target], map(answers.get, query.given))
            for query in queries
        ]
        assert predicted == approx(expected, abs=1e-4)


def test_facts_shown_together_mix_the_two_orders():
    queries = ["C1|E=1,C2=0", "C1|C2=0 then E=1", "C1|E=1 then C2=0"]
    queries += ["E|C1=1,C2=0", "E|C1=1 then C2=0", "E|C2=0 then C1=1"]
    for parameters, judged in draws(causal.family("2-D, noisy", "common effect", queries)):
        last = parameters["hub_last"]
        assert judged[0] == approx(last * judged[1] + (1 - last) * judged[2])
        assert judged[3] == approx(judged[4:].mean())


def test_a_model_is_charged_only_for_what_the_queries_reveal():
    def names(*queries):
        return list(causal.family("2-D", "common effect", queries).bounds)

    assert names("E|C1=1", "E|C1=1,C2=1", "C1|E=1 then C2=1") == ["angle", "phase"]
    assert names("E", "C1|E=1,C2=1") == ["angle", "phase", "state", "hub_last"]


@each_structure
def test_every_family_gives_probabilities_at_the_corners_and_middle_of_its_bounds(structure):
    for family in causal.families(structure, every_query(structure)[::3]):
        stops = [(low, (low + high) / 2, high) for low, high in family.bounds.values()]
        rows = np.random.default_rng(0).integers(3, size=(300, len(stops)))
        predicted = family.at_each(np.array(stops)[np.arange(len(stops)), rows])
        assert ((predicted >= 0) & (predicted <= 1 + 1e-12)).all(), family.name


def test_the_laws_of_the_sharp_rungs():
    queries = ["E|C1", "C1|E", "E|C2=0 then C1", "C1|E,C2", "C1|E,C2=0"]
    for _, judged in draws(causal.family("2-D", "common effect", queries)):
        assert judged[1:3] == approx(judged[0], abs=1e-5)
    for _, judged in draws(causal.family("4-D", "common effect", queries)):
        assert judged[3] + judged[4] == approx(1, abs=1e-5)


def test_impossible_evidence_has_no_probability():
    reasoner = causal.one_plane("common effect", first=30, second=30)
    assert np.isnan(reasoner.judge([causal.read_query("common effect", "E|C1 then C2=0")]))


@each_structure
def test_a_query_survives_its_text(structure):
    for query in every_query(structure):
        assert causal.read_query(structure, str(query)) == query


@pytest.mark.parametrize("text", ["C1|C2=0,E=1", "CA|E=1,CB=0", " p( ca | e , cb = 0 ) "])
def test_spellings_of_one_query(text):
    expected = causal.ask("common effect", "X", {"Z": True, "Y": False})
    assert causal.read_query("common effect", text) == expected


def test_each_design_reads_its_own_example_and_offers_a_quantum_model_first():
    for design in causal.DESIGNS:
        query = design.read(query=design.columns["query"].split()[2].rstrip(","))
        assert len(query.given) == 2
        assert design.rivals([query])[0].name == "2-D"
    assert doctest.testmod(contest) == (0, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("3-D", "chain", ["E"]), "model must be one of"),
        (("2-D", "loop", ["E"]), "structure must be one of"),
        (("2-D", "chain", "E|C=1"), "as a list"),
        (("2-D", "chain", []), "at least one"),
        (("2-D", "common cause", ["Z|X=1"]), "has the variables C, E1 and E2"),
        (("2-D", "chain", ["E|C=2"]), "not a query"),
        (("2-D", "chain", ["E|"]), "not a query"),
        (("2-D", "chain", ["E|C=1,C=0"]), "twice"),
        (("2-D", "chain", [causal.ask("common cause", "X", {})]), "not a chain"),
        (("Shared mediator", "chain", ["E"]), "no mediator"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        causal.family(*arguments)


@pytest.mark.parametrize("model", causal.MODELS)
def test_a_percentage_is_refused_as_a_parameter(model):
    family = causal.family(model, "common cause", ["E1|C,E2"])
    parameters, _ = next(draws(family))
    name = next(name for name in ("power", "hub_rate", "hub_last") if name in parameters)
    with pytest.raises(ValueError, match=f"{name} must be a probability"):
        family.at(parameters | {name: 80})
