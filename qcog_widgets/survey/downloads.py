"""What a researcher takes away: counts, figure, methods paragraph and script."""

import io
from collections.abc import Callable
from importlib.metadata import version
from itertools import product

from qcog_widgets.explorers.your_data import qq_verdict
from qcog_widgets.models.goodness import p_text
from qcog_widgets.proportions import SMALL_CELL, Contrast
from qcog_widgets.spreadsheet import as_csv
from qcog_widgets.survey.results import Results

_SCRIPT = '''\
"""Repeats a question-order analysis made with qcog-widgets {version}.

Run it as: python repeat_analysis.py{usage}
"""
{imports}
from qcog_widgets import survey

# Both tables are [answer to A][answer to B], yes first.
A_FIRST = {counts[0]}
B_FIRST = {counts[1]}
NAMES = dict(a_name={names[0]!a}, b_name={names[1]!a})
{analysis}
print(analysis)
analysis.figure().savefig("question-order.pdf")
'''


def offered(analysis: Results) -> dict[str, Callable[[], bytes]]:
    """Each download's file name, and the function that makes it."""

    def picture(kind: str) -> bytes:
        analysis.scene().figure().savefig(buffer := io.BytesIO(), format=kind, dpi=200)
        return buffer.getvalue()

    files: dict[str, Callable[[], bytes]] = {
        "counts.csv": lambda: _counts_csv(analysis),
        "figure.svg": lambda: analysis.scene().svg().encode(),
        "figure.png": lambda: picture("png"),
        "figure.pdf": lambda: picture("pdf"),
        "methods.txt": lambda: f"{methods(analysis)}\n".encode(),
        "repeat_analysis.py": lambda: script(analysis).encode(),
    }
    if places := analysis.origin and analysis.origin.rows.places:
        rows = sorted((*place, reason) for reason in places for place in places[reason])
        files["dropped_rows.csv"] = lambda: as_csv([("file", "row", "reason"), *rows])
    return files


def _counts_csv(analysis: Results) -> bytes:
    cells = product(("A first", "B first"), ("yes", "no"), ("yes", "no"))
    counts = (n for table in analysis.counts for line in table for n in line)
    rows = ([*cell, n] for cell, n in zip(cells, counts, strict=True))
    return as_csv([["order", *_titles(analysis, "{}: {}"), "count"], *rows])


def methods(analysis: Results) -> str:
    tests, origin = analysis.tests, analysis.origin
    a, b = _titles(analysis, '{} ("{}")')
    sentences = [f"Respondents answered questions {a} and {b} in one of two orders."]
    if origin:
        rows = origin.rows
        reasons = "; ".join(f"{reason}, {n:,}" for reason, n in rows.dropped.items())
        lost = rows.total - rows.kept
        excluded = f"{lost:,} {'was' if lost == 1 else 'were'} excluded ({reasons})"
        excluded = excluded if reasons else "none was excluded"
        sentences += [f"Of {rows.total:,} rows in the data, {excluded}.", origin.coding]
    sentences += [
        f"The analysis included {tests.people[0]:,} people who had A first and "
        f"{tests.people[1]:,} who had B first.",
        "Shares were compared between orders by two-sided pooled two-proportion z tests, or by "
        f"Fisher's exact test where an expected count was under {SMALL_CELL}, with Newcombe's 95% "
        "intervals; only the two reciprocity comparisons were corrected for multiple testing "
        "(Bonferroni).",
        f"Being asked second changed the share of yes by {_effect(tests.a)} for A, and by "
        f"{_effect(tests.b)} for B.",
        "The QQ equality (Wang & Busemeyer, 2013) was tested through q, the share giving two "
        "different answers with A first minus that with B first.",
        qq_verdict(tests.qq),
    ]
    if origin and origin.cuts:
        rejected = sum(cut.qq.rejects for cut in origin.cuts)
        sentences.append(f"It was rejected at {rejected} of {len(origin.cuts)} cuts of the scale.")
    if tests.reciprocity_p is not None:
        sentences.append(f"The test of reciprocity gave {p_text(tests.reciprocity_p, 3)}.")
    sentences.append(
        "Two classical and four quantum models were fitted to the eight counts by maximum "
        "likelihood from seeded starting points and compared by AIC, using qcog-widgets "
        f"{version('qcog-widgets')}."
    )
    return " ".join(sentences)


def script(analysis: Results) -> str:
    """Labels enter only as Python literals, never in a comment or as code."""
    usage, body = "", "analysis = survey.analyse_counts(A_FIRST, B_FIRST, **NAMES)"
    if origin := analysis.origin:
        files = "A_FIRST_FILE B_FIRST_FILE" if origin.design == "two files" else "FILE"
        usage = f" [{files}]\nWithout the data it starts from the counts below."
        options = {name: x for name, x in origin.plan.given().items() if "_name" not in name}
        read = "analysis = survey.analyse(*sys.argv[1:], **OPTIONS, **NAMES)"
        body = f"OPTIONS = {options!a}\n\nif sys.argv[1:]:\n    {read}\nelse:\n    {body}"
    parts = {"usage": usage, "imports": "\nimport sys\n" * bool(origin), "analysis": body}
    return _SCRIPT.format(
        version=version("qcog-widgets"), counts=analysis.counts, names=analysis.names, **parts
    )


def _effect(test: Contrast) -> str:
    interval = f"95% interval {test.low:+z.3f} to {test.high:+z.3f}"
    return f"{test.value:+z.3f} ({interval}, {p_text(test.p_value, 3)})"


def _titles(analysis: Results, form: str) -> list[str]:
    return [q if x == q else form.format(q, x) for q, x in zip("AB", analysis.names, strict=True)]
