"""Published figures, each with where it comes from and how far it was checked."""

from dataclasses import dataclass
from enum import Enum

from qcog_widgets._lazy import submodules

__getattr__ = submodules(__name__)


class Status(Enum):
    PRIMARY = "read in the paper, or computed from its raw data"
    CONFIRMED = "a secondary copy that reproduces the paper's published statistics"
    SECONDARY = "a secondary copy only"


@dataclass(frozen=True)
class Source:
    citation: str
    status: Status
    note: str = ""
