import doctest
import math
import sys
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qcog_widgets import quantum
from qcog_widgets.classical import ImpossibleCondition
from qcog_widgets.models import bayes_net
from qcog_widgets.models.bayes_net import BayesNet, Table, noisy_or
from qcog_widgets.models.quantum_net import QuantumNet, amplitudes, summed_amplitudes

seeds = st.integers(0, 10_000)


def random_net(rng, size):
    """Tables and noisy-ORs on a random graph, listed in no particular order."""
    names = [f"v{number}" for number in range(size)]
    variables = {}
    for number in rng.permutation(size):
        parents = [names[each] for each in rng.permutation(number)[: rng.integers(5)]]
        variables[names[number]] = (
            Table(parents, rng.uniform(0.02, 0.98, (2,) * len(parents)))
            if rng.random() < 0.6
            else noisy_or({name: rng.uniform(0, 0.9) for name in parents}, rng.uniform(0.02, 0.5))
        )
    return BayesNet(variables)


def random_query(rng, net):
    target, *others = rng.permutation(net.names).tolist()
    return target, {name: bool(rng.integers(2)) for name in others[: rng.integers(len(net.names))]}


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="pgmpy has no release for this Python")
def test_inference_agrees_with_pgmpy_on_random_nets():
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

    rng = np.random.default_rng(4)
    for size in [*range(1, 11), *range(3, 11), 13, bayes_net.MAX_VARIABLES]:
        net = random_net(rng, size)
        theirs = DiscreteBayesianNetwork(net.edges)
        theirs.add_nodes_from(net.names)
        for name, table in net.tables.items():
            true, parents = table.chances.ravel(), list(table.parents)
            theirs.add_cpds(TabularCPD(name, 2, [true, 1 - true], parents, [2] * len(parents)))
        oracle = VariableElimination(theirs)
        for _ in range(5):
            target, evidence = random_query(rng, net)
            states = {name: int(not value) for name, value in evidence.items()}
            expected = oracle.query([target], states, show_progress=False).values[0]
            assert net.probability({target: True}, evidence) == pytest.approx(expected, abs=1e-12)


def test_the_modules_example_runs():
    assert doctest.testmod(bayes_net) == (0, 4)


def test_noisy_or_keeps_each_power_with_its_cause():
    table = noisy_or({"a": 0.8, "b": 0.5}, leak=0.1)
    assert table.parents == ("a", "b")
    assert table.chances == pytest.approx(np.array([[0.91, 0.82], [0.55, 0.1]]))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: BayesNet({}), "at least one"),
        (lambda: BayesNet({"a": noisy_or({"a": 0.5})}), "cycle, a → a"),
        (
            lambda: BayesNet({name: noisy_or({cause: 1}) for cause, name in ("ab", "bc", "ca")}),
            "cycle, b → c → a → b",
        ),
        (lambda: BayesNet({"a": noisy_or({"b": 0.5})}), "parent 'b', which is not in the net"),
        (lambda: BayesNet({"a": 1.5}), "a must be a probability"),
        (lambda: BayesNet({"a": math.nan}), "a must be a probability"),
        (lambda: BayesNet({"a": [0.5, 0.5]}), "'a' needs a probability"),
        (lambda: BayesNet({f"v{n}": 0.5 for n in range(17)}), "at most 16"),
        (lambda: noisy_or({f"v{n}": 0.5 for n in range(60)}), "at most 16"),
        (lambda: noisy_or({"a": -0.1}), "power of a"),
        (lambda: noisy_or({"a": 0.1}, leak=2), "leak"),
        (lambda: Table("ab", [0.1, 0.2]), "as a list"),
        (lambda: Table(["a", "a"], np.zeros((2, 2))), "twice"),
        (lambda: Table(["a"], [[0.1, 0.9], [0.2, 0.8]]), r"shape \(2,\)"),
        (lambda: Table(["a", "b"], [[0.1], [0.2, 0.8]]), "regular array"),
        (lambda: Table(["a"], [0.1, 1.2]), "between 0 and 1"),
        (lambda: Table(["a"], [0.1, math.nan]), "NaN"),
        (lambda: BayesNet({"a": 0.5}).probability({"b": True}), "no variable 'b'"),
        (lambda: BayesNet({"a": 0, "b": 1}).probability({"b": True}, {"a": True}), "impossible"),
        (lambda: QuantumNet(BayesNet({f"v{n}": 0.5 for n in range(9)})), "at most 8"),
        (lambda: QuantumNet(BayesNet({"a": 0.5}), math.inf), "finite number"),
        (
            lambda: QuantumNet(BayesNet({"a": 0.5}), phases=[1, 2, 3]),
            r"phases must have shape \(2,\)",
        ),
        (lambda: QuantumNet(BayesNet({"a": 0.5})).probability({"b": True}), "no variable 'b'"),
        (lambda: QuantumNet(BayesNet({"a": 0.5})).probability({"a": "no"}), "True or False"),
        (lambda: QuantumNet(BayesNet({"a": 0})).probability({}, {"a": True}), "impossible"),
        (lambda: summed_amplitudes(BayesNet({"a": 0.5}), "a", {"a": True}), "both the target"),
    ],
)
def test_bad_input_is_refused_with_its_cause(build, message):
    with pytest.raises(ValueError, match=message):
        build()


@given(seeds, st.integers(1, 6))
def test_compatible_questions_give_the_classical_net_whatever_the_phases(seed, size):
    rng = np.random.default_rng(seed)
    net = random_net(rng, size)
    model = QuantumNet(net, 0, phases=rng.uniform(0, 360, (2,) * size))
    target, evidence = random_query(rng, net)
    assert model.probability({target: True}, evidence) == pytest.approx(
        net.probability({target: True}, evidence)
    )
    order = rng.permutation(net.names).tolist()
    assert model.table(order).table == pytest.approx(net.joint.marginal(*order).table)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 8])
def test_any_net_gets_true_projectors_that_are_incompatible(size):
    net = random_net(np.random.default_rng(size), size)
    model = QuantumNet(net, 20)
    first, second = net.names[:2]
    assert not quantum.compatible(model.projector(first), model.projector(second))
    assert np.trace(model.projector(first)) == pytest.approx(2 ** (size - 1))
    run = model.table([first, second])
    assert model.probability({second: False}, {first: True}) == pytest.approx(
        run.probability({second: False}, {first: True})
    )
    assert not np.allclose(run.table, model.table([second, first]).table.T)


@given(st.floats(-90, 90))
def test_three_variables_fold_like_an_umbrella(angle):
    model = QuantumNet(BayesNet(dict.fromkeys("XYZ", 0.5)), angle)
    axes, (cosine, sine) = np.eye(8), quantum.ray(angle)
    for name, bit in zip("XYZ", (4, 2, 1), strict=True):
        others = sum(axes[other] for other in {4, 2, 1} - {bit})
        rib = cosine * axes[bit] + sine * others / math.sqrt(2)
        expected = np.diag([0, 0, 0, 1, 0, 1, 1, 1.0]) + np.outer(rib, rib)
        expected -= np.outer(rib[::-1], rib[::-1])
        # This formula counts from all false; the package lists true first.
        assert model.projector(name) == pytest.approx(expected[::-1, ::-1])


def test_phases_matter_once_the_questions_are_incompatible():
    net = BayesNet(dict.fromkeys("XY", 0.5))
    turned = QuantumNet(net, 20, phases=[[0, 180], [0, 0]])
    assert turned.probability({"X": True}) < 0.5 < QuantumNet(net, 20).probability({"X": True})
    assert abs(amplitudes(net, [[0, 180], [0, 0]])) == pytest.approx(np.full((2, 2), 0.5))


def test_summation_is_classical_when_nothing_is_unobserved():
    rng = np.random.default_rng(1)
    net = random_net(rng, 3)
    for (target, *others), values in product(permutations(net.names), product([0, 1], repeat=2)):
        evidence = dict(zip(others, map(bool, values), strict=True))
        summed = summed_amplitudes(net, target, evidence, rng.uniform(0, 360, (2, 2, 2)))
        assert summed.probability == pytest.approx(net.probability({target: True}, evidence))


def test_paths_that_all_cancel_give_no_probability():
    with pytest.raises(ImpossibleCondition, match="cancel"):
        summed_amplitudes(BayesNet({"a": 0.5, "b": 0.5}), "a", phases=[[0, 180], [0, 180]])
