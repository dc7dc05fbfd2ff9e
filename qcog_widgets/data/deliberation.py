"""What studies of choice and confidence report. The course has none of their trials."""

from dataclasses import dataclass

from qcog_widgets.data import Source, Status

KVAM_2015 = Source(
    "Kvam, Pleskac, Yu & Busemeyer (2015)",
    Status.SECONDARY,
    "The means and counts of people are from third parties' summaries of the paper.",
)
BUSEMEYER_KVAM_PLESKAC_2019 = Source(
    "Busemeyer, Kvam & Pleskac (2019)",
    Status.SECONDARY,
    "From the preprint's abstract: the results needed features of both walks. No rates.",
)
KVAM_2021 = Source(
    "Kvam, Busemeyer & Pleskac (2021)",
    Status.SECONDARY,
    "From the abstract and introduction: mean preference oscillated, and an early choice changed "
    "the oscillation. The task and the equation are as Busemeyer, Zhang, Balakrishnan and Wang "
    "(2020) give them. No rates.",
)


@dataclass(frozen=True)
class ChoiceStudy:
    """Mean confidence in the favoured side, from 50 to 100, and counts of people.

    `affected` people have an effect whose 95% credible interval excludes zero.
    """

    people: int
    with_choice: float
    without_choice: float
    affected: int
    favour_quantum: int
    source: Source


CHOICE_2015 = ChoiceStudy(9, 83.96, 85.15, 6, 7, KVAM_2015)
