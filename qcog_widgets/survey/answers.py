"""From answers as people gave them to yes, no, or a reason to drop the row."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from qcog_widgets.models.goodness import p_text
from qcog_widgets.models.question_order import qq_contrast
from qcog_widgets.proportions import Contrast
from qcog_widgets.survey.designs import Responses, check_orders
from qcog_widgets.survey.labels import (
    OPPOSITES,
    Values,
    has_digit,
    is_no_answer,
    key,
    number,
    quoted,
    rank,
    scales,
)
from qcog_widgets.survey.plan import Plan, SurveyError
from qcog_widgets.survey.strays import are_two_scales, find_strays

YES, NO = 0, 1
_MOST_CUTS = 20
_GIVE_ENDS = "Give the ends of the scale (--lowest, --highest)."

Counts = list[list[list[int]]]
Patterns = Counter[tuple[int, str, str]]
Coder = Callable[[str], int | None]


@dataclass(frozen=True)
class Cut:
    """The QQ test when every rating from `rating` upwards counts as yes."""

    rating: str
    qq: Contrast


class CutNeeded(SurveyError):
    """A rating scale without a cut. `cuts` shows how the verdict depends on it."""

    def __init__(self, reason: str, cuts: tuple[Cut, ...]) -> None:
        lines = [
            f"  yes from {cut.rating}: q = {cut.qq.value:+.3f}, z = {cut.qq.z:+.2f}, "
            f"{p_text(cut.qq.p_value, 3)}, {'rejected' if cut.qq.rejects else 'not rejected'}"
            for cut in cuts
        ]
        super().__init__("\n".join([reason, "The QQ equality at each cut:", *lines]))
        self.reason, self.cuts = reason, cuts


def code_answers(responses: Responses, plan: Plan) -> tuple[Counts, str, tuple[Cut, ...]]:
    """The counts, their coding in words, and every cut. Marks groups that an answer rules out."""
    cells: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    patterns: Patterns = Counter()
    for group in (kept := [group for group in responses.groups if not group.dropped]):
        cells[0][group.a] += group.people
        cells[1][group.b] += group.people
        patterns[group.order, key(group.a), key(group.b)] += group.people
    check_orders(responses.groups)
    values = [Values(+tally, name) for tally, name in zip(cells, responses.headings, strict=True)]
    scale = _Scale(values, plan, patterns)
    coders, coding = (_by_label if plan.cut is None else _by_cut)(values, scale, plan)
    for group in kept:
        labels = key(group.a), key(group.b)
        left_out = [x for x, coder in zip(labels, coders, strict=True) if coder(x) is None]
        group.dropped = scale.why_not(left_out[0]) if left_out else ""
    check_orders(responses.groups)
    return _count(patterns, *coders), coding, scale.cuts


def _count(patterns: Patterns, code_a: Coder, code_b: Coder) -> Counts:
    counts = [[[0, 0], [0, 0]], [[0, 0], [0, 0]]]
    for (order, a, b), people in patterns.items():
        row, column = code_a(a), code_b(b)
        if row is not None and column is not None:
            counts[order][row][column] += people
    return counts


class _Scale:
    """The two questions' answers as ratings, where they are ratings, less the missing codes."""

    def __init__(self, values: list[Values], plan: Plan, patterns: Patterns) -> None:
        self.labels = {x for column in values for x in column.counts if not is_no_answer(x)}
        ranks = {label: place for label in self.labels if (place := rank(label)) is not None}
        low = -math.inf if plan.lowest is None else plan.lowest
        high = math.inf if plan.highest is None else plan.highest
        off = {place for place in ranks.values() if not low <= place <= high}
        codes, odd = find_strays({at for label, at in ranks.items() if has_digit(label)} - off)
        # Once the user has given an end of the scale, nothing on that side is in doubt.
        off |= {x for x in codes if math.isinf(low if x < 0 else high)}
        self.doubtful = {x for x in odd if math.isinf(low if x < 0 else high)}
        self.missing = {label for label, place in ranks.items() if place in off}
        self.ranks = {label: place for label, place in ranks.items() if place not in off}
        unranked = self.labels - set(ranks)
        shared = any(column.may_show(x) for column in values for x in unranked & {*column.counts})
        self.is_ordered = not shared and len(scales(self.ranks)) == 1
        self.cuts = self._cuts(patterns)

    def why_not(self, label: str) -> str:
        if is_no_answer(label):
            return '"don\'t know" or the like' if label else "a blank answer"
        if label in self.missing:
            return "a code for a missing answer, or a rating off the scale"
        return "an answer that is neither yes nor no"

    def doubt(self) -> str:
        codes = " and ".join(f"{x:g}" for x in sorted(self.doubtful)[:5] if abs(x) < 10**4)
        readings = "a rating, or a code for a missing answer, or a slip"
        return f"{codes or 'A long number'} could be {readings}."

    def at(self, cut: float) -> Coder:
        return {label: YES if place >= cut else NO for label, place in self.ranks.items()}.get

    def name(self, place: float) -> str:
        worded = [x for x, at in self.ranks.items() if at == place and not has_digit(x)]
        return min(worded, default=f"{place:g}")

    def _cuts(self, patterns: Patterns) -> tuple[Cut, ...]:
        places = sorted(set(self.ranks.values()) - self.doubtful)
        # A column of identity or telephone numbers is no scale, and must not be printed as one.
        if not self.is_ordered or not 3 <= len(places) <= 2000 or places[-1] > 1000:
            return ()
        rated = {label for label, place in self.ranks.items() if place not in self.doubtful}
        patterns = Counter({p: n for p, n in patterns.items() if {p[1], p[2]} <= rated})
        if len({order for order, _, _ in +patterns}) < 2:
            return ()
        step = -(-(len(places) - 1) // _MOST_CUTS)
        return tuple(
            Cut(self.name(cut), qq_contrast(*_count(patterns, self.at(cut), self.at(cut))))
            for cut in places[step::step]
        )


def _by_cut(values: list[Values], scale: _Scale, plan: Plan) -> tuple[list[Coder], str]:
    if plan.yes or plan.no or plan.yes_b or plan.no_b:
        raise SurveyError("Give either a cut (--cut) or the yes and no answers (--yes), not both.")
    if not scale.is_ordered:
        raise SurveyError(
            f"These answers are not one scale whose order is known. {_found(values)} "
            "List the answers that mean yes and those that mean no (--yes, --no)."
        )
    if scale.doubtful:
        raise SurveyError(f"{scale.doubt()} {_found(values)} {_GIVE_ENDS}")
    rated = ({scale.ranks[x] for x in column.counts if x in scale.ranks} for column in values)
    if scales(scale.ranks) == {"numbers"} and plan.highest is None and are_two_scales(*rated):
        raise SurveyError(
            f"A and B seem to be on different scales. {_found(values)} List each one's answers "
            "(--yes, --no, --yes-b, --no-b), or give the top of the scale they share (--highest)."
        )
    label = key(str(plan.cut))
    cut, places = rank(label), scale.ranks.values()
    if (
        cut is None
        or len(scales([label, *scale.ranks])) > 1
        or not min(places) < cut <= max(places)
    ):
        raise SurveyError(
            f"A cut at {quoted(str(plan.cut))} does not divide these answers. {_found(values)} "
            "Give the lowest rating that means yes (--cut)."
        )
    coding = (
        f"Ratings run from {scale.name(min(places))} to {scale.name(max(places))}. A rating of "
        f"{label} or higher counts as yes, and a lower one as no."
    )
    return [scale.at(cut)] * 2, coding


def _by_label(values: list[Values], scale: _Scale, plan: Plan) -> tuple[list[Coder], str]:
    def refuse(problem: str) -> SurveyError:
        if scale.cuts:
            doubt = f" {scale.doubt()} The cuts below leave such rows out. {_GIVE_ENDS}"
            return CutNeeded(
                "The answers form a rating scale, and it is for you to say where to cut it. "
                "Give the lowest rating that means yes (--cut). If the values are codes, list "
                "those that mean yes and no instead (--yes, --no)." + doubt * bool(scale.doubtful),
                scale.cuts,
            )
        return SurveyError(
            f"{problem} {_found(values)} Say which answers mean yes and which mean no "
            "(--yes, --no); any other is then dropped."
        )

    yes, no, yes_b, no_b = ({*map(key, x)} for x in (plan.yes, plan.no, plan.yes_b, plan.no_b))
    yeses, noes = [yes, yes_b or yes], [no, no_b or (set() if yes_b else no)]
    given = [set(column.counts) & scale.labels - scale.missing for column in values]
    # In a trial run, everybody may have said no.
    all_no = given[0] | given[1] <= (noes[0] or {OPPOSITES.get(x, "") for x in yeses[0]})
    if not all_no and not any(yes & {*x.counts} for yes, x in zip(yeses, values, strict=True)):
        raise refuse("Nobody gave the answer that is to mean yes." if yeses[0] else "What is yes?")
    coders: list[Coder] = []
    sentences = []
    for side, (column, yes, no) in enumerate(zip(values, yeses, noes, strict=True)):
        if yes & no:
            raise SurveyError("One answer cannot mean both yes and no (--yes, --no).")
        if any(not label or (is_no_answer(label) and "know" in label) for label in yes | no):
            raise SurveyError('A blank or a "don\'t know" cannot count as yes or no.')
        # Questions that share their yes share their no, which may be all that one of them got.
        mine, other = given[side], given[1 - side]
        alike = yeses[0] == yeses[1] and (not (mine & yes and other & yes) or mine & other & yes)
        no = no or _opposite(yes, mine | other if alike else mine)
        if not no:
            raise refuse("It is not clear which answers mean no.")
        others = {label for label in mine - yes - no if column.may_show(label)}
        if others and not (yes & set(column.counts) and no & set(column.counts)):
            raise refuse(f"The answers to {'AB'[side]} are not the yes and no expected.")
        coders.append({**dict.fromkeys(yes, YES), **dict.fromkeys(no, NO)}.get)
        spell = [_spell(labels, values) for labels in (yes, no)]
        sentences.append(f"{spell[0]} counts as yes, and {spell[1]} as no")
    if sentences[0] == sentences[1]:
        return coders, f"{sentences[0]}."
    return coders, f"For A, {sentences[0]}. For B, {sentences[1]}."


def _opposite(yes: set[str], answers: set[str]) -> set[str]:
    """The answers that mean no, where only one reading is possible; otherwise nothing."""
    others = answers - yes
    if yes <= set(OPPOSITES):
        no = {OPPOSITES[label] for label in yes}
        # "Maybe" can be dropped, but "Strongly agree" or "Y" is a kind of yes.
        words = {*yes, *no, "definitely", "probably"}
        graded = {*OPPOSITES, *OPPOSITES.values()} & others - no
        return set() if graded or words & {*re.findall(r"\w+", " ".join(others - no))} else no
    if len(others) != 1 or not yes & answers:
        return set()
    (other,) = others
    if number(other) is not None and not {other, *yes & answers} <= {"0", "1", "2"}:
        return set()
    return set() if has_digit(other) and rank(other) != number(other) else others


def _spell(labels: Iterable[str], values: list[Values]) -> str:
    def spelling(label: str) -> str:
        columns = [column for column in values if label in column.counts]
        if columns and not any(column.may_show(label) for column in columns):
            return "a rare answer"
        return quoted(columns[0].spelling(label) if columns else label)

    return " or ".join(map(spelling, sorted(labels))) or "Nothing"


def _found(values: list[Values]) -> str:
    return f"The answers to A are {values[0]}; to B, {values[1]}."
