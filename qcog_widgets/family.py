"""A model with free parameters, and an experiment with its rival models."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Stages:
    """A model with levels that first judges each query's probability, and then spreads it.

    `judge(parameters)` gives probabilities, [set][query], and does not read the `settings`.
    `spread(probabilities, kinds, parameters)` adds an axis for the levels, and reads nothing else.
    Queries with the same number in `kinds`, counted from 0, are spread alike. The first setting
    should be the one that does most to make the spread follow the probability.
    """

    judge: Callable[[Mapping[str, Array]], Array]
    spread: Callable[[Array, Array, Mapping[str, Array]], Array]
    settings: Sequence[str]
    kinds: Array

    def predict(self, **parameters: Array) -> Array:
        return self.spread(self.judge(parameters), self.kinds, parameters)


@dataclass(frozen=True)
class Family:
    """`predict` takes one keyword for each entry of `bounds`, a (lowest, highest) pair.

    If `vectorised`, each keyword is an array of one length, and the predictions for its entries
    run along a first axis. `scale` is the lowest and highest rating that the model is written
    for. With `levels`, the ratings that can be given, `predict` returns a probability for each
    query and level, and that is the likelihood; its `stages`, if any, quicken the search.
    `fixed` records what `fix` has held.
    """

    name: str
    predict: Callable[..., ArrayLike]
    bounds: Mapping[str, tuple[float, float]]
    _: KW_ONLY
    vectorised: bool = False
    scale: tuple[float, float] | None = None
    levels: Sequence[float] | None = None
    stages: Stages | None = None
    fixed: Mapping[str, float] = field(default_factory=dict)

    @property
    def parameter_count(self) -> int:
        return len(self.bounds)

    def fix(self, **values: float) -> "Family":
        """The same model with some parameters held, so neither fitted nor counted."""
        for name, value in values.items():
            if name not in self.bounds:
                raise ValueError(f"{self.name} has no free {name!r}, only {list(self.bounds)}.")
            if not math.isfinite(value):
                raise ValueError(f"{name} must be fixed at a finite number, not {value}.")
        free = {name: pair for name, pair in self.bounds.items() if name not in values}
        held = partial(_holding if self.vectorised else _calling, self.predict, values)
        return replace(self, predict=held, bounds=free, fixed={**self.fixed, **values})

    def at(self, parameters: Mapping[str, float]) -> Array:
        """The prediction for one set of parameters."""
        if set(parameters) != set(self.bounds):
            raise ValueError(f"{self.name} takes {list(self.bounds)}, not {list(parameters)}.")
        return self.at_each([[parameters[name] for name in self.bounds]])[0]

    def at_each(self, rows: ArrayLike) -> Array:
        """A prediction for each row of parameters, which are in the order of `bounds`."""
        values, names = np.asarray(rows, dtype=float), list(self.bounds)
        if not self.vectorised:
            each = (self.predict(**dict(zip(names, row, strict=True))) for row in values.tolist())
            # Copied at once, since a function may fill the same array each time.
            return np.array([np.array(predicted, dtype=float) for predicted in each])
        columns = dict(zip(names, np.ascontiguousarray(values.T), strict=True))
        predicted = np.asarray(self.predict(**columns), dtype=float)
        if not names:
            return np.repeat(predicted, len(values), axis=0)
        if predicted.shape[:1] != (len(values),):
            raise ValueError(
                f"{self.name} is vectorised, so for {len(values)} values of each parameter its "
                f"first axis must have that length; it predicts shape {predicted.shape}."
            )
        return predicted


def _calling(
    predict: Callable[..., ArrayLike], held: Mapping[str, float], /, **free: float
) -> ArrayLike:
    return predict(**free, **held)


def _holding(
    predict: Callable[..., ArrayLike], held: Mapping[str, float], /, **free: Array
) -> ArrayLike:
    shape = np.shape(next(iter(free.values()))) if free else 1
    return predict(**free, **{name: np.full(shape, float(value)) for name, value in held.items()})


@dataclass(frozen=True)
class Design:
    """An experiment whose trials are the rows of a long table, and the models that explain it.

    `columns` describes each column but `person`, `rating` and `count`. `read` takes those cells
    of one row, as text, and raises a ValueError for any that it cannot understand. A design with
    `answers` is one of counts, and `read` returns (condition, answer) pairs; in one of ratings it
    returns the condition. `rivals` takes the distinct conditions, and returns families that
    predict them in that order. `method` describes those models for a methods section.
    """

    name: str
    summary: str
    columns: Mapping[str, str]
    read: Callable[..., Any]
    rivals: Callable[[Sequence[Any]], Sequence[Family]]
    answers: tuple[str, ...] = ()
    method: str = ""
