"""Reads the vectors and matrices that `quantum` is given, allowing for six-decimal rounding."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qcog_widgets.checks import TOLERANCE

Array = NDArray[Any]

# Below this a probability is zero even in exact figures: cos(90°)² comes out as 1e-33.
NEVER = 1e-24
_SMALL = 16


def rounding_error(size: int) -> float:
    """How far six-decimal rounding can move a product of matrices of this size."""
    return TOLERANCE * max(1, size / 8)


def is_rounding_error(chance: float, answer: Array, amplitudes: Array) -> bool:
    """Whether rounding the answer or the state could give this chance where there is none."""
    # A vector's error is squared by Born's rule; a density matrix's is not.
    error = TOLERANCE**2 if amplitudes.ndim == 1 else len(answer) * TOLERANCE / 20
    if chance > error:
        return False
    # Exact zeros carry no error, so a tiny amplitude that is picked out cleanly is real.
    return chance < NEVER + error * squared_norm(amplitudes[answer.any(axis=0)])


def squared_norm(array: Array) -> float:
    return float(np.vdot(array, array).real)


def _numbers(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
        return array if array.dtype.char in "dD" else array + np.float64(0)
    except (TypeError, ValueError):
        raise ValueError(f"{name} is not a regular array of numbers.") from None


def as_complex(values: ArrayLike, name: str) -> Array:
    """Finite numbers, real or complex."""
    array = _numbers(values, name)
    if array.dtype.kind not in "fc":
        raise ValueError(f"{name} is not a regular array of numbers.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity.")
    return array


def as_unit(values: ArrayLike, name: str) -> Array:
    vector = _numbers(values, name)
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} must be a list of numbers, but has shape {vector.shape}.")
    squared = squared_norm(vector)
    if 1e-200 < squared < 1e200:
        return vector / math.sqrt(squared)
    if not as_complex(vector, name).any():
        raise ValueError(f"{name} is a zero vector, which has no direction.")
    # The squares overflow or underflow, though the direction is well defined.
    return as_unit(vector / np.abs(vector).max(), name)


def check_same_dimension(arrays: list[Array], name: str) -> None:
    sizes = sorted({len(array) for array in arrays})
    if len(sizes) > 1:
        raise ValueError(f"Mismatched dimensions: the {name} have dimensions {sizes}.")


def as_square(values: ArrayLike, name: str, size: int | None, *, stacked: bool = False) -> Array:
    matrix = _numbers(values, name)
    if not (matrix.ndim >= 2 if stacked else matrix.ndim == 2) or not (
        0 < matrix.shape[-1] == matrix.shape[-2]
    ):
        raise ValueError(f"{name} must be a square matrix, but has shape {matrix.shape}.")
    if size is not None and matrix.shape[-1] != size:
        raise ValueError(
            f"Mismatched dimensions: {name.lower()} has {matrix.shape[-1]}, not {size}."
        )
    return matrix


def as_hermitian(values: ArrayLike, name: str, size: int | None, *, stacked: bool = False) -> Array:
    matrix = as_square(values, name, size, stacked=stacked)
    scale = squared_norm(matrix)
    if not (
        scale < math.inf
        and squared_norm(matrix - matrix.conj().swapaxes(-1, -2)) <= TOLERANCE**2 * scale
    ):
        as_complex(matrix, name)
        raise ValueError(f"{name} is not Hermitian: it must equal its conjugate transpose.")
    return matrix


def _check_projector(matrix: Array) -> None:
    # P†P = P says both that P is Hermitian and that projecting twice changes nothing. A large
    # matrix is tried on one irregular vector, which costs n² steps instead of n³.
    size = len(matrix)
    if size <= _SMALL:
        # No projector has larger entries, and the test keeps NaN and overflow out of the product.
        fits = squared_norm(matrix) <= size + 1
        error = squared_norm(matrix.conj().T.dot(matrix) - matrix) if fits else math.inf
    else:
        with np.errstate(invalid="ignore", over="ignore"):
            image = matrix.dot(np.sin(np.arange(1, size + 1) ** 2.0))
            error = squared_norm(matrix.T.dot(image.conj()).conj() - image)
    if not error <= rounding_error(size) ** 2:
        as_complex(matrix, "The projector")
        raise ValueError(
            "The matrix is not a projector: it must be Hermitian and equal its own square. "
            "projector() makes one from vectors."
        )


def _factorise(matrix: Array) -> Array:
    spectrum, axes = np.linalg.eigh(as_hermitian(matrix, "The density matrix", None))
    weights = spectrum.tolist()
    if not any(weights):
        raise ValueError("The density matrix is zero, so it describes no state.")
    if weights[0] < -TOLERANCE * weights[-1]:
        raise ValueError("The density matrix has a negative eigenvalue, so it is not a state.")
    kept = [weight for weight in weights if weight > 1e-14 * weights[-1]]
    total = sum(kept)
    return axes[:, -len(kept) :] * [math.sqrt(weight / total) for weight in kept]


def as_projector(values: ArrayLike, size: int | None) -> Array:
    matrix = _numbers(values, "The projector")
    if matrix.ndim == 1:
        raise ValueError(
            "An answer must be a square matrix, not a vector. projector() makes one, "
            "and conditions go in a list: given=[answer]."
        )
    _check_projector(as_square(matrix, "The projector", size))
    return matrix


def as_amplitudes(state: ArrayLike) -> Array:
    """A unit vector, or for a density matrix the columns F with FF† = ρ: one rule serves both."""
    array = _numbers(state, "The state")
    if array.ndim != 2 or array.shape[1] == 1:
        return as_unit(array, "The state")
    return _factorise(array)
