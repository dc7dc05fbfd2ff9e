"""Users' text in a file that a spreadsheet will open."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(map(inert, row) for row in rows)
    # Excel reads UTF-8 only after a byte-order mark.
    return text.getvalue().encode("utf-8-sig")


def inert(cell: Any) -> Any:
    """A spreadsheet would run a label that starts like a formula, even after a semicolon."""
    if not isinstance(cell, str) or re.fullmatch(r"[+-]?\d+(\.\d+)?%?", cell):
        return cell
    return ";".join(
        f"'{part}" if re.match(r'["\s]*[=+@-]', part) else part for part in cell.split(";")
    )
