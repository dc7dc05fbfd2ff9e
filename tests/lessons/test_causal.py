import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from qcog_widgets.classical import ImpossibleCondition, Joint
from qcog_widgets.data.causal import EXPERIMENTS
from qcog_widgets.models import causal
from qcog_widgets.models import causal_accounts as accounts
from qcog_widgets.models.causal import people, rivals
from qcog_widgets.models.causal.queries import DISCOUNTING, markov_pair, order_pair
from qcog_widgets.models.quantum_net import QuantumNet, ribs, summed_amplitudes

chances = st.floats(0.02, 0.98)
DINNER, ACHE = {"dinner": True}, {"ache": True}


def near(value):
    return approx(value, abs=1e-6)


def gap(pair, net):
    return pair[0].chance(net) - pair[1].chance(net)


def folded(structure, angle):
    return QuantumNet(causal.three_variables(structure), angle)


@pytest.mark.parametrize("angle", [0, 15, 30])
def test_the_ribs_that_are_drawn_are_the_nets_own(angle):
    only_one = np.ix_([3, 5, 6], [3, 5, 6])
    for name, rib in zip("XYZ", ribs(angle), strict=True):
        assert folded("chain", angle).projector(name)[only_one] == approx(np.outer(rib, rib))


def test_the_stomach_ache_net():
    net = causal.stomach_ache()
    assert net.probability(ACHE) == near(0.22)
    assert net.probability(DINNER, ACHE) == near(0.076 / 0.22)
    assert net.probability({"stress": True}, ACHE) == near(0.709091)
    assert net.probability(DINNER, {"stress": True}) == near(0.1)
    assert net.probability(DINNER, {**ACHE, "stress": True}) == near(0.307692)
    assert net.probability(DINNER, {**ACHE, "stress": False}) == near(0.4375)


@pytest.mark.parametrize(
    ("phases", "probability", "total"),
    [
        ((0, 0), 0.357203, 0.418029),
        ((90, 90), 0.345455, 0.22),
        ((180, 180), 0.121923, 0.021971),
        ((180, 0), 0.009871, 0.271386),
        ((0, 180), 0.885582, 0.168614),
    ],
)
def test_amplitude_summation(phases, probability, total):
    result = causal.blame_dinner(*phases)
    assert (result.probability, result.total) == near((probability, total))


def test_amplitude_summation_even_moves_the_prior():
    assert summed_amplitudes(causal.stomach_ache(), "dinner").probability == near(0.107484)


@pytest.mark.parametrize(
    ("angle", "table", "dinner"),
    [
        (0, [0.8, 0.7, 0.2, 0.1], [0.1, 0.1]),
        (30, [0.660566, 0.581925, 0.228505, 0.173091], [0.283923, 0.375885]),
        (60, [0.370274, 0.308453, 0.180640, 0.175113], [0.443923, 0.615885]),
        (-30, [0.689434, 0.737162, 0.255836, 0.198712], [0.076077, 0.064115]),
    ],
)
def test_the_table_with_stress_first(angle, table, dinner):
    joint = causal.two_orders(angle).stress_first
    assert (joint.table[..., 0] / joint.table.sum(axis=2)).ravel() == near(table)
    assert [joint.probability(DINNER, {"stress": value}) for value in (True, False)] == near(dinner)


@given(st.floats(-90, 90), st.floats(0, 1), st.floats(0, 1))
def test_dinner_first_is_the_classical_net_at_every_angle(angle, dinner, stress):
    net = causal.stomach_ache(dinner, stress)
    assert causal.two_orders(angle, net).dinner_first.table == near(net.joint.table)


def test_an_impossible_run_stays_impossible():
    joint = causal.two_orders(30, causal.stomach_ache(stress=0)).stress_first
    with pytest.raises(ImpossibleCondition):
        joint.probability(ACHE, {"stress": True})


@pytest.mark.parametrize(
    ("structure", "comparison", "angle", "expected"),
    [
        ("common effect", markov_pair("common effect"), 5, (0.513885, 0.524953)),
        ("common effect", markov_pair("common effect"), 30, (0.834513, 0.279693)),
        ("chain", markov_pair("chain"), 20, (0.934353, 0.401030)),
        ("common cause", markov_pair("common cause"), 10, (0.890254, 0.682818)),
        ("common effect", DISCOUNTING, 0, (0.659763, 0.540359)),
        ("common effect", DISCOUNTING, 15, (0.633716, 0.807708)),
        ("common effect", order_pair("common effect"), 20, (0.863486, 0.440476)),
        ("chain", order_pair("chain"), 15, (0.373394, 0.112803)),
        ("common cause", order_pair("common cause"), 30, (0.909499, 0.262449)),
    ],
)
def test_reference_judgments(structure, comparison, angle, expected):
    assert [query.chance(folded(structure, angle)) for query in comparison] == near(expected)


@given(st.sampled_from(list(causal.STRUCTURES)), chances, chances, chances)
def test_no_violation_and_no_order_effect_at_zero(structure, base_rate, power, leak):
    net = causal.three_variables(structure, base_rate, power, leak)
    for model in (net, QuantumNet(net, 0)):
        assert gap(markov_pair(structure), model) == near(0)
        assert gap(order_pair(structure), model) == near(0)


def test_all_seven_effects_hold_from_nine_to_thirty_degrees():
    for angle in range(9, 31):
        assert gap(DISCOUNTING, folded("common effect", angle)) < 0
        for structure in causal.STRUCTURES:
            assert gap(markov_pair(structure), folded(structure, angle)) > 0
            assert gap(order_pair(structure), folded(structure, angle)) > 0


def test_where_the_gaps_change_sign():
    assert gap(DISCOUNTING, folded("common effect", 5.971686)) == near(0)
    assert gap(markov_pair("common effect"), folded("common effect", 7.062901)) == near(0)


def hidden_nets(structure, base_rate, power, leak, one, other):
    plain = {"base_rate": base_rate, "power": power, "leak": leak}
    tables = (
        rivals.shared_disabler(structure, one, **plain),
        rivals.shared_mediator(structure, one, other, **plain),
        rivals.shared_cause(structure, one, other, **plain),
    )
    return [Joint("WXYZ", table[..., 0]) for table in tables]


def test_a_shared_disabler_breaks_screening_off():
    net = hidden_nets("common cause", 0.5, 1, 0.1, 0.2, 0)[0]
    assert [query.chance(net) for query in markov_pair("common cause")] == near((0.978049, 0.1))
    assert net.probability({"Z": True}, {"X": True}) == near(0.82)


@given(chances, chances, chances, chances, chances)
def test_each_hidden_variable_violates_the_condition_until_it_is_seen(a, b, c, d, e):
    for net in hidden_nets("common cause", a, b, c, d, e):
        assert gap(markov_pair("common cause"), net) > 0
        seen = {"X": True, "W": False}
        assert net.probability({"Z": True}, {**seen, "Y": True}) == near(
            net.probability({"Z": True}, seen)
        )


@given(chances, chances, chances, chances, chances)
def test_only_a_shared_cause_links_two_independent_causes(a, b, c, d, e):
    nets = hidden_nets("common effect", a, b, c, d, e)
    disabler, mediator, cause = (gap(markov_pair("common effect"), net) for net in nets)
    assert (disabler, mediator) == near((0, 0)) and cause > 0


def test_a_group_mixes_the_two_orders():
    family = accounts.family("Quantum + order", "common cause")
    net = {"base_rate": 0.5, "power": 0.8, "leak": 0.1}
    mixed = family.predict(**net, incompatibility=20, neighbour_first=0.25)
    assert mixed[4] == near(0.25 * 0.479926 + 0.75 * 0.871527)


def test_a_returned_fit_cannot_corrupt_the_next():
    ranking = accounts.ranking("common cause")
    best = ranking.pop(0)
    with pytest.raises(TypeError):
        best.parameters["leak"] = 0
    with pytest.raises(ValueError, match="read-only"):
        best.predicted[0] = 0
    with pytest.raises(TypeError):
        EXPERIMENTS["common cause"].ratings[0].given["Y"] = False
    assert accounts.ranking("common cause")[0].aic == best.aic


def test_the_means_are_those_of_the_public_trials():
    effect = EXPERIMENTS["common effect"]
    assert [each.mean for each in effect.ratings[:5]] == approx(
        [51.4, 43.0, 66.7, 66.5, 76.4], abs=0.05
    )
    gap = np.array([0, 0, -1, 0, 1, *[0] * 6])
    assert gap @ effect.means / math.sqrt(gap @ effect.covariance @ gap) == approx(2.53, abs=0.005)


def test_an_intervention_cuts_a_variable_off_from_its_causes():
    net = causal.stomach_ache()
    assert net.intervene(ACHE).probability(DINNER) == near(0.1)
    assert net.intervene(DINNER).probability(ACHE) == near(0.6 * 0.8 + 0.4 * 0.7)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: causal.three_variables("loop"), "structure must be one of"),
        (lambda: causal.three_variables("chain", power=2), "between 0 and 1"),
        (lambda: causal.two_orders(math.nan), "finite number"),
        (lambda: causal.two_orders(0, causal.three_variables("chain")), "must be a `stomach"),
        (lambda: causal.stomach_ache().intervene({"rain": True}), "no variable 'rain'"),
        (lambda: people.summary("chain", "2-D"), "not for 'chain'"),
        (lambda: accounts.family("Magic", "common cause"), "account must be one of"),
        (lambda: accounts.best_fit("Quantum", "chain"), "not for 'chain'"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
