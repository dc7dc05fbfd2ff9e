"""The three nets on three variables."""

from collections.abc import Mapping

from qcog_widgets.checks import check_one_of
from qcog_widgets.frozen import frozen
from qcog_widgets.models.bayes_net import BayesNet, noisy_or

# The parents of each variable.
STRUCTURES: Mapping[str, Mapping[str, tuple[str, ...]]] = frozen(
    {
        "chain": {"X": (), "Y": ("X",), "Z": ("Y",)},
        "common cause": {"X": (), "Y": ("X",), "Z": ("X",)},
        "common effect": {"X": (), "Y": (), "Z": ("X", "Y")},
    }
)
# The variable that is linked to both of the others, which are the ends.
HUBS: Mapping[str, str] = frozen({"chain": "Y", "common cause": "X", "common effect": "Z"})


def parents(structure: str) -> Mapping[str, tuple[str, ...]]:
    """The parents of X, Y and Z in one of `STRUCTURES`."""
    check_one_of(STRUCTURES, structure=structure)
    return STRUCTURES[structure]


def three_variables(
    structure: str, base_rate: float = 0.5, power: float = 0.8, leak: float = 0.1
) -> BayesNet:
    """A noisy-OR net on X, Y and Z in which every link has the same causal power."""
    return BayesNet(
        {
            name: noisy_or(dict.fromkeys(causes, power), leak) if causes else base_rate
            for name, causes in parents(structure).items()
        }
    )
