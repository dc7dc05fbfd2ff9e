"""A scene: panels side by side on a wide screen, or in rows on a phone."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from qcog_widgets.scene import svg
from qcog_widgets.scene.calculation import Route
from qcog_widgets.scene.lettering import LEADING, SIZE, SMALL, wrap
from qcog_widgets.scene.marks import Box, Handle, Mark, paragraph

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTHS = {"wide": 700, "narrow": 330}
# With its caption, a picture this tall fills a projector, or leaves a phone room for a slider.
_TALLEST = {"wide": 430, "narrow": 450}
# The least height of a drawing: without text at fixed places, which cannot make way, and with it.
_SHORTEST = {"wide": (150, 150), "narrow": (155, 215)}
_EDGE, _GUTTER, _GAP = 4, 22, 14


class Panel:
    """One part of a picture. `weight` is its column's share of a wide scene."""

    # A panel that can shrink takes the height that the others in its column leave.
    shrinks = False
    has_fixed_text = False
    # On a phone every row of bars or numbers is set `tight`, and some panels can share the width.
    tight = False
    shares_a_row = False

    def __init__(self, title: str = "", weight: float = 1.0) -> None:
        if not 0 < weight < math.inf:
            raise ValueError(f"A panel's weight must be above zero, not {weight}.")
        self.title = title
        self.weight = weight

    def narrowest(self) -> float:
        """The width that it will make do with, to let a drawing beside it grow."""
        return math.inf

    def mark_settings(self, settings: Mapping[str, Any]) -> None:
        """Told an explorer's values once its function has returned."""

    def height(self, width: float) -> float:
        raise NotImplementedError

    def marks(self, box: Box) -> list[Mark]:
        """Called after `height`, with a box of the width given there."""
        raise NotImplementedError

    def describe(self) -> str:
        """What it shows, for a reader who cannot see it."""
        raise NotImplementedError


# Panels side by side, each with its width.
_Row = list[tuple[Panel, float]]


class Picture(NamedTuple):
    width: float
    height: float
    marks: list[Mark]


class Scene:
    """Each argument is a column: a panel, or a list of panels one above another.

    `calculation` is called only when a reader asks to see the arithmetic.
    """

    def __init__(
        self,
        *columns: Panel | Sequence[Panel],
        caption: str = "",
        calculation: Callable[[], Sequence[Route]] | None = None,
    ) -> None:
        self.columns = [[one] if isinstance(one, Panel) else list(one) for one in columns]
        self.panels = [panel for column in self.columns for panel in column]
        if not (self.columns and all(self.columns)):
            raise ValueError("A scene needs at least one panel in each column.")
        self.caption, self.calculation = caption, calculation

    def describe(self) -> str:
        parts = [": ".join(filter(None, [one.title, one.describe()])) for one in self.panels]
        return " ".join([*(f"{part}." for part in parts if part), self.caption]).strip()

    def picture(self, layout: str = "wide", top: float = _EDGE) -> Picture:
        if layout not in WIDTHS:
            raise ValueError(f"The layout must be wide or narrow, not {layout!r}.")
        for panel in self.panels:
            panel.tight = layout == "narrow"
        placed = list((_in_rows if layout == "narrow" else _in_columns)(self.columns, top))
        marks = [mark for panel, box in placed for mark in _titled(panel, box)]
        return Picture(WIDTHS[layout], round(max(box.bottom for _, box in placed) + _EDGE), marks)

    def captioned(self, title: str, note: str) -> Picture:
        """The wide picture under a title, and over its caption and a note in small type."""

        def block(text: str, top: float, size: float, **style: Any) -> tuple[list[Mark], float]:
            lines = wrap(text, WIDTHS["wide"] - 4 * _EDGE, size, style.get("bold", False))
            height = len(lines) * size * LEADING
            words = paragraph(lines, _EDGE, top + height / 2, size=size, **style)
            return list(words), top + height + _GAP / 2

        heading, y = block(title, _EDGE, 17, bold=True)
        width, y, marks = self.picture(top=y)
        caption, y = block(self.caption, y + _EDGE, SIZE)
        small_print, y = block(note, y, SMALL, role="data")
        return Picture(width, round(y), heading + marks + caption + small_print)

    def frame(self, layout: str = "wide") -> dict[str, Any]:
        """What a page needs to show it: the SVG, and the handles to lay over it."""
        width, height, marks = self.picture(layout)
        handles = [
            {"box": [round(float(side), 1) for side in mark.box], **mark.action}
            for mark in marks
            if isinstance(mark, Handle)
        ]
        drawing = svg.write(width, height, marks, self.describe())
        frame = {"svg": drawing, "width": width, "height": height, "handles": handles}
        return frame | {"calculation": self.calculation is not None}

    def svg(self, layout: str = "wide") -> str:
        return svg.write(*self.picture(layout), self.describe())

    def figure(self, layout: str = "wide") -> "Figure":
        """The same picture as a matplotlib Figure."""
        from qcog_widgets.scene import matplotlib_figure

        return matplotlib_figure.write(*self.picture(layout))

    def _repr_html_(self) -> str:
        return svg.still(self.svg("wide"), self.svg("narrow"), self.caption)

    def __repr__(self) -> str:
        return self.describe()


def _title(panel: Panel, width: float) -> tuple[tuple[str, ...], float]:
    lines = wrap(panel.title, width, SIZE, True)
    return lines, len(lines) * SIZE * LEADING + (6 if lines else 0)


def _in_columns(columns: list[list[Panel]], top: float) -> Iterator[tuple[Panel, Box]]:
    widths = _widths(columns, WIDTHS["wide"] - 2 * _EDGE - _GUTTER * (len(columns) - 1))
    stacks = [
        _heights([[(panel, width)] for panel in column], "wide")
        for column, width in zip(columns, widths, strict=True)
    ]
    totals = [sum(heights) + _GAP * len(heights) for heights in stacks]
    # Titles line up along the top, but beside an untitled drawing a short column is centred.
    centring = 0 if columns[totals.index(max(totals))][0].title else 0.4
    left: float = _EDGE
    for column, width, heights, total in zip(columns, widths, stacks, totals, strict=True):
        y = top + centring * (max(totals) - total)
        for panel, height in zip(column, heights, strict=True):
            yield panel, Box(left, y, left + width, y + height)
            y += height + _GAP
        left += width + _GUTTER


def _in_rows(columns: list[list[Panel]], top: float) -> Iterator[tuple[Panel, Box]]:
    rows = _phone_rows(columns, WIDTHS["narrow"] - 2 * _EDGE)
    for row, height in zip(rows, _heights(rows, "narrow"), strict=True):
        left: float = _EDGE
        for panel, width in row:
            yield panel, Box(left, top, left + width, top + height)
            left += width + _GAP
        top += height + _GAP


def _widths(columns: list[list[Panel]], room: float) -> list[float]:
    """Shares by weight, but a drawing takes what it can use of the width that bars can spare."""
    weights = [column[0].weight for column in columns]
    widths = [room * weight / sum(weights) for weight in weights]
    if len(columns) == 2 and len(columns[0]) == 1 and columns[0][0].shrinks:
        drawing = columns[0][0]
        useful = widths[0] * _TALLEST["wide"] / drawing.height(widths[0])
        spare = widths[1] - max(panel.narrowest() for panel in columns[1])
        moved = max(0, min(useful - widths[0], spare))
        return [widths[0] + moved, widths[1] - moved]
    return widths


def _phone_rows(columns: list[list[Panel]], width: float) -> list[_Row]:
    """Twins stand side by side, as do the two parts of each of twin columns.

    Only the panels' kinds decide it, so that nothing changes places during a drag.
    """
    kinds = [tuple(map(type, column)) for column in columns]
    rows: list[_Row] = []
    for column, kind in zip(columns, kinds, strict=True):
        share = 0.5 if len(set(kind)) == 1 else 0.64 if kinds.count(kind) > 1 else 0
        if share and len(columns) > 1 and len(column) == 2 and column[0].shares_a_row:
            room = width - _GAP
            rows.append([(column[0], room * share), (column[1], room * (1 - share))])
        else:
            rows += [[(panel, width)] for panel in column]
    return rows


def _heights(rows: list[_Row], layout: str) -> list[float]:
    """Drawings shrink in proportion, as far as they can, to fit the rows into a screen."""
    wanted, least = [], []
    for row in rows:
        full = [panel.height(width) + _title(panel, width)[1] for panel, width in row]
        floors = [
            min(height, _SHORTEST[layout][panel.has_fixed_text]) if panel.shrinks else height
            for (panel, _), height in zip(row, full, strict=True)
        ]
        wanted.append(max(full))
        least.append(max(floors))
    soft = sum(most for most, floor in zip(wanted, least, strict=True) if floor < most)
    room = _TALLEST[layout] - (sum(wanted) - soft) - _GAP * (len(rows) - 1)
    scale = min(1, room / soft) if soft else 1
    return [max(floor, most * scale) for most, floor in zip(wanted, least, strict=True)]


def _titled(panel: Panel, box: Box) -> list[Mark]:
    lines, height = _title(panel, box.width)
    title = paragraph(lines, box.left, box.top + height / 2 - 3, bold=True)
    return [*title, *panel.marks(box._replace(top=box.top + height))]
