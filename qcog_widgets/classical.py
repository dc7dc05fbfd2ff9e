"""Classical probability: one joint table holds every answer, whatever the order of asking."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qcog_widgets.checks import as_finite, check_probability
from qcog_widgets.frozen import frozen


class ImpossibleCondition(ValueError):
    """Conditioning on an event whose probability is zero."""


def bayes(prior: float, hit_rate: float, false_alarm_rate: float) -> float:
    """p(hypothesis given evidence), from the evidence's rate when it is true and when false."""
    check_probability(prior=prior, hit_rate=hit_rate, false_alarm_rate=false_alarm_rate)
    evidence = prior * hit_rate + (1 - prior) * false_alarm_rate
    if evidence == 0:
        raise ImpossibleCondition("The evidence is impossible: its probability is zero.")
    return prior * hit_rate / evidence


class Joint:
    """A joint table over yes/no variables: one axis for each name, with yes first.

    The entries may be counts; they are scaled to sum to one.
    """

    def __init__(self, names: Sequence[str], table: ArrayLike) -> None:
        _check_names(names)
        weights = as_finite(table, "The table")
        if weights.shape != (2,) * len(names):
            raise ValueError(
                f"Mismatched dimensions: {len(names)} variables need a table of shape "
                f"{(2,) * len(names)}, not {weights.shape}."
            )
        if (weights < 0).any():
            raise ValueError("The table has a negative entry.")
        if not weights.any():
            raise ValueError("The table is all zero.")
        self.names = tuple(names)
        self.table: NDArray[Any] = frozen(weights / weights.sum())

    def probability(
        self, event: Mapping[str, bool], given: Mapping[str, bool] | None = None
    ) -> float:
        """The probability that each named variable has its value, given others."""
        given = given or {}
        evidence = self._total(given)
        if evidence == 0:
            raise ImpossibleCondition(f"{dict(given)} is impossible: its probability is zero.")
        both = self._total({**given, **event})
        if any(given.get(name, value) != value for name, value in event.items()):
            return 0.0
        return min(1.0, both / evidence)

    def marginal(self, *names: str) -> "Joint":
        """The table of these variables alone, in this order."""
        _check_names(names)
        axes = [self._axis(name) for name in names]
        return Joint(names, np.einsum(self.table, range(len(self.names)), axes))

    def _axis(self, name: str) -> int:
        if name not in self.names:
            raise ValueError(f"There is no variable {name!r}; the table has {list(self.names)}.")
        return self.names.index(name)

    def _total(self, event: Mapping[str, bool]) -> float:
        index: list[int | slice] = [slice(None)] * len(self.names)
        for name, value in event.items():
            if value not in (True, False):
                raise ValueError(f"{name} must be True or False, not {value!r}.")
            index[self._axis(name)] = 0 if value else 1
        return float(self.table[tuple(index)].sum())


def _check_names(names: Sequence[str]) -> None:
    if len(names) == 0:
        raise ValueError("A table needs at least one variable.")
    if len(set(names)) != len(names):
        raise ValueError(f"The variables' names must differ: {list(names)}.")
