"""What the evidence says: a finding with its margin of error, and the verdict on a claim."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

# Always of the claim made for the quantum model. "open" means that the data cannot tell.
Verdict = Literal["holds", "mostly holds", "mixed", "open", "fails"]


@dataclass(frozen=True)
class Claim:
    """A row of lesson 14's table.

    `lesson` is a notebook's name without its ending, and `subject` the claim in a few words.
    `models` says whose models were tested, on both sides. `evidence` gives the computed result
    with its uncertainty. A `law` holds or fails whatever the parameters; the rest are contests
    between fitted models.
    """

    lesson: str
    subject: str
    verdict: Verdict
    models: str
    evidence: str
    law: bool = False


@dataclass(frozen=True)
class Finding:
    """A value and its 95% margin by Student's t. It prints as both, with the digits asked for."""

    value: float
    margin: float

    @classmethod
    def from_error(cls, value: float, standard_error: float, people: int) -> "Finding":
        return cls(float(value), _t_quantile(int(people) - 1) * float(standard_error))

    @classmethod
    def mean(cls, values: ArrayLike, people: ArrayLike = 1) -> "Finding":
        """The mean over people; `people` says how many gave each value."""
        each, weights = np.broadcast_arrays(np.asarray(values, dtype=float), people)
        mean, total = np.average(each, weights=weights), int(weights.sum())
        variance = np.average((each - mean) ** 2, weights=weights)
        return cls.from_error(mean, math.sqrt(variance / max(1, total - 1)), total)

    @classmethod
    def total(cls, each: ArrayLike) -> "Finding":
        """The sum over people, and how far another sample of as many might differ."""
        mean, people = cls.mean(each), np.size(each)
        return cls(people * mean.value, people * mean.margin)

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin

    @property
    def clear(self) -> bool:
        """Above zero by more than the margin."""
        return self.value > self.margin

    def __neg__(self) -> "Finding":
        return Finding(-self.value, self.margin)

    def __format__(self, digits: str) -> str:
        return f"{self.value:z{digits}} ± {self.margin:{digits}}".replace("-", "\N{MINUS SIGN}")


@lru_cache(maxsize=64)
def _t_quantile(freedom: int) -> float:
    """With t = √freedom · tan θ, the density of θ is proportional to a power of its cosine."""
    if freedom < 1:
        raise ValueError("A margin of error needs at least two people.")
    edges = np.linspace(0, min(np.pi / 2, 8 / np.sqrt(freedom)), 4001)
    mass = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return float(np.sqrt(freedom) * np.tan(np.interp(0.95, mass / mass[-1], edges[1:])))
