"""The whole analysis, which the page, the command and Python callers share."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from qcog_widgets.models import question_order as models
from qcog_widgets.models.own_data import (
    order_tests,
)
from qcog_widgets.survey import downloads, report
from qcog_widgets.survey.answers import code_answers
from qcog_widgets.survey.designs import read_responses
from qcog_widgets.survey.files import File, content
from qcog_widgets.survey.labels import printable
from qcog_widgets.survey.plan import Plan, SurveyError
from qcog_widgets.survey.results import Origin, Results, Rows


class Analysis(Results):
    """The results, and every form in which they can be taken away."""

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
