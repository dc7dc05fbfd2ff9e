"""Ratings of how similar one country is to another, in both directions."""

from dataclasses import dataclass

from qcog_widgets.claim import Finding
from qcog_widgets.data import Source, Status

TVERSKY_GATI_1978 = Source(
    "Tversky & Gati (1978), Study 2",
    Status.CONFIRMED,
    "Mean ratings from 77 people, as copied by Uprety et al. (2024), with some countries' names "
    "updated. They reproduce the t(20) = 2.92 that the Many Labs 2 protocol quotes.",
)
TVERSKY_1977 = Source(
    "Tversky (1977)", Status.SECONDARY, "The choice between two phrasings of one comparison."
)
MANY_LABS_2 = Source(
    "Klein et al. (2018), Many Labs 2",
    Status.PRIMARY,
    "The replication of Tversky & Gati's ratings, computed from its raw data.",
)


@dataclass(frozen=True)
class Pair:
    """`towards` rates the less prominent country's similarity to the prominent; `away` reverses."""

    lesser: str
    prominent: str
    towards: float
    away: float

    @property
    def asymmetry(self) -> float:
        return self.towards - self.away

    @property
    def mean(self) -> float:
        return (self.towards + self.away) / 2


@dataclass(frozen=True)
class Replication:
    """The mean and standard deviation, over people, of the difference between the directions."""

    people: int
    asymmetry: float
    standard_deviation: float
    p_value: float

    @property
    def finding(self) -> Finding:
        error = self.standard_deviation / self.people**0.5
        return Finding.from_error(self.asymmetry, error, self.people)


# TVERSKY_GATI_1978: the scale runs from 1 (no similarity) to 20.
RATERS = 77
PAIRS = (
    Pair("Mexico", "USA", 7.65, 6.46),
    Pair("Poland", "USSR", 15.18, 15.12),
    Pair("Albania", "China", 9.16, 8.69),
    Pair("Israel", "USA", 10.65, 9.70),
    Pair("Philippines", "Japan", 11.95, 12.37),
    Pair("Canada", "USA", 17.33, 16.96),
    Pair("Israel", "USSR", 3.69, 3.41),
    Pair("Ireland", "England", 13.49, 13.32),
    Pair("Austria", "Germany", 15.20, 15.60),
    Pair("France", "USSR", 5.03, 5.21),
    Pair("Luxembourg", "Belgium", 16.14, 15.54),
    Pair("USSR", "USA", 6.20, 5.84),
    Pair("North Korea", "China", 14.22, 13.13),
    Pair("Sri Lanka", "India", 13.88, 13.91),
    Pair("France", "USA", 11.09, 10.42),
    Pair("Cuba", "USSR", 12.32, 11.46),
    Pair("Jordan", "England", 6.52, 4.97),
    Pair("Israel", "France", 7.34, 7.48),
    Pair("Germany", "USA", 10.70, 11.30),
    Pair("Syria", "USSR", 8.51, 6.61),
    Pair("Algeria", "France", 7.94, 7.86),
)

# TVERSKY_1977: those who preferred North Korea as the subject of the sentence, and all asked.
PREFERRED_KOREA_FIRST = (66, 69)

# MANY_LABS_2
REPLICATION = Replication(3549, 0.021, 2.07, 0.55)
