"""Quantum probability: states, questions, and the rules that turn them into numbers.

A state is a vector or a density matrix. Only its direction counts, so it is normalised for you.
An answer is a projector. Answers are listed in the order asked, and angles are in degrees.
"""

import cmath
import math
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

# Loose enough to accept a matrix copied from a paper to six decimals.
TOLERANCE = 1e-5
# Below this a probability is rounding error: cos(90°) is not exactly zero.
_NEVER = 1e-24
_SMALL = 16
MAX_QUESTIONS = 16
MAX_ORDERED = 5


class ImpossibleAnswer(ValueError):
    """Conditioning on an answer whose probability is zero."""


def ray(angle: float, phase: float = 0.0) -> Array:
    """The unit vector (cos angle, e^(i·phase) sin angle); real when the phase is zero."""
    if not (math.isfinite(angle) and math.isfinite(phase)):
        raise ValueError("The angle or the phase is NaN or infinite.")
    turn = cmath.exp(1j * math.radians(phase)) if phase else 1.0
    return np.array([math.cos(math.radians(angle)), turn * math.sin(math.radians(angle))])


def normalise(vector: ArrayLike) -> Array:
    """The vector scaled to length one."""
    return _unit(vector, "The vector")


def projector(*vectors: ArrayLike) -> Array:
    """The projector onto the span of the vectors, which need not be orthonormal or real."""
    units = [_unit(vector, f"Vector {number}") for number, vector in enumerate(vectors, 1)]
    if not units:
        raise ValueError("A projector needs at least one vector.")
    if len(units) == 1:
        return units[0][:, None] * units[0].conj()
    _same_dimension(units, "vectors")
    axes, lengths, _ = np.linalg.svd(np.array(units).T, full_matrices=False)
    span = axes[:, lengths > 1e-10]
    return span @ span.conj().T


def complement(answer: ArrayLike) -> Array:
    """The opposite answer: everything at right angles to this one."""
    checked = _answer(answer, None)
    return np.eye(len(checked)) - checked


def density(state: ArrayLike) -> Array:
    """The state as a density matrix."""
    columns = _amplitudes(state)
    columns = columns.reshape(len(columns), -1)
    return columns @ columns.conj().T


def mixture(states: Iterable[ArrayLike], weights: ArrayLike) -> Array:
    """The density matrix of a group whose members hold these states in these proportions."""
    members = [density(state) for state in states]
    shares = _finite(weights, "The list of weights")
    if shares.shape != (len(members),):
        raise ValueError(f"There are {len(members)} states, so give {len(members)} weights.")
    if np.iscomplexobj(shares) or (shares < 0).any() or not shares.any():
        raise ValueError("Weights must be real, not negative, and not all zero.")
    _same_dimension(members, "states")
    return np.tensordot(shares / shares.sum(), np.array(members), 1)


def tensor(*factors: ArrayLike) -> Array:
    """The tensor product of vectors, or of matrices; the first factor varies slowest."""
    arrays = [_finite(factor, f"Factor {number}") for number, factor in enumerate(factors, 1)]
    if {array.ndim for array in arrays} not in ({1}, {2}):
        raise ValueError("Give all vectors or all matrices; density() turns a state into a matrix.")
    return reduce(_kronecker, arrays)


def probability(state: ArrayLike, *answers: ArrayLike) -> float:
    """Born's rule: the probability of these answers, one after another."""
    shadow = _amplitudes(state)
    for answer in answers:
        shadow = _answer(answer, len(shadow)).dot(shadow)
    return min(1.0, _squared(shadow))


def conditional(state: ArrayLike, answer: ArrayLike, given: Iterable[ArrayLike] = ()) -> float:
    """Lüders' rule: the probability of the answer once the given answers have been heard."""
    after = _after(_amplitudes(state), given)
    return min(1.0, _squared(_answer(answer, len(after)).dot(after)))


def collapse(state: ArrayLike, *answers: ArrayLike) -> Array:
    """The state after these answers: a vector for a vector, a density matrix for a matrix."""
    return _state(_after(_amplitudes(state), answers))


def answer_table(state: ArrayLike, *questions: ArrayLike) -> Array:
    """The probability of every run of answers: one axis for each question, with yes first."""
    if len(questions) > MAX_QUESTIONS:
        raise ValueError(f"A table holds at most {MAX_QUESTIONS} questions.")
    start = _amplitudes(state)
    return _table(start, [_answer(question, len(start)).T for question in questions])


def order_tables(state: ArrayLike, *questions: ArrayLike) -> dict[tuple[int, ...], Array]:
    """An `answer_table` for each order of asking. Whatever the order, axis k is question k."""
    if not 1 <= len(questions) <= MAX_ORDERED:
        raise ValueError(f"Give 1 to {MAX_ORDERED} questions, not {len(questions)}.")
    start = _amplitudes(state)
    transposed = np.array([_answer(question, len(start)).T for question in questions])
    orders = list(permutations(range(len(questions))))
    tables = _table(start, transposed.take(orders, axis=0).swapaxes(0, 1))
    return {
        order: as_asked.transpose([order.index(number) for number in orders[0]])
        for order, as_asked in zip(orders, tables, strict=True)
    }


def interference(state: ArrayLike, first: ArrayLike, second: ArrayLike) -> float:
    """p(second) asked alone, minus p(second) when the first question is settled before it."""
    return probability(state, second) - float(answer_table(state, first, second)[:, 0].sum())


def dephase(state: ArrayLike, question: ArrayLike, strength: float = 1.0) -> Array:
    """The density matrix after the question is settled, unseen, with chance `strength`."""
    if not 0 <= strength <= 1:
        raise ValueError(f"The strength must lie between 0 and 1, not {strength}.")
    before = density(state)
    flip = 2 * _answer(question, len(before)) - np.eye(len(before))
    return (1 - strength / 2) * before + strength / 2 * flip @ before @ flip


def commutator(first: ArrayLike, second: ArrayLike) -> Array:
    """first·second - second·first."""
    one = _square(_finite(first, "The first matrix"), "The first matrix", None)
    other = _square(_finite(second, "The second matrix"), "The second matrix", len(one))
    return one @ other - other @ one


def compatible(first: ArrayLike, second: ArrayLike) -> bool:
    """Whether the order of these two questions is irrelevant in every state."""
    return _squared(commutator(_answer(first, None), _answer(second, None))) <= TOLERANCE**2


def expectation(state: ArrayLike, observable: ArrayLike) -> float:
    """The mean value of a Hermitian observable."""
    start = _amplitudes(state)
    return float(np.vdot(start, _hermitian(observable, "The observable", len(start)) @ start).real)


def unitary(hamiltonian: ArrayLike, time: float) -> Array:
    """exp(-i · hamiltonian · time)."""
    axes, turns = _spectrum(hamiltonian, time, None)
    return (axes * turns) @ axes.conj().T


def evolve(state: ArrayLike, hamiltonian: ArrayLike, time: float) -> Array:
    """The state after Schrödinger evolution: a vector for a vector, a matrix for a matrix."""
    start = _amplitudes(state)
    axes, turns = _spectrum(hamiltonian, time, len(start))
    return _state((axes * turns).dot(axes.conj().T.dot(start)))


def simulate(state: ArrayLike, *questions: ArrayLike, respondents: int, seed: int = 0) -> Array:
    """Counts of simulated respondents, laid out as in `answer_table`."""
    if not isinstance(respondents, int | np.integer) or respondents < 0:
        raise ValueError(f"Respondents must be a whole number, 0 or more, not {respondents!r}.")
    table = answer_table(state, *questions)
    counts = np.random.default_rng(seed).multinomial(respondents, table.ravel() / table.sum())
    return counts.reshape(table.shape)


def _squared(array: Array) -> float:
    return float(np.vdot(array, array).real)


def _numbers(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
        return array if array.dtype.char in "dD" else array + np.float64(0)
    except (TypeError, ValueError):
        raise ValueError(f"{name} is not a regular array of numbers.") from None


def _finite(values: ArrayLike, name: str) -> Array:
    array = _numbers(values, name)
    if array.dtype.kind not in "fc":
        raise ValueError(f"{name} is not a regular array of numbers.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity.")
    return array


def _unit(values: ArrayLike, name: str) -> Array:
    vector = _numbers(values, name)
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} must be a list of numbers, but has shape {vector.shape}.")
    squared = _squared(vector)
    if 1e-200 < squared < 1e200:
        return vector / math.sqrt(squared)
    if not _finite(vector, name).any():
        raise ValueError(f"{name} is a zero vector, which has no direction.")
    # The squares overflow or underflow, though the direction is well defined.
    return _unit(vector / np.abs(vector).max(), name)


def _same_dimension(arrays: list[Array], name: str) -> None:
    sizes = sorted({len(array) for array in arrays})
    if len(sizes) > 1:
        raise ValueError(f"Mismatched dimensions: the {name} have dimensions {sizes}.")


def _square(values: ArrayLike, name: str, size: int | None) -> Array:
    matrix = _numbers(values, name)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"{name} must be a square matrix, but has shape {matrix.shape}.")
    if size is not None and len(matrix) != size:
        raise ValueError(f"Mismatched dimensions: {name.lower()} has {len(matrix)}, not {size}.")
    return matrix


def _hermitian(values: ArrayLike, name: str, size: int | None) -> Array:
    matrix = _square(values, name, size)
    scale = _squared(matrix)
    if not (scale < math.inf and _squared(matrix - matrix.conj().T) <= TOLERANCE**2 * scale):
        _finite(matrix, name)
        raise ValueError(f"{name} is not Hermitian: it must equal its conjugate transpose.")
    return matrix


def _remembering(check: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """Checks a small matrix once, by content: a frame asks the same few questions many times."""

    @lru_cache(maxsize=256)
    def by_content(content: bytes, kind: np.dtype[Any], shape: tuple[int, ...]) -> Array:
        return check(np.frombuffer(content, kind).reshape(shape))

    def checked(matrix: Array) -> Array:
        if matrix.size > _SMALL**2:
            return check(matrix)
        return by_content(matrix.tobytes(), matrix.dtype, matrix.shape)

    return checked


@_remembering
def _check_projector(matrix: Array) -> Array:
    # P†P = P says both that P is Hermitian and that projecting twice changes nothing. A large
    # matrix is tried on one irregular vector, which costs n² steps instead of n³.
    size = len(matrix)
    if size <= _SMALL:
        # No projector has larger entries, and the test keeps NaN and overflow out of the product.
        fits = _squared(matrix) <= size + 1
        error = _squared(matrix.conj().T.dot(matrix) - matrix) if fits else math.inf
    else:
        with np.errstate(invalid="ignore", over="ignore"):
            image = matrix.dot(np.sin(np.arange(1, size + 1) ** 2.0))
            error = _squared(matrix.T.dot(image.conj()).conj() - image)
    if not error <= TOLERANCE**2:
        _finite(matrix, "The projector")
        raise ValueError(
            "The matrix is not a projector: it must be Hermitian and equal its own square. "
            "projector() makes one from vectors."
        )
    return matrix


@_remembering
def _factorise(matrix: Array) -> Array:
    spectrum, axes = np.linalg.eigh(_hermitian(matrix, "The density matrix", None))
    weights = spectrum.tolist()
    if not any(weights):
        raise ValueError("The density matrix is zero, so it describes no state.")
    if weights[0] < -TOLERANCE * weights[-1]:
        raise ValueError("The density matrix has a negative eigenvalue, so it is not a state.")
    kept = [weight for weight in weights if weight > 1e-14 * weights[-1]]
    total = sum(kept)
    return axes[:, -len(kept) :] * [math.sqrt(weight / total) for weight in kept]


def _answer(values: ArrayLike, size: int | None) -> Array:
    matrix = _numbers(values, "The projector")
    if matrix.ndim == 1:
        raise ValueError(
            "An answer must be a square matrix, not a vector. projector() makes one, "
            "and conditions go in a list: given=[answer]."
        )
    return _check_projector(_square(matrix, "The projector", size))


def _amplitudes(state: ArrayLike) -> Array:
    """A unit vector, or for a density matrix the columns F with FF† = ρ: one rule serves both."""
    array = _numbers(state, "The state")
    if array.ndim != 2 or array.shape[1] == 1:
        return _unit(array, "The state")
    return _factorise(array)


def _state(amplitudes: Array) -> Array:
    return amplitudes if amplitudes.ndim == 1 else amplitudes @ amplitudes.conj().T


def _after(amplitudes: Array, answers: Iterable[ArrayLike]) -> Array:
    for number, answer in enumerate(answers, 1):
        shadow = _answer(answer, len(amplitudes)).dot(amplitudes)
        chance = _squared(shadow)
        if chance < _NEVER:
            raise ImpossibleAnswer(
                f"Given answer {number} is impossible: its probability is zero, "
                "so nothing can be conditioned on it."
            )
        amplitudes = shadow / math.sqrt(chance)
    return amplitudes


def _table(start: Array, turns: Iterable[Array]) -> Array:
    """Each turn is a transposed projector, or a stack of them that gives a stack of tables."""
    paths = start.reshape(len(start), -1).T
    for turn in turns:
        yes = paths @ turn
        paths = np.array([yes, paths - yes])
    squares: Array = (paths * paths.conj()).real.sum(axis=(-2, -1))
    return np.minimum(squares, 1.0).T


def _spectrum(hamiltonian: ArrayLike, time: float, size: int | None) -> tuple[Array, Array]:
    if not math.isfinite(time):
        raise ValueError("The time is NaN or infinite.")
    energies, axes = np.linalg.eigh(_hermitian(hamiltonian, "The Hamiltonian", size))
    return axes, np.exp(-1j * time * energies)


def _kronecker(left: Array, right: Array) -> Array:
    # np.kron spends longer on its general case than on a small product.
    if left.ndim == 1:
        return (left[:, None] * right).ravel()
    return (left[:, None, :, None] * right[:, None, :]).reshape(len(left) * len(right), -1)
