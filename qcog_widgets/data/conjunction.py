"""How often people rank a conjunction above one of its parts."""

from dataclasses import dataclass

from qcog_widgets.data import Source, Status

TVERSKY_KAHNEMAN = Source("Tversky & Kahneman (1983)", Status.SECONDARY, "Linda: shares of people.")
HERTWIG_GIGERENZER = Source(
    "Hertwig & Gigerenzer (1999)", Status.SECONDARY, "Linda asked as frequencies, in three groups."
)


@dataclass(frozen=True)
class Study:
    task: str
    fallacy_rate: float
    people: int
    source: Source


TWO_OPTIONS = Study("Choosing between the two", 0.85, 142, TVERSKY_KAHNEMAN)
PROBABILITY_STUDIES = (
    Study("Ranking, no training in statistics", 0.89, 88, TVERSKY_KAHNEMAN),
    Study("Ranking, some training", 0.90, 53, TVERSKY_KAHNEMAN),
    Study("Ranking, advanced training", 0.85, 32, TVERSKY_KAHNEMAN),
    TWO_OPTIONS,
    Study("Betting on one", 0.56, 60, TVERSKY_KAHNEMAN),
)
FREQUENCY_STUDIES = (
    Study("Frequencies, group 1", 0.0, 20, HERTWIG_GIGERENZER),
    Study("Frequencies, group 2", 0.13, 23, HERTWIG_GIGERENZER),
    Study("Frequencies, group 3", 0.20, 25, HERTWIG_GIGERENZER),
)
