"""Classical Bayes nets over yes/no variables, with exact inference.

>>> net = BayesNet({"rain": 0.3, "wet": noisy_or({"rain": 0.8}, leak=0.1)})
>>> round(net.probability({"rain": True}, given={"wet": True}), 2)
0.78
"""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.checks import as_finite, check_probability
from qcog_widgets.classical import Joint
from qcog_widgets.frozen import frozen

# Inference reads the whole joint table, which doubles with each variable.
MAX_VARIABLES = 16


class Table:
    """A variable's chance of being true, for each state of its parents.

    `chances` has one axis for each parent, with true first: for two parents it is
    `[[both, only the first], [only the second, neither]]`.
    """

    def __init__(self, parents: Sequence[str], chances: ArrayLike) -> None:
        if isinstance(parents, str):
            raise ValueError(f"Give the parents as a list, such as [{parents!r}].")
        self.parents = tuple(parents)
        _check_size(len(self.parents) + 1)
        if len(set(self.parents)) != len(self.parents):
            raise ValueError(f"A parent is listed twice in {list(self.parents)}.")
        self.chances = frozen(as_finite(chances, "The table"))
        shape = (2,) * len(self.parents)
        if self.chances.shape != shape:
            raise ValueError(
                f"With parents {list(self.parents)} the table must have shape {shape}, not "
                f"{self.chances.shape}. Give only the chances of being true."
            )
        check_probability(**{"Each entry": self.chances})

    def __repr__(self) -> str:
        return f"Table({list(self.parents)}, {self.chances.tolist()})"


def noisy_or(powers: Mapping[str, float], leak: float = 0.0) -> Table:
    """The table of an effect whose causes act independently.

    A cause that is present brings about the effect with its own chance, its causal power.
    `leak` is the chance of the effect when no listed cause is present.
    """
    _check_size(len(powers) + 1)
    check_probability(leak=leak, **{f"The power of {name}": powers[name] for name in powers})
    absent = np.array(1.0 - leak)
    for power in powers.values():
        absent = np.multiply.outer(absent, [1 - power, 1])
    return Table(list(powers), 1 - absent)


class BayesNet:
    """A net on any directed acyclic graph of up to `MAX_VARIABLES` variables.

    Each name maps to a `Table`, or to a plain probability if the variable has no parents.
    The variables may come in any order, and `joint` has its axes in that order.
    """

    def __init__(self, variables: Mapping[str, Table | float]) -> None:
        if not variables:
            raise ValueError("A net needs at least one variable.")
        _check_size(len(variables))
        self.names = tuple(variables)
        self.tables: Mapping[str, Table] = frozen(
            {name: _table(name, variables[name]) for name in variables}
        )
        self._check_graph()
        axis = {name: number for number, name in enumerate(self.names)}
        factors: list[Any] = []
        for name, table in self.tables.items():
            factors.append(np.array([table.chances, 1 - table.chances]))
            factors.append([axis[each] for each in (name, *table.parents)])
        self.joint = Joint(self.names, np.einsum(*factors, list(axis.values())))

    @property
    def edges(self) -> list[tuple[str, str]]:
        """Every (cause, effect) pair."""
        return [(parent, name) for name, table in self.tables.items() for parent in table.parents]

    def probability(
        self, event: Mapping[str, bool], given: Mapping[str, bool] | None = None
    ) -> float:
        """The probability that each named variable has its value, given others."""
        return self.joint.probability(event, given)

    def intervene(self, values: Mapping[str, bool]) -> "BayesNet":
        """The net with these variables set from outside, and so cut off from their causes.

        >>> net = BayesNet({"rain": 0.3, "wet": noisy_or({"rain": 0.8}, leak=0.1)})
        >>> round(net.intervene({"wet": True}).probability({"rain": True}), 2)
        0.3
        """
        self.probability(values)  # refuses unknown names and values
        return BayesNet({**self.tables, **{name: float(value) for name, value in values.items()}})

    def __repr__(self) -> str:
        return f"BayesNet({dict(self.tables)})"

    def _check_graph(self) -> None:
        for parent, name in self.edges:
            if parent not in self.tables:
                raise ValueError(f"{name!r} has the parent {parent!r}, which is not in the net.")
        try:
            TopologicalSorter({name: self.tables[name].parents for name in self.names}).prepare()
        except CycleError as error:
            cycle = " → ".join(error.args[1])
            raise ValueError(f"The arrows form a cycle, {cycle}; a net may have none.") from None


def _table(name: str, value: Table | float) -> Table:
    if isinstance(value, Table):
        return value
    if not isinstance(value, Real):
        raise ValueError(f"{name!r} needs a probability, a Table or noisy_or(), not {value!r}.")
    check_probability(**{name: value})
    return Table([], value)


def _check_size(count: int) -> None:
    if count > MAX_VARIABLES:
        raise ValueError(f"A net holds at most {MAX_VARIABLES} variables, not {count}.")
