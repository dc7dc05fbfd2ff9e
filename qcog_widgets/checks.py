"""Refusals of bad arguments, each a ValueError that names the argument.

`check_*` take numbers or arrays by keyword. `as_*` return a checked array of floats.
"""

import math
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Loose enough for figures copied from a paper to six decimals.
TOLERANCE = 1e-5
_LARGEST = float(np.finfo(float).max)
_SMALLEST = math.ulp(0)


def check_finite(**values: ArrayLike) -> None:
    """Refuse NaN, infinity and anything that is not a real number."""
    _check(values, -_LARGEST, _LARGEST, "be a finite number")


def check_range(low: float, high: float, /, **values: ArrayLike) -> None:
    """Refuse anything outside [low, high]."""
    _check(values, low, high, "lie between {low:g} and {high:g}")


def check_probability(**values: ArrayLike) -> None:
    """Refuse anything outside [0, 1]."""
    _check(values, 0, 1, "be a probability between 0 and 1")


def check_positive(**values: ArrayLike) -> None:
    """Refuse zero, negative numbers and infinity."""
    _check(values, _SMALLEST, _LARGEST, "be a finite number above 0")


def check_not_negative(**values: ArrayLike) -> None:
    """Refuse negative numbers and infinity."""
    _check(values, 0, _LARGEST, "be a finite number, 0 or more")


def check_whole(low: int, high: float = math.inf, /, **values: object) -> None:
    """Refuse anything but one integer in [low, high], such as a number of steps."""
    for name, value in values.items():
        if not (isinstance(value, int | np.integer) and low <= int(value) <= high):
            span = f", {low:,} or more" if high == math.inf else f" from {low:,} to {high:,}"
            raise ValueError(f"{name} must be a whole number{span}, not {value!r}.")


def check_one_of(options: Collection[object], /, **values: object) -> None:
    """Refuse anything but one of the options."""
    for name, value in values.items():
        if value not in list(options):
            raise ValueError(f"{name} must be one of {list(options)}, not {value!r}.")


def as_finite(values: ArrayLike, name: str, shape: tuple[int, ...] | None = None) -> NDArray[Any]:
    """A copy as finite floats, of this shape if one is given."""
    array = _real(values, name)
    if shape is not None and array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity.")
    return array


def as_counts(values: ArrayLike, name: str, shape: tuple[int, ...] | None = None) -> NDArray[Any]:
    """Whole numbers of people, as floats, so that a small integer type cannot overflow."""
    array = as_finite(values, name, shape)
    if (array < 0).any():
        raise ValueError(f"{name} has a negative count.")
    if (array != array.round()).any():
        raise ValueError(f"{name} must hold whole counts of people, not proportions.")
    return array


def as_distribution(values: ArrayLike, name: str, axis: int | tuple[int, ...] = -1) -> NDArray[Any]:
    """Probabilities that sum to one along `axis`, within rounding, rescaled to do so exactly."""
    array = _real(values, name)
    totals = array.sum(axis=axis, keepdims=True)
    slack = TOLERANCE * max(1, array.size / max(1, totals.size) / 20)
    if not (array.size and array.min() >= -TOLERANCE and np.abs(totals - 1).max() <= slack):
        raise ValueError(f"{name} must be probabilities that sum to 1.")
    return np.maximum(array, 0) / totals


def _real(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        return np.asarray(values).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise ValueError(f"{name} is not a regular array of real numbers.") from None


def _check(values: dict[str, ArrayLike], low: float, high: float, rule: str) -> None:
    for name, value in values.items():
        # A fit checks plain numbers millions of times, so they skip numpy.
        if isinstance(value, (float, int)) and low <= value <= high:
            continue
        array = _real(value, name)
        wrong = array[~((low <= array) & (array <= high))]
        if wrong.size:
            raise ValueError(f"{name} must {rule.format(low=low, high=high)}, not {wrong[0]:.12g}.")
