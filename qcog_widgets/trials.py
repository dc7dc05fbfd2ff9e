"""What the models of single choices share: reading a trial's cells, and two-way answers."""

import math
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.quantum import Array


def check_conditions(conditions: Sequence[object], kind: type) -> None:
    if not conditions or not all(isinstance(condition, kind) for condition in conditions):
        raise ValueError(f"The conditions must be a list of one {kind.__name__} or more.")


def read_word(column: str, text: str, options: Collection[str]) -> str:
    """A cell that must be one of the options, in any letter case."""
    if text.lower() not in options:
        raise ValueError(f"{column} must be one of {', '.join(options)}, not {text!r}.")
    return text.lower()


def read_amount(column: str, text: str) -> float:
    try:
        amount = float(text.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        amount = math.nan
    if not math.isfinite(amount):
        raise ValueError(f"{column} must be a plain number, such as 200 or 2.5, not {text!r}.")
    return amount


def logistic(strength: ArrayLike) -> Array:
    # Unlike exp, tanh cannot overflow.
    return (1 + np.tanh(np.divide(strength, 2))) / 2


def two_answers(chance: ArrayLike) -> Array:
    """The chances of an answer and of its opposite, along a new last axis."""
    yes = np.clip(chance, 0, 1)
    return np.stack([yes, 1 - yes], axis=-1)
