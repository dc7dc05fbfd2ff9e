"""A file of trials, as people save it, turned into a design's long table."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from qcog_widgets.family import Design
from qcog_widgets.fitting.designs import needed_columns
from qcog_widgets.survey.export import Export, read_export
from qcog_widgets.survey.labels import is_no_answer, key, number, printable, quoted, tidy

_THOUSANDS_OR_DECIMAL = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3}|\.\d00)")
_LOST_LABEL = re.compile(r"n/?a|nan|null|-+|\?|#(n/a|div/0|ref|value|name\?|num|null)")
_LONGEST_CELL = 500


@dataclass(frozen=True, eq=False)
class Trials:
    """The table is indexed by the file's row numbers."""

    table: pd.DataFrame
    scale: tuple[float, float]

    def notes(self, fitted: Sequence[Hashable]) -> list[str]:
        silent = sorted(set(self.table["person"]) - {*fitted, None})
        names = ", ".join(map(quoted, silent[:10])) + ", …" * (len(silent) > 10)
        return [f"Left out, having no response ({len(silent):,}): {names}"] if silent else []


def read_trials(
    file: Path,
    design: Design,
    renamed: Sequence[str],
    missing: Sequence[str],
    scale: Sequence[float] | None,
    **options: Any,
) -> Trials:
    needed = needed_columns(design)
    names = ["person", *design.columns, "count" if design.answers else "rating"]
    headings = {name: name for name in needed} | _headings(renamed, names)
    export = read_export(file, headings.values(), **options)
    headings |= {name: name for name in names if name not in headings and export.named(name)}
    table = _cells(export, _places(export, headings))
    codes = {key(code) for code in missing}

    def blank(cell: str) -> bool:
        return is_no_answer(key(cell)) or key(cell) in codes

    for name in table.columns.drop(["person", "rating"], errors="ignore"):
        table[name] = _each(table[name], lambda cell: None if blank(cell) else _word(cell))
    table["person"] = _people(table["person"])
    if design.answers:
        if scale:
            raise ValueError(f"{design.name} has no ratings, so it takes no --scale.")
        return Trials(table, (0, 1))
    percent = table["rating"][~_each(table["rating"], blank).astype(bool)].str.contains("%")
    if percent.any() and not percent.all() and scale is None:
        raise ValueError(
            f"Row {percent.idxmax()} has a rating with a % sign, and row {percent.idxmin()} one "
            "without. If both are percentages, give --scale 0 100."
        )
    ratings = _each(table["rating"], lambda cell: np.nan if blank(cell) else _rating(cell))
    table["rating"] = ratings = ratings.astype(float)
    if scale is None and not percent.any() and ratings.max() > 1:
        raise ValueError(
            f"The ratings run from {ratings.min():g} to {ratings.max():g} (row "
            f"{ratings.idxmax()}). Give the ends of their scale, as in --scale 0 100, and any code "
            "for no response with --missing."
        )
    low, high = scale or (0, 100 if percent.any() else 1)
    return Trials(table, (low, high))


def _headings(renamed: Sequence[str], names: list[str]) -> dict[str, str]:
    headings = {}
    for text in renamed:
        name, _, heading = text.partition("=")
        if key(name) not in names or not heading.strip():
            raise ValueError(f"--column takes NAME=COL, where NAME is one of {', '.join(names)}.")
        headings[key(name)] = heading
    return headings


def _places(export: Export, headings: dict[str, str]) -> dict[str, int]:
    places, errors = {}, {}
    for name, heading in headings.items():
        try:
            places[name] = export.find(heading)
        except ValueError as error:
            errors[name] = error
    if errors:
        flags = " ".join(f"--column {name}=COL" for name in errors)
        first = next(iter(errors.values()))
        raise ValueError(f"{first} To say which column is {', '.join(errors)}: {flags}.")
    return places


def _cells(export: Export, places: dict[str, int]) -> pd.DataFrame:
    if len(set(places.values())) < len(places):
        raise ValueError("One column cannot serve two purposes (--column).")
    header = [key(export.code(place)) for place in places.values()]
    rows = {}
    for row_number, row in export:
        if export.overflows(row):
            raise ValueError(
                f"Row {row_number} has more cells than there are headings. A cell that holds the "
                "separator, such as a comma in a query, needs quotation marks around it."
            )
        cells = [row[place] for place in places.values()]
        # Files that were joined end to end repeat their headings.
        repeated = cells[0].strip().casefold() == header[0] and [*map(key, cells)] == header
        if not repeated and any(map(str.strip, cells)):
            rows[row_number] = cells
    return pd.DataFrame(list(rows.values()), list(rows), list(places), dtype=object)


def _each(column: "pd.Series[Any]", read: Callable[[str], Any]) -> "pd.Series[Any]":
    """Reads each distinct cell once, and says where one cannot be read."""
    readings = {}
    for row_number, cell in column.drop_duplicates().items():
        try:
            if len(cell) > _LONGEST_CELL:
                raise ValueError(f"is over the limit of {_LONGEST_CELL} characters.")
            readings[cell] = read(cell)
        except ValueError as error:
            raise ValueError(f"Row {row_number}: the {column.name} {error}") from None
    return pd.Series([readings[cell] for cell in column], column.index, object, column.name)


def _word(cell: str) -> str:
    if _THOUSANDS_OR_DECIMAL.fullmatch(tidy(cell)):
        raise ValueError(
            f"{quoted(cell)} could be thousands or a decimal. Write it with no separator of "
            "thousands, or with another number of decimals."
        )
    # The design may repeat the cell in a refusal, so an address is hidden first.
    return (
        key(cell) if number(key(cell)) is not None else printable(cell, _LONGEST_CELL).rstrip(".")
    )


def _rating(cell: str) -> float:
    try:
        rating = float(key(cell).removesuffix("%").replace(",", "."))
    except ValueError:
        rating = np.nan
    if not np.isfinite(rating):
        raise ValueError(f"{quoted(cell)} is not a number. If it means no response: --missing.")
    return rating


def _label(cell: str) -> str | None:
    # Otherwise everyone whose label was lost would be fitted as one person.
    if _LOST_LABEL.fullmatch(key(cell)):
        raise ValueError(f"is {quoted(cell)}, which marks a missing value. Give a label.")
    return re.sub(r"^(\d+)[.,]0+$", r"\1", tidy(cell)) or None


def _people(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Labels as they were written, but for a workbook's ".0", and with addresses hidden."""
    labels = _each(column, _label)
    spellings: dict[str, tuple[Hashable, str]] = {}
    shown = {}
    for row_number, label in labels.dropna().drop_duplicates().items():
        first_row, first = spellings.setdefault(label.casefold().lstrip("0"), (row_number, label))
        if first != label:
            raise ValueError(
                f"{quoted(first)} in row {first_row} and {quoted(label)} in row {row_number} may "
                "be one person or two. Spell them alike, or tell them apart."
            )
        private = printable(label, _LONGEST_CELL) != label
        shown[label] = f"first in row {row_number}" if private else label
    return pd.Series([shown.get(label) for label in labels], labels.index, object)
