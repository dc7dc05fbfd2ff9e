"""The whole analysis, which the page, the command and Python callers share."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.data.question_order import CLINTON_GORE_WHOLE_POLL, ROSE_JACKSON
from qcog_widgets.explorers.your_data import order_scene
from qcog_widgets.family import Family
from qcog_widgets.models import question_order as models
from qcog_widgets.models.own_data import (
    OrderTests,
    detectable,
    order_tests,
    people_needed,
    power_for,
)
from qcog_widgets.scene import Scene
from qcog_widgets.scoring import Fit
from qcog_widgets.survey import downloads, report
from qcog_widgets.survey.answers import Counts, Cut, code_answers
from qcog_widgets.survey.designs import read_responses
from qcog_widgets.survey.files import File, content
from qcog_widgets.survey.labels import printable
from qcog_widgets.survey.plan import Plan, SurveyError


@dataclass(frozen=True)
class Rows:
    """What became of every row that is not empty. `places` has each reason's (file, row) pairs."""

    total: int
    kept: int
    dropped: dict[str, int]
    places: dict[str, list[tuple[int, int]]] = field(repr=False)


@dataclass(frozen=True)
class Origin:
    """How the counts came from a file. It holds nothing of any one person's answers."""

    plan: Plan
    design: str
    reading: str
    coding: str
    rows: Rows
    cuts: tuple[Cut, ...]


@dataclass(frozen=True, repr=False)
class Analysis:
    """The results, and every form in which they can be taken away."""

    _cells: tuple[int, ...]
    names: tuple[str, str]
    tests: OrderTests
    origin: Origin | None = None

    @property
    def counts(self) -> Counts:
        """[A first, B first], each [answer to A][answer to B] with yes first."""
        return np.reshape(self._cells, (2, 2, 2)).tolist()

    @cached_property
    def fits(self) -> tuple[Fit, ...]:
        """Two classical models, then four quantum. No p-value where a count under 5 is expected."""
        # scipy is slow to load, and a refusal should not wait for it.
        from qcog_widgets.fitting import fit_counts

        def fit(family: Family, note: str = "") -> Fit:
            # Only the 4-D model has many valleys, and the command has to answer promptly.
            best = fit_counts(family, self.counts, starts=12 if family is models.REAL_4D else 4)
            sound = (best.predicted.T * self.tests.people).min() >= 5
            return replace(best, name=family.name + note, p_value=best.p_value if sound else None)

        plain = models.NO_ORDER_EFFECT, models.CLASSICAL_REPEAT
        spaces = (
            fit(models.three_dimensional_family(x), f" (third axis {x})") for x in models.AXES
        )
        space = min(spaces, key=lambda space: round(space.g_squared or 0, 6))
        planes = models.REAL_PLANE, models.COMPLEX_PLANE
        return *map(fit, plain + planes), space, fit(models.REAL_4D)

    def powers(self) -> dict[str, dict[str, Any]]:
        """Power against published effects. Power against the observed one only restates p."""
        people, (first, second) = self.tests.people, CLINTON_GORE_WHOLE_POLL[:2]
        effects = {
            "qq": (models.qq_test(*ROSE_JACKSON.counts).q, self.tests.qq_base_rate),
            "order_effect": (second - first, (first + second) / 2),
        }
        return {
            name: {"detectable": detectable(rate, people), "published_gap": gap}
            | {"power": power_for(gap, rate, people), "needed_per_order": people_needed(gap, rate)}
            for name, (gap, rate) in effects.items()
        }

    def __repr__(self) -> str:
        return report.as_text(report.sections(self))

    def to_dict(self) -> dict[str, Any]:
        """Everything, in the form that `--json` prints."""
        return report.as_dict(self)

    def methods(self) -> str:
        """A paragraph for a paper's methods section."""
        return downloads.methods(self)

    def script(self) -> str:
        """Python that repeats this analysis."""
        return downloads.script(self)

    def scene(self) -> Scene:
        return order_scene(self.counts[0], self.counts[1], self.names)

    def figure(self) -> Any:
        """A matplotlib figure."""
        return self.scene().figure()

    def files(self) -> dict[str, bytes]:
        """Every download, by file name."""
        return {name: make() for name, make in downloads.offered(self).items()}


def analyse(file: File, b_first_file: File | None = None, **options: Any) -> Analysis:
    """Analyse a CSV, TSV or xlsx file, given as a path or as its bytes.

    The options are the fields of `Plan`. With `b_first_file`, `file` holds the A-first group.
    Anything that cannot be read without guessing raises a `SurveyError`.
    """
    plan = Plan(**options)
    second = None if b_first_file is None else content(b_first_file)
    responses = read_responses(content(file), second, plan)
    counts, coding, cuts = code_answers(responses, plan)
    places: dict[str, list[tuple[int, int]]] = {}
    for group in sorted(responses.groups, key=lambda group: group.dropped):
        if group.dropped and group.rows:
            places.setdefault(group.dropped, []).extend((group.file, row) for row in group.rows)
    places = {reason: sorted(rows) for reason, rows in places.items()}
    dropped = {reason: len(rows) for reason, rows in places.items()}
    total = sum(len(group.rows) for group in responses.groups)
    rows = Rows(total, total - sum(dropped.values()), dropped, places)
    origin = Origin(plan, responses.design, responses.reading, coding, rows, cuts)
    a_name, b_name = plan.a_name or responses.names[0], plan.b_name or responses.names[1]
    return replace(analyse_counts(*counts, a_name=a_name, b_name=b_name), origin=origin)


def analyse_counts(
    a_first: ArrayLike, b_first: ArrayLike, *, a_name: str = "A", b_name: str = "B"
) -> Analysis:
    """Analyse two tables of counts. Both are [answer to A][answer to B], yes first."""
    try:
        tests = order_tests(a_first, b_first)
    except (TypeError, ValueError) as error:
        raise SurveyError(str(error)) from None
    cells = models.count_tables(a_first, b_first).astype(int).ravel().tolist()
    names = (printable(str(a_name or "")) or "A", printable(str(b_name or "")) or "B")
    return Analysis(tuple(cells), names, tests)
