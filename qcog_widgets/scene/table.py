"""Numbers in rows and columns."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.scene.layout import Panel
from qcog_widgets.scene.lettering import LEADING, SIZE, SMALL, number, text_width, wrap
from qcog_widgets.scene.marks import Box, Mark, Shape, paragraph

Texts = tuple[tuple[str, ...], ...]
_PAD = 10
_WHOLE = (int, np.integer)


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
        return sum(height + self._row_padding for height in _arrange(self._texts, width)[2])

    def marks(self, box: Box) -> list[Mark]:
        size, widths, heights = _arrange(self._texts, box.width)
        xs = list(accumulate(widths, initial=box.left))
        ys = list(accumulate((height + self._row_padding for height in heights), initial=box.top))
        marks = self._behind(xs, ys)
        for texts, roles, (top, bottom) in zip(self._texts, self._roles, pairwise(ys), strict=True):
            for text, role, left, width in zip(texts, roles, xs, widths, strict=False):
                x, anchor = (left + width / 2, "middle") if left > box.left else (left, "start")
                style = {"role": role or "ink", "anchor": anchor, "size": size, "bold": bool(role)}
                marks += paragraph(_lines(text, width, size), x, (top + bottom) / 2, **style)
        return marks

    def _behind(self, xs: list[float], ys: list[float]) -> list[Mark]:
        """What lies behind the text, given the edges of the columns and of the rows."""
        header, *rows = [(xs[0], y, xs[-1], y) for y in ys[1:]]
        return [Shape((header,), "guide", 1), Shape(tuple(rows), "guide", 1, opacity=0.25)]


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

    def _behind(self, xs: list[float], ys: list[float]) -> list[Mark]:
        tiles: list[Mark] = []
        for values, (top, bottom) in zip(self._values, pairwise(ys[1:]), strict=True):
            for value, (left, right) in zip(values, pairwise(xs[1:]), strict=True):
                tile = Box(left + 1, top + 1, right - 1, bottom - 1).outline
                share = min(1, abs(value or 0) / self._highest)
                tiles.append(Shape((tile,), self._role, 0, round(0.04 + 0.5 * share, 2)))
        return tiles


def _lines(text: str, width: float, size: float) -> tuple[str, ...]:
    return wrap(text, round(width - _PAD / 2, 6), size, True)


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
