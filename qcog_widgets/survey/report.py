"""The results in words and tables, for the terminal and the page, and as plain data."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from qcog_widgets.explorers.your_data import qq_verdict
from qcog_widgets.models.goodness import p_cell, p_text
from qcog_widgets.proportions import ALPHA, Contrast
from qcog_widgets.survey.answers import Cut
from qcog_widgets.survey.results import Origin, Results

_KINDS = ("classical",) * 2 + ("quantum",) * 4


@dataclass(frozen=True)
class Section:
    """Plain text only. A table's first row holds its headings, and it comes before the notes."""

    title: str
    table: Sequence[Sequence[str]]
    notes: Sequence[str]


def sections(analysis: Results) -> list[Section]:
    parts = [_counts(analysis), _order_effects(analysis), _qq(analysis)]
    if origin := analysis.origin:
        parts = [_rows(origin), *parts, *([cuts_section(origin.cuts)] if origin.cuts else [])]
    return [*parts, _reciprocity(analysis), _power(analysis), _fits(analysis)]


def as_text(parts: Sequence[Section]) -> str:
    lines = []
    for section in parts:
        lines += [section.title, "-" * len(section.title)]
        widths = [max(map(len, column)) for column in zip(*section.table, strict=True)]
        for first, *rest in section.table:
            cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True)]
            lines.append("  ".join([first.ljust(widths[0]), *cells]))
        lines += [*(textwrap.fill(note, 96) for note in section.notes), ""]
    return "\n".join(lines).rstrip()


def as_dict(analysis: Results) -> dict[str, Any]:
    tests, origin = analysis.tests, analysis.origin

    def plain(test: Contrast | None, name: str = "difference") -> dict[str, Any] | None:
        if test is None:
            return None
        return {
            name: test.value,
            **{key: getattr(test, key) for key in ("low", "high", "z", "p_value")},
            "method": "Fisher's exact test" if test.exact else "pooled two-proportion z test",
            "shares": [asdict(test.first), asdict(test.second)],
        }

    effects = {"order_effect_a": plain(tests.a), "order_effect_b": plain(tests.b)}
    pairs = {"yes": plain(tests.reciprocity_yes), "no": plain(tests.reciprocity_no)}
    reciprocity = pairs | {"p_value": tests.reciprocity_p}
    rows = origin and {"total": origin.rows.total, "kept": origin.rows.kept}
    reasons = dict(origin.rows.dropped if origin else {})
    scores = "g_squared", "degrees_of_freedom", "p_value", "aic", "bic"
    return {
        "questions": dict(zip("ab", analysis.names, strict=True)),
        "counts": dict(zip(("a_first", "b_first"), analysis.counts, strict=True)),
        "people": dict(zip(("a_first", "b_first"), tests.people, strict=True)),
        "tests": {"qq": plain(tests.qq, "q"), **effects, "reciprocity": reciprocity},
        "verdict": qq_verdict(tests.qq),
        "power": analysis.powers(),
        # JSON has no infinity, which is the score of a model that forbids an observed answer.
        "fits": [
            {"name": fit.name, "kind": kind, "parameters": dict(fit.parameters)}
            | {name: None if (x := getattr(fit, name)) == math.inf else x for name in scores}
            for fit, kind in zip(analysis.fits, _KINDS, strict=True)
        ],
        "rows": rows and rows | {"dropped": sum(reasons.values()), "dropped_by_reason": reasons},
        "design": origin and origin.design,
        "reading": origin and f"{origin.reading} {origin.coding}",
        "cuts": [{"yes_from": x.rating, "qq": plain(x.qq, "q")} for x in origin.cuts]
        if origin
        else [],
    }


def cuts_section(cuts: Sequence[Cut]) -> Section:
    table = [["Yes from", "q", "95% interval", "z", "p", "QQ equality"]]
    for cut in cuts:
        verdict = "rejected" if cut.qq.rejects else "not rejected"
        table.append([cut.rating, *_statistics(cut.qq), verdict])
    rejected = sum(cut.qq.rejects for cut in cuts)
    note = "Every cut rejects the equality." if rejected else "No cut rejects the equality."
    if 0 < rejected < len(cuts):
        note = f"The verdict depends on the cut: {rejected} of {len(cuts)} reject the equality."
    advice = "Choose a cut for what it means, never for its result, and report this whole table."
    return _tests("The QQ test at each cut", table, f"{note} {advice}")


def _rows(origin: Origin) -> Section:
    rows = origin.rows
    table = [["Outcome", "Rows"], ["Kept", f"{rows.kept:,}"]]
    table += [[f"Dropped: {reason}", f"{n:,}"] for reason, n in rows.dropped.items()]
    table.append(["All rows", f"{rows.total:,}"])
    return Section("How the file was read", table, [origin.reading, origin.coding])


def _counts(analysis: Results) -> Section:
    table = [["Order", "A yes, B yes", "A yes, B no", "A no, B yes", "A no, B no", "People"]]
    for order, (yes, no) in zip(("A first", "B first"), analysis.counts, strict=True):
        table.append([order, *(f"{n:,}" for n in (*yes, *no, sum(yes + no)))])
    names = [f"{q}: {name}" for q, name in zip("AB", analysis.names, strict=True) if name != q]
    return Section("Counts", table, names)


def _order_effects(analysis: Results) -> Section:
    effects = {"A": analysis.tests.a, "B": analysis.tests.b}
    table = [["Yes to", "Asked first", "Asked second", "Change", "95% interval", "z", "p"]]
    for name, test in effects.items():
        table.append([name, *_shares(test)[::-1], *_statistics(test)])
    if moved := [name for name, test in effects.items() if test.rejects]:
        note = f"An order effect is detected for {' and for '.join(moved)}."
    else:
        note = (
            "No order effect is detected in either share; the intervals show how large one could "
            "still be. Without an order effect the QQ equality is no test of quantum models, "
            "because a single joint table obeys it too."
        )
    return _tests("Order effects", table, note)


def _qq(analysis: Results) -> Section:
    qq = analysis.tests.qq
    table = [["Share", "A first", "B first", "q", "95% interval", "z", "p"]]
    table.append(["Two different answers", *_shares(qq), *_statistics(qq)])
    return _tests("The QQ equality", table, qq_verdict(qq))


def _reciprocity(analysis: Results) -> Section:
    tests = analysis.tests
    made = {"Yes after a yes": tests.reciprocity_yes, "No after a no": tests.reciprocity_no}
    table = [["Second answer", "A first", "B first", "Difference", "95% interval", "z", "p"]]
    for name, test in made.items():
        table.append([name, *([*_shares(test), *_statistics(test)] if test else ["n/a"] * 6)])
    note = "Reciprocity cannot be tested: the two groups share no opening answer."
    if (p_value := tests.reciprocity_p) is not None:
        result = f"rejected ({p_text(p_value, 3)}, Bonferroni-corrected)"
        note = f"Reciprocity is not {result}. That does not show that it holds."
        if p_value < ALPHA:
            rays = "models in which every answer is a single ray"
            note = f"Reciprocity is {result}. That counts against {rays}, not against larger ones."
    return _tests("Reciprocity", table, note)


def _power(analysis: Results) -> Section:
    table = [["Test", "Detectable", "Published effect", "Power for it", "People per order for 80%"]]
    for name, found in zip(
        ("QQ equality", "Order effect"), analysis.powers().values(), strict=True
    ):
        least, gap, power, needed = found.values()
        chance = ">99%" if power > 0.99 else f"{power:.0%}"
        table.append(
            [name, f"{least:.3f}" if least else "none", f"{gap:.3f}", chance, f"{needed:,}"]
        )
    note = (
        '"Detectable" is the smallest true difference that groups of these sizes find 80% of the '
        "time. The published effects are the QQ difference in the Rose/Jackson poll, at your share "
        "of differing answers, and Clinton's rise from 50% to 57%. The figures use the normal "
        "approximation, which flatters small groups."
    )
    return Section("Power", table, [note])


def _fits(analysis: Results) -> Section:
    fits = analysis.fits
    table = [["Model", "Kind", "Parameters", "G²", "df", "p", "AIC", "BIC"]]
    for fit, kind in zip(fits, _KINDS, strict=True):
        p_value = "n/a" if fit.p_value is None else p_cell(fit.p_value, 3)
        test = f"{fit.g_squared:.2f}", str(fit.degrees_of_freedom), p_value
        scores = f"{fit.aic:.1f}", f"{fit.bic:.1f}"
        table.append([fit.name, kind, str(fit.parameter_count), *test, *scores])
    best, *rest = sorted(fits, key=lambda fit: round(fit.aic or 0, 6))
    note = f"Lowest AIC: {best.name}."
    if close := [fit.name for fit in rest if (fit.aic or 0) - (best.aic or 0) < 2]:
        note += f" Within 2 of it, and so too close to call: {', '.join(close)}."
    if best.p_value is not None and best.p_value < ALPHA:
        note += " Even this model is rejected by its G²."
    notes = [
        f"{note} A low AIC ranks these six models; it does not show that any is true. The 3-D "
        "model is the best of four choices of third axis, a freedom that its AIC does not count."
    ]
    if any(fit.p_value is None for fit in fits):
        notes.append("n/a: a count expected by that model is under 5, too few for a p-value.")
    return Section("Models compared", table, notes)


def _shares(test: Contrast) -> list[str]:
    return [f"{test.first.value:.1%}", f"{test.second.value:.1%}"]


def _statistics(test: Contrast) -> list[str]:
    value, low, high = (f"{x:+z.3f}" for x in (test.value, test.low, test.high))
    p_value = p_cell(test.p_value, 3) + "*" * test.exact
    return [value, f"{low} to {high}", f"{test.z:+z.2f}", p_value]


def _tests(title: str, table: list[list[str]], note: str) -> Section:
    starred = any(cell.endswith("*") for row in table for cell in row[1:])
    footnote = "* Small cells: p is from Fisher's exact test, not from z."
    return Section(title, table, [note, footnote] if starred else [note])
