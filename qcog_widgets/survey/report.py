"""The results in words and tables, for the terminal and the page, and as plain data."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from qcog_widgets.models.own_data import ALPHA, Contrast, p_cell, p_text, qq_verdict
from qcog_widgets.survey.answers import Cut
from qcog_widgets.survey.fits import Power, powers

if TYPE_CHECKING:
    from qcog_widgets.survey.analysis import Analysis


@dataclass(frozen=True)
class Section:
    """Plain text only. A table's first row holds its headings, and it comes before the notes."""

    title: str
    table: Sequence[Sequence[str]]
    notes: Sequence[str]


def sections(analysis: "Analysis") -> list[Section]:
    parts = [_counts(analysis), _order_effects(analysis), _qq(analysis)]
    if analysis.origin:
        parts.insert(0, _rows(analysis))
        if analysis.origin.cuts:
            parts.append(cuts_section(analysis.origin.cuts))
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


def as_dict(analysis: "Analysis") -> dict[str, Any]:
    tests, origin = analysis.tests, analysis.origin

    def plain(test: Contrast | None, name: str = "difference") -> dict[str, Any] | None:
        if test is None:
            return None
        return {
            name: test.value,
            **{key: getattr(test, key) for key in ("low", "high", "z", "p_value")},
            "method": _method(test),
            "shares": [asdict(test.first), asdict(test.second)],
        }

    return {
        "questions": dict(zip("ab", analysis.names, strict=True)),
        "counts": dict(zip(("a_first", "b_first"), analysis.counts, strict=True)),
        "people": dict(zip(("a_first", "b_first"), tests.people, strict=True)),
        "tests": {
            "qq": plain(tests.qq, "q"),
            "order_effect_a": plain(tests.a),
            "order_effect_b": plain(tests.b),
            "reciprocity": {
                "yes": plain(tests.reciprocity_yes),
                "no": plain(tests.reciprocity_no),
                "p_value": tests.reciprocity_p,
            },
        },
        "verdict": qq_verdict(tests),
        "power": {name: asdict(power) for name, power in powers(tests).items()},
        # JSON has no infinity, which is the score of a model that forbids an observed answer.
        "fits": [
            {name: None if value == math.inf else value for name, value in asdict(fit).items()}
            for fit in analysis.fits
        ],
        "rows": origin
        and {
            "total": origin.rows.total,
            "kept": origin.rows.kept,
            "dropped": origin.rows.total - origin.rows.kept,
            "dropped_by_reason": origin.rows.dropped,
        },
        "design": origin and origin.design,
        "reading": origin and f"{origin.reading} {origin.coding}",
        "cuts": [
            {"yes_from": cut.rating, "qq": plain(cut.qq, "q")}
            for cut in (origin.cuts if origin else ())
        ],
    }


def cuts_section(cuts: Sequence[Cut]) -> Section:
    table = [["Yes from", "q", "95% interval", "z", "p", "QQ equality"]]
    for cut in cuts:
        verdict = "rejected" if cut.qq.rejects else "not rejected"
        table.append([cut.rating, *_statistics(cut.qq), verdict])
    rejected = sum(cut.qq.rejects for cut in cuts)
    if 0 < rejected < len(cuts):
        note = (
            f"The verdict depends on the cut: {rejected} of {len(cuts)} cuts reject the equality."
        )
    else:
        note = "Every cut rejects the equality." if rejected else "No cut rejects the equality."
    advice = "Choose a cut for what it means, never for its result, and report this whole table."
    notes = [f"{note} {advice}", *_exact_note([cut.qq for cut in cuts])]
    return Section("The QQ test at each cut", table, notes)


def _rows(analysis: "Analysis") -> Section:
    assert analysis.origin
    rows = analysis.origin.rows
    table = [["Outcome", "Rows"], ["Kept", f"{rows.kept:,}"]]
    table += [[f"Dropped: {reason}", f"{n:,}"] for reason, n in rows.dropped.items()]
    table.append(["All rows", f"{rows.total:,}"])
    return Section(
        "How the file was read", table, [analysis.origin.reading, analysis.origin.coding]
    )


def _counts(analysis: "Analysis") -> Section:
    table = [["Order", "A yes, B yes", "A yes, B no", "A no, B yes", "A no, B no", "People"]]
    for order, (yes, no) in zip(("A first", "B first"), analysis.counts, strict=True):
        table.append([order, *(f"{n:,}" for n in (*yes, *no, sum(yes + no)))])
    names = [f"{q}: {name}" for q, name in zip("AB", analysis.names, strict=True) if name != q]
    return Section("Counts", table, names)


def _order_effects(analysis: "Analysis") -> Section:
    effects = {"A": analysis.tests.a, "B": analysis.tests.b}
    table = [["Yes to", "Asked first", "Asked second", "Change", "95% interval", "z", "p"]]
    for name, test in effects.items():
        table.append(
            [name, f"{test.second.value:.1%}", f"{test.first.value:.1%}", *_statistics(test)]
        )
    if moved := [name for name, test in effects.items() if test.rejects]:
        note = f"An order effect is detected for {' and for '.join(moved)}."
    else:
        note = (
            "No order effect is detected in either share; the intervals show how large one could "
            "still be. Without an order effect the QQ equality is no test of quantum models, "
            "because a single joint table obeys it too."
        )
    return Section("Order effects", table, [note, *_exact_note([*effects.values()])])


def _qq(analysis: "Analysis") -> Section:
    qq = analysis.tests.qq
    table = [
        ["Share", "A first", "B first", "q", "95% interval", "z", "p"],
        ["Two different answers", *_shares(qq), *_statistics(qq)],
    ]
    return Section("The QQ equality", table, [qq_verdict(analysis.tests), *_exact_note([qq])])


def _reciprocity(analysis: "Analysis") -> Section:
    tests = analysis.tests
    made = {"Yes after a yes": tests.reciprocity_yes, "No after a no": tests.reciprocity_no}
    table = [["Second answer", "A first", "B first", "Difference", "95% interval", "z", "p"]]
    for name, test in made.items():
        table.append([name, *([*_shares(test), *_statistics(test)] if test else ["n/a"] * 6)])
    if (p_value := tests.reciprocity_p) is None:
        note = "Reciprocity cannot be tested: the two groups share no opening answer."
    elif p_value < ALPHA:
        note = (
            f"Reciprocity is rejected ({p_text(p_value)}, Bonferroni-corrected). That counts "
            "against models in which every answer is a single ray, not against larger ones."
        )
    else:
        note = (
            f"Reciprocity is not rejected ({p_text(p_value)}, Bonferroni-corrected). That does "
            "not show that it holds."
        )
    return Section("Reciprocity", table, [note, *_exact_note([t for t in made.values() if t])])


def _power(analysis: "Analysis") -> Section:
    def row(name: str, power: Power) -> list[str]:
        least = "none" if power.detectable is None else f"{power.detectable:.3f}"
        chance = ">99%" if power.power > 0.99 else f"{power.power:.0%}"
        return [name, least, f"{power.published_gap:.3f}", chance, f"{power.needed_per_order:,}"]

    found = powers(analysis.tests)
    table = [
        ["Test", "Detectable", "Published effect", "Power for it", "People per order for 80%"],
        row("QQ equality", found["qq"]),
        row("Order effect", found["order_effect"]),
    ]
    note = (
        '"Detectable" is the smallest true difference that groups of these sizes find 80% of the '
        "time. The published effects are the QQ difference in the Rose/Jackson poll, at your share "
        "of differing answers, and Clinton's rise from 50% to 57%. The figures use the normal "
        "approximation, which flatters small groups."
    )
    return Section("Power", table, [note])


def _fits(analysis: "Analysis") -> Section:
    fits = analysis.fits
    table = [["Model", "Kind", "Parameters", "G²", "df", "p", "AIC", "BIC"]]
    for fit in fits:
        p_value = "n/a" if fit.p_value is None else p_cell(fit.p_value)
        scores = f"{fit.g_squared:.2f}", str(fit.degrees_of_freedom), p_value
        table.append(
            [
                fit.name,
                fit.kind,
                str(len(fit.parameters)),
                *scores,
                f"{fit.aic:.1f}",
                f"{fit.bic:.1f}",
            ]
        )
    best, *rest = sorted(fits, key=lambda fit: round(fit.aic, 6))
    note = f"Lowest AIC: {best.name}."
    if close := [fit.name for fit in rest if fit.aic - best.aic < 2]:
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
    interval = f"{test.low:+.3f} to {test.high:+.3f}"
    return [
        f"{test.value:+.3f}",
        interval,
        f"{test.z:+.2f}",
        p_cell(test.p_value) + "*" * test.exact,
    ]


def _method(test: Contrast) -> str:
    return "Fisher's exact test" if test.exact else "pooled two-proportion z test"


def _exact_note(tests: Sequence[Contrast]) -> list[str]:
    note = (
        "* Small cells: p is from Fisher's exact test, not from z. It is the more cautious, so it "
        "can exceed 0.05 when the interval just misses zero."
    )
    return [note] * any(test.exact for test in tests)
