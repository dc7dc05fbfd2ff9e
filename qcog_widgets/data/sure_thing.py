"""Published tests of the sure-thing principle and of the law of total probability."""

from dataclasses import dataclass

from qcog_widgets.checks import check_probability
from qcog_widgets.data import Source, Status

SHAFIR_TVERSKY_1992 = Source(
    "Shafir & Tversky (1992)", Status.PRIMARY, "80 people played 444 games in each condition."
)
CROSON_1999 = Source("Croson (1999)", Status.SECONDARY, "The copy gives no sample size.")
LI_TAPLIN_2002 = Source(
    "Li & Taplin (2002)",
    Status.SECONDARY,
    "Another copy gives 82%, 77% and 72% as the mean of seven games.",
)
BUSEMEYER_MATTHEW_WANG_2006 = Source(
    "Busemeyer, Matthew & Wang (2006)",
    Status.PRIMARY,
    "Computed from the public trials: 88 people played 6 games in each condition.",
)
POTHOS_BUSEMEYER_2009 = Source(
    "Pothos & Busemeyer (2009)", Status.SECONDARY, "Their mean of four prisoner's dilemma studies."
)
TVERSKY_SHAFIR_1992 = Source(
    "Tversky & Shafir (1992)",
    Status.SECONDARY,
    "Counts as tabulated by Ziano et al. (2021). Another copy gives 69%, 58% and 37%.",
)
KUHBERGER_2001 = Source(
    "Kühberger, Komunska & Perner (2001)",
    Status.SECONDARY,
    "The mean of four experiments, whose rates Ziano et al. (2021) list one by one.",
)
LAMBDIN_BURDSAL_2007 = Source(
    "Lambdin & Burdsal (2007)",
    Status.SECONDARY,
    "Ziano et al. (2021) give 64%, 47% and 38% of 55 people.",
)
ZIANO_2021 = Source(
    "Ziano et al. (2021)", Status.PRIMARY, "A preregistered replication, in two designs."
)
WANG_BUSEMEYER_2016 = Source(
    "Wang & Busemeyer (2016), Table 1",
    Status.PRIMARY,
    "Means over people. The 2009 rows are from Busemeyer, Wang & Lambert-Mogiliansky (2009).",
)


@dataclass(frozen=True)
class Task:
    """What a study calls its answer and its three conditions."""

    answer: str
    conditions: tuple[str, str, str]


DILEMMA = Task("defect", ("Other defected", "Other cooperated", "Not told"))
GAMBLE = Task("gamble again", ("Won", "Lost", "Not told"))
FACES = Task("attack", ("Judged good", "Judged bad", "Not judged"))
HOLIDAY = Task("pay to wait", ("Passed", "Failed", "Not told"))


@dataclass(frozen=True)
class Study:
    """Shares giving the answer in the two known conditions, then in the unknown one.

    `people` is the number in each condition. `weight` is the measured chance of the first
    known condition, where the study has one.
    """

    name: str
    task: Task
    rates: tuple[float, float, float]
    people: tuple[int, int, int] | None
    source: Source
    weight: float | None = None

    def __post_init__(self) -> None:
        check_probability(rates=self.rates)


def _each(people: int) -> tuple[int, int, int]:
    return people, people, people


SHAFIR_TVERSKY = Study(
    "Shafir & Tversky", DILEMMA, (430 / 444, 371 / 444, 280 / 444), _each(80), SHAFIR_TVERSKY_1992
)
CROSON = Study("Croson", DILEMMA, (0.67, 0.32, 0.30), None, CROSON_1999)
LI_TAPLIN = Study("Li & Taplin", DILEMMA, (0.83, 0.66, 0.60), _each(30), LI_TAPLIN_2002)
BUSEMEYER = Study(
    "Busemeyer et al.",
    DILEMMA,
    (483 / 528, 444 / 528, 348 / 528),
    _each(88),
    BUSEMEYER_MATTHEW_WANG_2006,
)
DILEMMA_MEAN = Study(
    "Mean of four dilemmas", DILEMMA, (0.84, 0.66, 0.55), None, POTHOS_BUSEMEYER_2009
)
DILEMMAS = (SHAFIR_TVERSKY, CROSON, LI_TAPLIN, BUSEMEYER, DILEMMA_MEAN)

# The gamble: even chances of winning $200 or losing $100.
TVERSKY_SHAFIR = Study(
    "Tversky & Shafir", GAMBLE, (68 / 98, 58 / 98, 35 / 98), _each(98), TVERSKY_SHAFIR_1992
)
KUHBERGER = Study("Kühberger et al.", GAMBLE, (0.72, 0.47, 0.48), _each(135), KUHBERGER_2001)
LAMBDIN = Study("Lambdin & Burdsal", GAMBLE, (0.63, 0.45, 0.41), _each(57), LAMBDIN_BURDSAL_2007)
ZIANO_GROUPS = Study(
    "Ziano et al., three groups",
    GAMBLE,
    (46 / 148, 56 / 148, 65 / 149),
    (148, 148, 149),
    ZIANO_2021,
)
ZIANO_REPEATED = Study(
    "Ziano et al., one group", GAMBLE, (164 / 445, 187 / 445, 165 / 445), _each(445), ZIANO_2021
)
GAMBLES = (TVERSKY_SHAFIR, KUHBERGER, LAMBDIN, ZIANO_GROUPS, ZIANO_REPEATED)

# Paying $5 to put off buying a holiday, with an exam passed, failed or not yet marked.
HOLIDAY_GROUPS = Study(
    "Holiday, three groups", HOLIDAY, (52 / 148, 22 / 144, 99 / 153), (148, 144, 153), ZIANO_2021
)
HOLIDAY_REPEATED = Study(
    "Holiday, one group", HOLIDAY, (92 / 445, 71 / 445, 178 / 445), _each(445), ZIANO_2021
)
HOLIDAYS = (HOLIDAY_GROUPS, HOLIDAY_REPEATED)

CATEGORISATIONS = (
    Study("2009, bad faces", FACES, (0.43, 0.64, 0.69), _each(26), WANG_BUSEMEYER_2016, 0.19),
    Study("2009, good faces", FACES, (0.36, 0.53, 0.39), _each(26), WANG_BUSEMEYER_2016, 0.83),
    Study("2016, bad faces", FACES, (0.41, 0.58, 0.59), _each(126), WANG_BUSEMEYER_2016, 0.21),
    Study("2016, good faces", FACES, (0.39, 0.52, 0.42), _each(138), WANG_BUSEMEYER_2016, 0.78),
)

# Each data set once, so without the mean of the dilemmas.
STUDIES = (*DILEMMAS[:-1], *GAMBLES, *HOLIDAYS, *CATEGORISATIONS)
