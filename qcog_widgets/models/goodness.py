"""G² and its p-value without scipy, so that a lesson or a frame can score a stored fit."""

import math

import numpy as np
from numpy.typing import ArrayLike


def g_squared(counts: ArrayLike, predicted: ArrayLike) -> float:
    """The deviance of counts from predicted probabilities; the first axis runs over groups.

    It is infinite when somebody gave an answer that the model calls impossible.
    """
    observed, chances = np.asarray(counts, dtype=float), np.asarray(predicted, dtype=float)
    if observed.ndim < 2 or observed.shape != chances.shape:
        raise ValueError(
            "Counts and predictions need the same shape, with a row for each group, "
            f"not {observed.shape} and {chances.shape}."
        )
    if not (np.isfinite(observed).all() and observed.min() >= 0):
        raise ValueError("Counts must be finite and not negative.")
    observed, chances = observed.reshape(len(observed), -1), chances.reshape(len(observed), -1)
    if not (np.abs(chances.sum(axis=1) - 1).max() < 1e-6 and chances.min() > -1e-9):
        raise ValueError("Each group's predictions must be probabilities that sum to 1.")
    seen = observed > 0
    # cos(90°)² is about 1e-33, not 0.
    if (chances[seen] < 1e-24).any():
        return math.inf
    expected = chances * observed.sum(axis=1, keepdims=True)
    return max(0.0, 2 * float(observed[seen] @ np.log(observed[seen] / expected[seen])))


def chi_square_p(statistic: float, degrees_of_freedom: int) -> float:
    """The chance that χ² (or G²) is at least this large when the model is true."""
    if degrees_of_freedom < 1 or degrees_of_freedom % 1:
        raise ValueError(
            f"Degrees of freedom must be a whole number, 1 or more, not {degrees_of_freedom}."
        )
    if not statistic >= 0:
        raise ValueError(f"The statistic must be 0 or more, not {statistic}.")
    half = statistic / 2
    if half in (0, math.inf):
        return float(half == 0)
    # For whole degrees of freedom the tail is a finite sum.
    odd = degrees_of_freedom % 2
    powers = [step + odd / 2 for step in range(int(degrees_of_freedom) // 2)]
    tail = sum(math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    return min(1.0, tail + odd * math.erfc(math.sqrt(half)))


def p_text(p_value: float, digits: int = 2) -> str:
    """A p-value for a caption, with spaces that do not break, and never rounded up to 0.05."""
    if p_value < 0.001:
        text = "p < 0.001"
    elif 0.0495 <= p_value < 0.05:
        text = "p < 0.05"
    else:
        text = f"p = {p_value:.{3 if p_value < 0.1 else digits}f}"
    return text.replace(" ", "\N{NO-BREAK SPACE}")
