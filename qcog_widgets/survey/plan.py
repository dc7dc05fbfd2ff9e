"""What the researcher tells us: which columns hold what, and which answers mean yes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

Column = str | int
Labels = tuple[str, ...]
_TYPES: dict[str, Any] = {"COL": str | Integral, "RATING": str | Real, "NUMBER": Real}
_TYPES |= {"VALUE": str | Real | Iterable, "SWITCH": bool, "NAME": str, "ROW": Integral}


class SurveyError(ValueError):
    """A refusal. The message gives the cause and the remedy, with options in brackets."""


def _option(kind: str, meaning: str) -> Any:
    default = {"VALUE": (), "SWITCH": False}.get(kind)
    return field(default=default, metadata={"kind": kind, "help": meaning})


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The keywords of `survey.analyse`, and the options of `qcog-widgets analyse`.

    A column is a heading, or a position counted from 1. A VALUE is one label or several.
    """

    a: Column | None = _option("COL", "the answers to question A")
    b: Column | None = _option("COL", "the answers to question B")
    order: Column | None = _option("COL", "the order that each person had")
    a_first: Labels = _option("VALUE", "the order value that means A came first")
    b_first: Labels = _option("VALUE", "the order value that means B came first")
    a_position: Column | None = _option("COL", "where A came in each person's survey")
    b_position: Column | None = _option("COL", "where B came in each person's survey")
    a2: Column | None = _option("COL", "the copy of A that the B-first group answered")
    b2: Column | None = _option("COL", "the copy of B that the B-first group answered")
    first: Column | None = _option("COL", "the answers to whichever question came first")
    second: Column | None = _option("COL", "the answers to whichever question came second")
    yes: Labels = _option("VALUE", "an answer that means yes")
    no: Labels = _option("VALUE", "an answer that means no; any other is then dropped")
    yes_b: Labels = _option("VALUE", "yes to B, where B is coded differently from A")
    no_b: Labels = _option("VALUE", "no to B, where B is coded differently from A")
    cut: str | float | None = _option("RATING", "on a scale, the lowest rating that means yes")
    lowest: float | None = _option("NUMBER", "the bottom of the scale; lower codes are dropped")
    highest: float | None = _option("NUMBER", "the top of the scale; higher codes are dropped")
    count: Column | None = _option("COL", "in a table of totals, the number of people in each row")
    keep_unfinished: bool = _option("SWITCH", "keep people who answered both but did not finish")
    sheet: str | None = _option("NAME", "the sheet of a workbook to read")
    header_row: int | None = _option("ROW", "the row that holds the headings")
    encoding: str | None = _option("NAME", "a text file's encoding, such as cp1252, if not UTF-8")
    a_name: str | None = _option("NAME", "what to call question A in the results")
    b_name: str | None = _option("NAME", "what to call question B in the results")

    def __post_init__(self) -> None:
        for option in fields(self):
            kind, value = option.metadata["kind"], getattr(self, option.name)
            # Plain values only, which cannot change later and which a script can repeat.
            value = value.tolist() if hasattr(value, "tolist") else value
            if value is not None and (not isinstance(value, _TYPES[kind]) or value != value):
                raise SurveyError(f"{option.name} is {option.metadata['help']}, not {value!r}.")
            if kind == "VALUE":
                single = isinstance(value, str) or not isinstance(value, Iterable)
                labels: Any = [value] if single else value
                value = () if value is None else tuple(map(str, labels))
            vars(self)[option.name] = value

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {f.name: value for f in fields(self) if (value := vars(self)[f.name]) != f.default}

    def columns(self) -> dict[str, Column]:
        roles = {f.name for f in fields(self) if f.metadata["kind"] == "COL"}
        return {name: value for name, value in self.given().items() if name in roles}
