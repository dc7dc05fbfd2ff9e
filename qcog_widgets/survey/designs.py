"""The study's design: from each row, which question came first and the answer to each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from qcog_widgets.survey.export import Export, read_export
from qcog_widgets.survey.groups import Group, group_rows
from qcog_widgets.survey.labels import Values, is_no_answer, key, number, printable, quoted
from qcog_widgets.survey.plan import Column, Plan, SurveyError

A_FIRST, B_FIRST = 0, 1
NO_ORDER = "no order recorded"
OTHER_ORDER = "an order that is neither A first nor B first"

_DESIGNS = {
    frozenset({"a", "b", "order"}): "order column",
    frozenset({"a", "b", "a2", "b2", "order"}): "order column",
    frozenset({"first", "second", "order"}): "first and second answers",
    frozenset({"a", "b", "a_position", "b_position"}): "position columns",
    frozenset({"a", "b", "a2", "b2"}): "duplicated questions",
}
_TURN = r"({0})[ _]?(answer|response)|(answer|response)[ _]?({0})"
FIRST, SECOND = re.compile(_TURN.format("first|1st")), re.compile(_TURN.format("second|2nd"))
_NUMBERED = re.compile(r"(q|question|answer|response|item)[ _]?[12]|first|second")
# A rule gives a group's order and the roles that hold A and B, or the reason to drop it.
Rule = Callable[[Group], tuple[int, str, str] | str]


@dataclass
class Responses:
    design: str
    names: tuple[str, str]
    headings: tuple[str, ...]
    reading: str
    groups: list[Group]


def read_responses(file: bytes, b_first_file: bytes | None, plan: Plan) -> Responses:
    design = _design(plan, b_first_file is not None)
    roles = {r: c for r, c in plan.columns().items() if not b_first_file or r not in ("a2", "b2")}
    export = _read(file, roles, plan)
    arms = _split_order(export, roles.get("order"))
    columns = _resolve(export, {r: c for r, c in roles.items() if not arms or r != "order"})
    groups = group_rows(export, columns | arms, plan.keep_unfinished, file=1)
    titles = {role: _title(export, column, columns.get(role)) for role, column in roles.items()}
    said = {role: quoted(title) for role, title in titles.items()}
    if not (kept := [group for group in groups if not group.dropped]):
        check_orders(groups)
    for group in kept if arms else ():
        shown = sorted((place, arm) for arm in arms if (place := number(group.label(arm)) or 0) > 0)
        group.cells["order"] = "|".join(arm[1:] for _, arm in shown)
    if design == "first and second answers":
        reading = f"{said['first']} is each person's first answer and {said['second']} the second. "
    else:
        reading = f"A is {said['a']} and B is {said['b']}. "
    if "a2" in said:
        reading += f"The B-first group answered the copies {said['a2']} and {said['b2']}. "

    rule: Rule = _branch if b_first_file is None else lambda group: (group.file - 1, "a", "b")
    if b_first_file is not None:
        if file == b_first_file:
            raise SurveyError("The same file was given twice. Give one file for each order.")
        groups += _second_file(export, columns, b_first_file, plan)
        reading += "The first file had A first, and the second had B first."
    elif design == "position columns":
        rule = _by_position(kept)
        reading += f"{said['a_position']} and {said['b_position']} say which came first."
    elif "order" in roles:
        heading = "display order" if arms else export.heading(columns["order"])
        rule, meaning = _by_order_column(kept, heading, plan)
        reading += f"In {said['order']}, {meaning}."
    for group in groups:
        if isinstance(outcome := group.dropped or rule(group), str):
            group.dropped = outcome
        else:
            group.order, group.a, group.b = outcome[0], *map(group.cells.__getitem__, outcome[1:])
    headings = tuple(
        export.heading(columns[x]) for x in ("a", "b", "first", "second") if x in roles
    )
    names = titles.get("a", "A"), titles.get("b", "B")
    return Responses(design, names, headings, reading.strip(), groups)


def check_orders(groups: Sequence[Group]) -> None:
    """Refuse unless each order has somebody left to count."""
    if len(orders := {group.order for group in groups if group.people and not group.dropped}) == 2:
        return
    lost = Counter(group.dropped for group in groups if group.dropped for _ in group.rows)
    dropped = "; ".join(f"{rows:,} for {reason}" for reason, rows in lost.most_common())
    cause = "No row can be counted."
    if orders:
        cause = f"One order only: everyone who can be counted had {'AB'[min(orders)]} first."
    raise SurveyError(
        f"{cause} {f'Rows dropped: {dropped}. ' if dropped else ''}Check the columns chosen. "
        "The tests compare two groups, so some people must have had each order."
    )


def _read(file: bytes, roles: dict[str, Column], plan: Plan) -> Export:
    return read_export(
        file, roles.values(), sheet=plan.sheet, header_row=plan.header_row, encoding=plan.encoding
    )


def _design(plan: Plan, two_files: bool) -> str:
    roles = frozenset(plan.columns()) - {"count"}
    if "order" not in roles and (plan.a_first or plan.b_first) and len(roles) + two_files > 2:
        raise SurveyError("Order values (--a-first, --b-first) need an order column (--order).")
    if two_files and roles - {"a2", "b2"} == {"a", "b"} and len(roles) != 3:
        return "two files"
    if not two_files and roles in _DESIGNS:
        return _DESIGNS[roles]
    ways = (
        "Give the two questions (--a, --b) with one of: an order column (--order, --a-first); "
        "a position column for each (--a-position, --b-position); their copies in the B-first "
        "branch (--a2, --b2); a second file (--b-first-file). Or give an order column with each "
        "person's first and second answers (--first, --second)."
    )
    if roles in ({"a", "b"}, {"first", "second"}):
        raise SurveyError(
            f"No order is recorded: nothing says which question each person had first. {ways} "
            "If the survey shuffled the questions without recording it, it must be run again."
        )
    raise SurveyError(f"These columns do not make one design. {ways}")


def _resolve(export: Export, roles: dict[str, Column]) -> dict[str, int]:
    columns = {role: export.find(column) for role, column in roles.items()}
    for index, uses in Counter(columns.values()).items():
        if uses > 1:
            raise SurveyError(f"Column {index + 1} was chosen {uses} times. Choose it once.")
    for role, index in columns.items():
        code = key(export.code(index))
        if role in ("a", "b") and (FIRST.fullmatch(code) or SECOND.fullmatch(code)):
            raise SurveyError(
                f"{quoted(export.code(index))} seems to hold a different question in each order. "
                "Give it as a first or second answer (--first, --second), not as A or B."
            )
        if is_choice_order(export, index):
            raise SurveyError(
                f"{quoted(export.code(index))} is the order of one question's answer choices, not "
                "of the questions. Use the display order of the block or of the randomizer."
            )
    return columns


def is_choice_order(export: Export, index: int) -> bool:
    """Qualtrics writes Q1_DO for question Q1's choices, and FL_4_DO for the order of blocks."""
    if not (shuffled := re.fullmatch(r"(.+?)_do(?:_\d+)?|do-q-(.+)", key(export.code(index)))):
        return False
    question = re.compile(rf"{re.escape(shuffled[1] or shuffled[2])}(_\d+)?")
    return any(question.fullmatch(key(export.code(n))) for n in range(export.width))


def _split_order(export: Export, order: Column | None) -> dict[str, int]:
    """FL_4_DO may come as FL_4_DO_Cars and FL_4_DO_Buses. A bar tells an arm from a role."""
    if not isinstance(order, str) or not key(order).endswith("_do") or export.named(order):
        return {}
    stem = f"{key(order)}_"
    arms = (n for n in range(export.width) if key(export.code(n)).startswith(stem))
    return {f"|{export.code(n)[len(stem) :]}": n for n in arms if not is_choice_order(export, n)}


def _title(export: Export, column: Column, index: int | None) -> str:
    if index is None or (isinstance(column, str) and export.named(column) == [index]):
        return printable(str(column))
    twin = len(export.named(export.code(index))) > 1
    return printable(export.heading(index)) + f" (column {index + 1})" * twin


def _second_file(first: Export, columns: dict[str, int], file: bytes, plan: Plan) -> list[Group]:
    """The B-first file's columns are matched by heading: their positions are usually swapped."""
    roles: dict[str, Column] = {role: first.code(index) for role, index in columns.items()}
    named = {} if plan.a2 is None or plan.b2 is None else {"a": plan.a2, "b": plan.b2}
    second = _read(file, roles := roles | named, plan)
    if not named:
        texts = [key(first.heading(columns[role])) for role in "ab"]
        theirs = [key(second.heading(index)) for index in range(second.width)]
        if any(theirs.count(text) != 1 for text in texts) or (
            all(map(_NUMBERED.fullmatch, texts))
            and (theirs.index(texts[0]) < theirs.index(texts[1])) == (columns["a"] < columns["b"])
        ):
            raise SurveyError(
                "The second file's headings do not show which column is A and which is B. "
                "Name both in that file (--a2, --b2)."
            )
        roles |= {role: theirs.index(text) + 1 for role, text in zip("ab", texts, strict=True)}
    return group_rows(second, _resolve(second, roles), plan.keep_unfinished, file=2)


def _branch(group: Group) -> tuple[int, str, str] | str:
    def answered(*roles: str) -> bool:
        labels = map(group.label, roles)
        return any(not is_no_answer(label) and (number(label) or 0) > -7 for label in labels)

    one, other = answered("a", "b"), answered("a2", "b2")
    if one == other:
        return "answered both copies of the questions" if one else "answered neither question"
    return (A_FIRST, "a", "b") if one else (B_FIRST, "a2", "b2")


def _by_position(groups: Sequence[Group]) -> Rule:
    def places(group: Group) -> list[float | None]:
        found = (number(group.label(role)) for role in ("a_position", "b_position"))
        return [place if place is None or place >= 0 else None for place in found]

    # Where each person met one arm, Qualtrics marks that arm's column and leaves the other blank.
    arms = all(None in places(group) for group in groups)
    pairs = {tuple(places(group)) for group in groups}
    if {(0, 1), (1, 0)} & pairs and all(set(pair) <= {0, 1, None} for pair in pairs):
        raise SurveyError(
            "The position columns hold 0 and 1, which could be places or marks for no and yes. "
            "Use one of them as an order column (--order, --a-first)."
        )

    def rule(group: Group) -> tuple[int, str, str] | str:
        a, b = places(group)
        if a == b or (not arms and (a is None or b is None)):
            return NO_ORDER
        return (A_FIRST if b is None or (a is not None and a < b) else B_FIRST), "a", "b"

    return rule


def _by_order_column(groups: Sequence[Group], heading: str, plan: Plan) -> tuple[Rule, str]:
    turns = ("first", "second") if plan.first is not None else ("a", "b")
    later = turns[::-1] if plan.first is not None else turns if plan.a2 is None else ("a2", "b2")
    cells: Counter[str] = Counter()
    for group in groups:
        if any(map(group.label, turns + later)) and not is_no_answer(group.label("order")):
            cells[group.cells["order"]] += group.people
    values = Values(cells, heading)
    found = f"The order column holds {values}."
    if not values.counts:
        raise SurveyError(
            "No order is recorded: the order column is blank for everyone who answered. Choose "
            "another column, or export again with the display order included."
        )
    a_first, b_first = {*map(key, plan.a_first)}, {*map(key, plan.b_first)}
    if a_first & b_first:
        raise SurveyError("One value cannot mean both A first and B first (--a-first, --b-first).")

    def order(label: str) -> int | None:
        """A list such as FL_47|FL_48 goes by the first of its items that was named."""
        for item in (label, *map(str.strip, label.split("|"))):
            if item in a_first or item in b_first:
                return A_FIRST if item in a_first else B_FIRST
        return None

    if A_FIRST not in map(order, values.counts):
        cause = "One order only is recorded. " if len(values.counts) == 1 else ""
        raise SurveyError(f"{cause}{found} Say which of these means A first (--a-first).")
    if not b_first:
        whole = a_first & set(values.counts)
        items = {x.strip() for label in values.counts for x in label.split("|")}
        b_first = (set(values.counts) if whole else items) - a_first
        if len(b_first) > 1:
            rarest = min(values.counts, key=values.counts.__getitem__)
            row = min(min(group.rows) for group in groups if group.label("order") == rarest)
            raise SurveyError(
                f"{found} The rarest is in row {row}. Say which means B first (--b-first); "
                "rows with any other value are then dropped."
            )

    def rule(group: Group) -> tuple[int, str, str] | str:
        label = group.label("order")
        if (first := order(label)) is None:
            return NO_ORDER if is_no_answer(label) else OTHER_ORDER
        return first, *(later if first == B_FIRST else turns)

    def spell(wanted: int) -> str:
        shown = [label for label in values.shown() if order(label) == wanted]
        return " or ".join(quoted(values.spelling(x)) for x in sorted(shown)) or "one value"

    return rule, f"{spell(A_FIRST)} means A first and {spell(B_FIRST)} means B first"
