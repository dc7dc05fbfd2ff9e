"""Classical accounts of causal ratings: the plain net, three hidden variables, and association.

The hidden variables are Rehder's (2014) ideas; the tables that spell them out are ours. Each adds
a variable W, which nobody is asked about, to `three_variables`. A fit needs thousands of nets at
once, so each account gives a joint table with axes for W, X, Y and Z, true first, and a last axis
along which its parameters may run. Without a hidden variable, W's axis has one entry.
"""

from collections.abc import Mapping
from functools import reduce
from itertools import combinations

import numpy as np

from qcog_widgets.frozen import frozen
from qcog_widgets.models.causal.structures import parents
from qcog_widgets.quantum import Array

Chance = Array | float
# For each variable, its leak and the power of each of its causes, as in `noisy_or`.
Net = dict[str, tuple[Chance, dict[str, Chance]]]

# 1 where a variable is present, along its own axis of the table.
PRESENT: Mapping[str, Array] = frozen(dict(zip("WXYZ", np.ix_(*[[1.0, 0]] * 5), strict=False)))
_AGREEING = sum(PRESENT[one] == PRESENT[other] for one, other in combinations("XYZ", 2))


def plain_net(structure: str, **links: Chance) -> Array:
    """The noisy-OR net, from a `base_rate`, a `power`, a `leak` and perhaps a `second_power`."""
    return _joint(_net(structure, **links))


def associative(structure: str, pull: Chance, **links: Chance) -> Array:
    """The plain table, times e^pull for each pair of variables that agree. It is not rescaled."""
    return plain_net(structure, **links) * np.exp(pull * _AGREEING)


def shared_disabler(structure: str, hidden_rate: Chance, **links: Chance) -> Array:
    """W, present with chance `hidden_rate`, stops every link at once."""
    net: Net = {"W": (hidden_rate, {})}
    for name, (leak, powers) in _net(structure, **links).items():
        net[name] = leak, {cause: power * (1 - PRESENT["W"]) for cause, power in powers.items()}
    return _joint(net)


def shared_cause(
    structure: str, hidden_rate: Chance, hidden_power: Chance, **links: Chance
) -> Array:
    """W, present with chance `hidden_rate`, is a further cause of all three variables."""
    net: Net = {"W": (hidden_rate, {})}
    for name, (leak, powers) in _net(structure, **links).items():
        net[name] = leak, {"W": hidden_power, **powers}
    return _joint(net)


def shared_mediator(
    structure: str, hidden_power: Chance, hidden_leak: Chance, **links: Chance
) -> Array:
    """The causes act only through W. They produce it with `hidden_power`, and it acts for them.

    A `second_power` is that of W's link to a second effect, or of a second cause's to W.
    """
    net: Net = {"W": (hidden_leak, {"X": hidden_power})}
    for name, (leak, powers) in _net(structure, **links).items():
        net[name] = leak, {"W": powers["X"]} if powers else {}
    if structure == "common effect":
        net["W"][1]["Y"] = links.get("second_power", hidden_power)
    return _joint(net)


def _net(
    structure: str,
    base_rate: Chance,
    power: Chance,
    leak: Chance,
    second_power: Chance | None = None,
) -> Net:
    powers = iter([power, power if second_power is None else second_power])
    return {
        name: (leak if causes else base_rate, {cause: next(powers) for cause in causes})
        for name, causes in parents(structure).items()
    }


def _joint(net: Net) -> Array:
    factors = []
    for name, (leak, powers) in net.items():
        absent = 1 - leak
        for cause, power in powers.items():
            absent = absent * (1 - power * PRESENT[cause])
        factors.append(abs(PRESENT[name] - absent))  # 1 - absent if present, or else absent
    return reduce(np.multiply, factors)
