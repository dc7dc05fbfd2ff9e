"""Two word problems that draw the inverse fallacy, and what people answer."""

from dataclasses import dataclass

from qcog_widgets.data import Source, Status

KAHNEMAN_TVERSKY_1972 = Source(
    "Kahneman & Tversky (1972)",
    Status.SECONDARY,
    "The commonest answer to the taxi problem. Our sources give no sample size.",
)
EDDY_1982 = Source(
    "Eddy (1982)", Status.SECONDARY, "A rough count: about 95 of 100 physicians said 70 to 80%."
)
MCDOWELL_JACOBS_2017 = Source(
    "McDowell & Jacobs (2017)",
    Status.SECONDARY,
    "A meta-analysis of word problems put as probabilities and as natural frequencies.",
)


@dataclass(frozen=True)
class Problem:
    """`usual_answer` is the lowest and highest value of the answer that most people give."""

    name: str
    base_rate: float
    hit_rate: float
    false_alarm_rate: float
    usual_answer: tuple[float, float]
    source: Source

    @property
    def rates(self) -> tuple[float, float, float]:
        return self.base_rate, self.hit_rate, self.false_alarm_rate


TAXI = Problem("Taxi", 0.15, 0.80, 0.20, (0.80, 0.80), KAHNEMAN_TVERSKY_1972)
MAMMOGRAM = Problem("Mammogram", 0.01, 0.80, 0.096, (0.70, 0.80), EDDY_1982)

# EDDY_1982: physicians who gave the usual answer, and all those asked.
PHYSICIANS = (95, 100)

# MCDOWELL_JACOBS_2017: the share who reach Bayes' answer.
SOLVED_WITH_PROBABILITIES = 0.04
SOLVED_WITH_FREQUENCIES = 0.24
