"""Quantum probability: states, questions, and the rules that turn them into numbers.

A state is a vector or a density matrix. Only its direction counts, so it is normalised for you.
An answer is a projector, or a `NoisyAnswer`. Answers are listed in the order asked, and angles are
in degrees.
"""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import permutations
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import operators
from qcog_widgets.checks import (
    TOLERANCE,
    as_finite,
    check_probability,
    check_whole,
)
from qcog_widgets.frozen import frozen
from qcog_widgets.operators import Array as Array
from qcog_widgets.operators import squared_norm

MAX_QUESTIONS = 16
MAX_ORDERED = 5


class ImpossibleAnswer(ValueError):
    """Conditioning on an answer whose probability is zero."""


@dataclass(frozen=True, eq=False)
class NoisyAnswer:
    """One outcome of a two-outcome POVM, made by `noisy` or `effect`.

    Giving the answer multiplies the state by `yes`, the square root of its effect, and giving
    the opposite answer multiplies it by `no`.
    """

    yes: Array
    no: Array


Answer = ArrayLike | NoisyAnswer


def ray(angle: float, phase: float = 0.0) -> Array:
    """The unit vector (cos angle, e^(i·phase) sin angle); real when the phase is zero."""
    if not (math.isfinite(angle) and math.isfinite(phase)):
        raise ValueError("The angle or the phase is NaN or infinite.")
    turn = cmath.exp(1j * math.radians(phase)) if phase else 1.0
    return np.array([math.cos(math.radians(angle)), turn * math.sin(math.radians(angle))])


def normalise(vector: ArrayLike) -> Array:
    """The vector scaled to length one."""
    return operators.as_unit(vector, "The vector")


def projector(*vectors: ArrayLike) -> Array:
    """The projector onto the span of the vectors, which need not be orthonormal or real.

    Directions that differ only by rounding to six decimals count as one.
    """
    units = [
        operators.as_unit(vector, f"Vector {number}") for number, vector in enumerate(vectors, 1)
    ]
    if not units:
        raise ValueError("A projector needs at least one vector.")
    if len(units) == 1:
        return units[0][:, None] * units[0].conj()
    operators.check_same_dimension(units, "vectors")
    axes, lengths, _ = np.linalg.svd(np.array(units).T, full_matrices=False)
    span = axes[:, lengths > TOLERANCE]
    return span @ span.conj().T


def noisy(answer: ArrayLike, error: float, false_alarm: float | None = None) -> NoisyAnswer:
    """A projector's answer, missed with chance `error`. It disturbs the state less.

    `false_alarm` is the chance of giving it when the opposite holds; by default, `error` too.
    """
    false_alarm = error if false_alarm is None else false_alarm
    check_probability(error=error, false_alarm=false_alarm)
    inside = operators.as_projector(answer, None)
    outside = np.eye(len(inside)) - inside
    return NoisyAnswer(
        frozen(math.sqrt(1 - error) * inside + math.sqrt(false_alarm) * outside),
        frozen(math.sqrt(error) * inside + math.sqrt(1 - false_alarm) * outside),
    )


def effect(matrix: ArrayLike) -> NoisyAnswer:
    """The answer whose POVM element is this Hermitian matrix, with eigenvalues from 0 to 1."""
    chances, axes = np.linalg.eigh(operators.as_hermitian(matrix, "The effect", None))
    if chances[0] < -TOLERANCE or chances[-1] > 1 + TOLERANCE:
        raise ValueError("The effect's eigenvalues must lie between 0 and 1.")
    # A square root would magnify rounding error at either end.
    chances = np.where(np.minimum(chances, 1 - chances) < TOLERANCE, chances.round(), chances)
    yes, no = ((axes * np.sqrt(part)) @ axes.conj().T for part in (chances, 1 - chances))
    return NoisyAnswer(frozen(yes), frozen(no))


@overload
def complement(answer: NoisyAnswer) -> NoisyAnswer: ...
@overload
def complement(answer: ArrayLike) -> Array: ...
def complement(answer: Answer) -> Answer:
    """The opposite answer: for a projector, everything at right angles to it."""
    if isinstance(answer, NoisyAnswer):
        return NoisyAnswer(answer.no, answer.yes)
    return _outcomes(answer, None)[1]


def density(state: ArrayLike) -> Array:
    """The state as a density matrix."""
    columns = operators.as_amplitudes(state)
    columns = columns.reshape(len(columns), -1)
    return columns @ columns.conj().T


def mixture(states: Iterable[ArrayLike], weights: ArrayLike) -> Array:
    """The density matrix of a group whose members hold these states in these proportions."""
    members = [density(state) for state in states]
    shares = operators.as_complex(weights, "The list of weights")
    if shares.shape != (len(members),):
        raise ValueError(f"There are {len(members)} states, so give {len(members)} weights.")
    if np.iscomplexobj(shares) or (shares < 0).any() or not shares.any():
        raise ValueError("Weights must be real, not negative, and not all zero.")
    operators.check_same_dimension(members, "states")
    return np.tensordot(shares / shares.sum(), np.array(members), 1)


def tensor(*factors: ArrayLike) -> Array:
    """The tensor product of vectors, or of matrices; the first factor varies slowest."""
    arrays = [
        operators.as_complex(factor, f"Factor {number}") for number, factor in enumerate(factors, 1)
    ]
    if {array.ndim for array in arrays} not in ({1}, {2}):
        raise ValueError("Give all vectors or all matrices; density() turns a state into a matrix.")
    return reduce(_kronecker, arrays)


def probability(state: ArrayLike, *answers: Answer) -> float:
    """Born's rule: the probability of these answers, one after another."""
    shadow = operators.as_amplitudes(state)
    for answer in answers:
        shadow = _answer(answer, len(shadow)).dot(shadow)
    return min(1.0, squared_norm(shadow))


def conditional(state: ArrayLike, answer: Answer, given: Iterable[Answer] = ()) -> float:
    """Lüders' rule: the probability of the answer once the given answers have been heard."""
    after = _after(operators.as_amplitudes(state), given)
    return min(1.0, squared_norm(_answer(answer, len(after)).dot(after)))


def collapse(state: ArrayLike, *answers: Answer) -> Array:
    """The state after these answers: a vector for a vector, a density matrix for a matrix."""
    return _state(_after(operators.as_amplitudes(state), answers))


def answer_table(state: ArrayLike, *questions: Answer) -> Array:
    """The probability of every run of answers: one axis for each question, with yes first."""
    if len(questions) > MAX_QUESTIONS:
        raise ValueError(f"A table holds at most {MAX_QUESTIONS} questions.")
    start = operators.as_amplitudes(state)
    return _table(start, [_outcomes(question, len(start)) for question in questions])


def order_tables(state: ArrayLike, *questions: Answer) -> dict[tuple[int, ...], Array]:
    """An `answer_table` for each order of asking. Whatever the order, axis k is question k."""
    if not 1 <= len(questions) <= MAX_ORDERED:
        raise ValueError(f"Give 1 to {MAX_ORDERED} questions, not {len(questions)}.")
    start = operators.as_amplitudes(state)
    outcomes = np.array([_outcomes(question, len(start)) for question in questions])
    orders = list(permutations(range(len(questions))))
    tables = _table(start, outcomes.take(orders, axis=0).transpose(1, 2, 0, 3, 4))
    return {
        order: as_asked.transpose([order.index(number) for number in orders[0]])
        for order, as_asked in zip(orders, tables, strict=True)
    }


def interference(state: ArrayLike, first: Answer, second: Answer) -> float:
    """p(second) asked alone, minus p(second) when the first question is settled before it."""
    return probability(state, second) - float(answer_table(state, first, second)[:, 0].sum())


def dephase(state: ArrayLike, question: Answer, strength: float = 1.0) -> Array:
    """The density matrix after the question is settled, unseen, with chance `strength`."""
    check_probability(strength=strength)
    before = density(state)
    yes, no = _outcomes(question, len(before))
    return (1 - strength) * before + strength * (yes @ before @ yes + no @ before @ no)


def commutator(first: ArrayLike, second: ArrayLike) -> Array:
    """first·second - second·first."""
    one = operators.as_square(
        operators.as_complex(first, "The first matrix"), "The first matrix", None
    )
    other = operators.as_square(
        operators.as_complex(second, "The second matrix"), "The second matrix", len(one)
    )
    return one @ other - other @ one


def compatible(first: Answer, second: Answer) -> bool:
    """Whether the order of these two questions is irrelevant in every state."""
    gap = commutator(_answer(first, None), _answer(second, None))
    return squared_norm(gap) <= operators.rounding_error(len(gap)) ** 2


def expectation(state: ArrayLike, observable: ArrayLike) -> float:
    """The mean value of a Hermitian observable."""
    start = operators.as_amplitudes(state)
    matrix = operators.as_hermitian(observable, "The observable", len(start))
    return float(np.vdot(start, matrix @ start).real)


def unitary(hamiltonian: ArrayLike, time: ArrayLike) -> Array:
    """exp(-i · hamiltonian · time). Many times and a stack of Hamiltonians broadcast together."""
    axes, turns = _spectrum(hamiltonian, time, None)
    return (axes * turns[..., None, :]) @ _adjoint(axes)


def evolve(state: ArrayLike, hamiltonian: ArrayLike, time: ArrayLike) -> Array:
    """The state after Schrödinger evolution: a vector for a vector, a matrix for a matrix.

    Many times, or a stack of Hamiltonians, give a stack of states.
    """
    start = operators.as_amplitudes(state)
    axes, turns = _spectrum(hamiltonian, time, len(start))
    parts = _adjoint(axes) @ start
    if start.ndim == 2:
        columns = axes @ (turns[..., None] * parts)
        return columns @ _adjoint(columns)
    if axes.ndim == 2:
        return (turns * parts) @ axes.T
    return (axes @ (turns * parts)[..., None])[..., 0]


def simulate(state: ArrayLike, *questions: Answer, respondents: int, seed: int = 0) -> Array:
    """Counts of simulated respondents, laid out as in `answer_table`."""
    check_whole(0, respondents=respondents)
    table = answer_table(state, *questions)
    counts = np.random.default_rng(seed).multinomial(respondents, table.ravel() / table.sum())
    return counts.reshape(table.shape)


def _answer(answer: Answer, size: int | None) -> Array:
    """What giving this answer multiplies the state by."""
    if isinstance(answer, NoisyAnswer):
        return operators.as_square(answer.yes, "The noisy answer", size)
    return operators.as_projector(answer, size)


def _outcomes(question: Answer, size: int | None) -> tuple[Array, Array]:
    yes = _answer(question, size)
    return yes, question.no if isinstance(question, NoisyAnswer) else np.eye(len(yes)) - yes


def _adjoint(matrices: Array) -> Array:
    return matrices.conj().swapaxes(-1, -2)


def _state(amplitudes: Array) -> Array:
    return amplitudes if amplitudes.ndim == 1 else amplitudes @ amplitudes.conj().T


def _after(amplitudes: Array, answers: Iterable[Answer]) -> Array:
    for number, answer in enumerate(answers, 1):
        matrix = _answer(answer, len(amplitudes))
        shadow = matrix.dot(amplitudes)
        chance = squared_norm(shadow)
        if operators.is_rounding_error(chance, matrix, amplitudes):
            raise ImpossibleAnswer(
                f"Given answer {number} is impossible: its probability is zero, "
                "so nothing can be conditioned on it."
            )
        amplitudes = shadow / math.sqrt(chance)
    return amplitudes


def _table(start: Array, questions: Iterable[tuple[Array, Array]]) -> Array:
    """Each question is its two outcomes, or two stacks of them that give a stack of tables."""
    paths = start.reshape(len(start), -1).T
    for yes, no in questions:
        paths = np.array([paths @ yes.swapaxes(-1, -2), paths @ no.swapaxes(-1, -2)])
    squares: Array = (paths * paths.conj()).real.sum(axis=(-2, -1))
    return np.minimum(squares, 1.0).T


def _spectrum(hamiltonian: ArrayLike, time: ArrayLike, size: int | None) -> tuple[Array, Array]:
    times = as_finite(time, "The time")
    matrices = operators.as_hermitian(hamiltonian, "The Hamiltonian", size, stacked=True)
    energies, axes = np.linalg.eigh(matrices)
    return axes, np.exp(-1j * (times[..., None] * energies))


def _kronecker(left: Array, right: Array) -> Array:
    # np.kron spends longer on its general case than on a small product.
    if left.ndim == 1:
        return (left[:, None] * right).ravel()
    return (left[:, None, :, None] * right[:, None, :]).reshape(len(left) * len(right), -1)
