"""How long one view of a Necker cube lasts, and how well a faint patch of light is detected."""

from collections.abc import Mapping
from dataclasses import dataclass

from qcog_widgets.data import Source, Status
from qcog_widgets.frozen import frozen

PASTUKHOV_BRAUN = Source(
    "Pastukhov, A., & Braun, J. (2011). Cumulative history quantifies the role of neural "
    "adaptation in multistable perception. Journal of Vision, 11(10), 12.",
    Status.PRIMARY,
    "Counted from the data set nc in the R package bistablehistory, leaving out mixed views and "
    "the cut-off last view of each run.",
)
DEVINCK = Source(
    "Devinck, F. (2003). Les traitements visuels chez l'homme : stratégies de classification de "
    "la forme. Doctoral thesis, Université Lyon 2.",
    Status.SECONDARY,
    "Counted from the data set ConfRates in Knoblauch and Maloney's R package MPDiR; "
    "the thesis was not consulted.",
)


@dataclass(frozen=True)
class DwellTimes:
    """One observer's unbroken clear views, in bins of `width` seconds; the last bin has no end.

    The mean and the standard deviation are those of the times before binning.
    """

    width: float
    counts: tuple[int, ...]
    mean: float
    deviation: float
    source: Source = PASTUKHOV_BRAUN

    @property
    def starts(self) -> list[float]:
        return [self.width * number for number in range(len(self.counts))]


# The study's five observers, lettered from the fastest to the slowest.
NECKER_CUBE: Mapping[str, DwellTimes] = frozen(
    {
        "A": DwellTimes(0.5, (5, 14, 24, 54, 62, 33, 18, 9, 6, 5), 2.24, 0.96),
        "B": DwellTimes(0.75, (64, 134, 159, 124, 97, 55, 33, 22, 18, 29), 2.73, 1.87),
        "C": DwellTimes(1.5, (17, 73, 89, 86, 58, 41, 23, 10, 16, 31), 6.40, 5.03),
        "D": DwellTimes(1.5, (31, 89, 80, 57, 44, 38, 16, 18, 13, 45), 6.69, 5.78),
        "E": DwellTimes(3.0, (4, 20, 20, 28, 31, 27, 18, 14, 9, 14), 14.91, 8.02),
    }
)

# From DEVINCK: one observer's trials at each contrast (0 is no patch), counted by confidence
# that the patch was there, from 1 (lowest) to 5.
LIGHT_PATCH: Mapping[float, tuple[int, ...]] = frozen(
    {
        0.00: (20, 6, 1, 1, 0),
        0.04: (11, 9, 4, 4, 0),
        0.05: (10, 15, 0, 3, 0),
        0.07: (4, 14, 5, 5, 0),
        0.08: (1, 10, 5, 12, 0),
        0.11: (2, 6, 4, 15, 1),
        0.13: (0, 1, 0, 20, 7),
    }
)
