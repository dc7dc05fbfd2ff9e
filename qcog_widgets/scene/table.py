"""Numbers in rows and columns."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.scene.layout import Panel
from qcog_widgets.scene.lettering import LEADING, SIZE, SMALL, number, text_width, wrap
from qcog_widgets.scene.marks import Box, Mark, Run, Shape, Words, paragraph

Cell = str | float | None | tuple[str | float | None, str]
Texts = tuple[tuple[str, ...], ...]
_PAD = 10
_WHOLE = (int, np.integer)


class _Place(NamedTuple):
    """Where a cell and its parts are, whatever its digits."""

    row: int
    column: int
    x: float
    y: float
    anchor: str
    width: float
    one_line: bool
    rule: Shape
    tile: tuple[Run]


class Table(Panel):
    """A cell is text, a number, None for "impossible", or (any of these, role) to stress it."""

    _roomy_padding = 9

    def __init__(
        self,
        title: str,
        header: Sequence[str],
        rows: Sequence[Sequence[object]],
        *,
        digits: int = 2,
        percent: bool = False,
        weight: float = 1.0,
    ) -> None:
        super().__init__(title, weight)
        if any(len(row) != len(header) for row in rows):
            raise ValueError(f"Every row needs {len(header)} cells, one for each heading.")

        def text(value: Any) -> str:
            if isinstance(value, str):
                return value
            return f"{value:,}" if isinstance(value, _WHOLE) else number(value, digits, percent)

        cells = [[one if isinstance(one, tuple) else (one, "") for one in row] for row in rows]
        self._texts: Texts = (tuple(header), *(tuple([text(v) for v, _ in row]) for row in cells))
        self._roles = [["data"] * len(header), *([role for _, role in row] for row in cells)]
        # Digits are all one width, so a table whose numbers change keeps its arrangement.
        self._zeroed = tuple(tuple(map(_zeroed, row)) for row in self._texts)

    def describe(self) -> str:
        header, *rows = self._texts
        return "; ".join(
            ", ".join([f"{name} {text}".strip() for name, text in zip(header, row, strict=True)])
            for row in rows
        )

    @property
    def _row_padding(self) -> float:
        return self._roomy_padding / (2 if self.tight else 1)

    def height(self, width: float) -> float:
        return sum(height + self._row_padding for height in _arrange(self._zeroed, width)[2])

    def marks(self, box: Box) -> list[Mark]:
        size, places = _places(self._zeroed, box, self._row_padding)
        marks = self._behind(places)
        for row, column, x, y, anchor, width, one_line, _, _ in places:
            text, role = self._texts[row][column], self._roles[row][column]
            words = Words(x, y, text, role or "ink", anchor, size, bool(role))
            if one_line:
                marks.append(words)
            else:
                lines = paragraph(_lines(text, width, size), x, y, size=size)
                marks += [words._replace(y=line.y, text=line.text) for line in lines]
        return marks

    def _behind(self, places: list[_Place]) -> list[Mark]:
        return [place.rule for place in places]


class Grid(Table):
    """A matrix whose cells darken with their values, up to `highest`."""

    _roomy_padding = 18
    shares_a_row = True

    def __init__(
        self,
        title: str,
        values: ArrayLike,
        rows: Sequence[str],
        columns: Sequence[str],
        role: str = "quantum",
        *,
        corner: str = "",
        highest: float = 1.0,
        **options: Any,
    ) -> None:
        if not highest > 0:
            raise ValueError(f"highest must be above zero, not {highest}.")
        self._values, self._role, self._highest = np.asarray(values).tolist(), role, highest
        body = [[(name, "data"), *row] for name, row in zip(rows, self._values, strict=True)]
        super().__init__(title, [corner, *columns], body, **options)

    def _behind(self, places: list[_Place]) -> list[Mark]:
        tiles = [place.tile for place in places if place.row and place.column]
        shares = [min(1, abs(value or 0) / self._highest) for row in self._values for value in row]
        return [
            Shape(tile, self._role, 0, round(0.04 + 0.5 * share, 2))
            for tile, share in zip(tiles, shares, strict=True)
        ]


@lru_cache(maxsize=1024)
def _zeroed(text: str) -> str:
    return re.sub("[1-9]", "0", text)


def _lines(text: str, width: float, size: float) -> tuple[str, ...]:
    return wrap(text, round(width - _PAD / 2, 6), size, True)


@lru_cache(maxsize=16)
def _places(texts: Texts, box: Box, padding: float) -> tuple[float, list[_Place]]:
    """The type size, and each cell's place."""
    size, widths, heights = _arrange(texts, box.width)
    xs = list(accumulate(widths, initial=box.left))
    ys = list(accumulate((height + padding for height in heights), initial=box.top))
    places = []
    for row, (top, bottom) in enumerate(pairwise(ys)):
        for column, (left, right) in enumerate(pairwise(xs)):
            text, y, width = texts[row][column], (top + bottom) / 2, right - left
            x, anchor = (left + width / 2, "middle") if column else (left, "start")
            one_line = _lines(text, width, size) == (text,)
            edge = left, bottom, right - 1, bottom
            rule = Shape((edge,), "guide", 1, opacity=0.25 if row else 1)
            tile = (Box(left + 1, top + 1, right - 1, bottom - 1).outline,)
            places.append(_Place(row, column, x, y, anchor, width, one_line, rule, tile))
    return size, places


@lru_cache(maxsize=16)
def _arrange(texts: Texts, width: float) -> tuple[float, list[float], list[float]]:
    """The type size, the columns' widths, and the height of each row's text."""
    columns = list(zip(*texts, strict=True))

    def widest(pieces: Any) -> float:
        return max((text_width(piece, SIZE, True) for piece in pieces), default=0)

    most = np.array([widest(column) for column in columns])
    least = np.array([widest(" ".join(column).replace("\n", " ").split(" ")) for column in columns])
    room = width - _PAD * len(columns)
    size = SIZE if least.sum() * 1.15 < room or most.sum() < room else SMALL
    most, least = most * size / SIZE, least * size / SIZE
    if most.sum() <= room:
        widths = most + (room - most.sum()) / len(columns)
    elif least.sum() <= room:
        widths = least + (most - least) * (room - least.sum()) / (most - least).sum()
    else:
        widths = least * room / least.sum()
    padded = (widths + _PAD).tolist()
    depths = [
        max(len(_lines(*cell, size)) for cell in zip(row, padded, strict=True)) for row in texts
    ]
    return size, padded, [depth * size * LEADING for depth in depths]
