"""A scene: panels side by side on a wide screen, or one above another on a phone."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from qcog_widgets.scene import svg
from qcog_widgets.scene.lettering import LEADING, SIZE, wrap
from qcog_widgets.scene.marks import Box, Handle, Mark, paragraph

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTHS = {"wide": 700, "narrow": 330}
# With its title, presets and caption, a picture this tall still fits a 720-pixel projector.
_TALLEST = {"wide": 400, "narrow": 290}
_EDGE, _GUTTER, _GAP = 4, 22, 14


class Panel:
    """One part of a picture. `weight` is its column's share of a wide scene."""

    # A panel that can shrink takes the height that the others in its column leave.
    shrinks = False

    def __init__(self, title: str = "", weight: float = 1.0) -> None:
        self.title = title
        self.weight = weight

    def height(self, width: float) -> float:
        raise NotImplementedError

    def marks(self, box: Box) -> list[Mark]:
        """Called after `height`, with a box of the width given there."""
        raise NotImplementedError

    def describe(self) -> str:
        """What it shows, for a reader who cannot see it."""
        raise NotImplementedError


class Picture(NamedTuple):
    width: float
    height: float
    marks: list[Mark]


class Scene:
    """Each argument is a column: a panel, or a list of panels one above another."""

    def __init__(self, *columns: Panel | Sequence[Panel], caption: str = "") -> None:
        self.columns = [[one] if isinstance(one, Panel) else list(one) for one in columns]
        self.panels = [panel for column in self.columns for panel in column]
        if not (self.columns and all(self.columns)):
            raise ValueError("A scene needs at least one panel in each column.")
        self.caption = caption

    def describe(self) -> str:
        parts = [": ".join(filter(None, [one.title, one.describe()])) for one in self.panels]
        return " ".join([*(f"{part}." for part in parts if part), self.caption]).strip()

    def picture(self, layout: str = "wide") -> Picture:
        if layout not in WIDTHS:
            raise ValueError(f"The layout must be wide or narrow, not {layout!r}.")
        width, tallest = WIDTHS[layout], _TALLEST[layout]
        marks: list[Mark] = []
        if layout == "narrow":
            bottom: float = _EDGE - _GAP
            for panel in self.panels:
                heights = _heights([panel], width - 2 * _EDGE, tallest)
                box = Box(_EDGE, bottom + _GAP, width - _EDGE, bottom + _GAP + heights[0])
                marks += _titled(panel, box)
                bottom = box.bottom
            return Picture(width, round(bottom + _EDGE), marks)
        room = width - 2 * _EDGE - _GUTTER * (len(self.columns) - 1)
        weights = [column[0].weight for column in self.columns]
        widths = [room * weight / sum(weights) for weight in weights]
        stacks = [_heights(*pair, tallest) for pair in zip(self.columns, widths, strict=True)]
        totals = [sum(heights) + _GAP * (len(heights) - 1) for heights in stacks]
        total = max(totals)
        # Titles line up along the top, but beside an untitled drawing a short column is centred.
        centring = 0 if self.columns[totals.index(total)][0].title else 0.4
        left: float = _EDGE
        for column, column_width, heights in zip(self.columns, widths, stacks, strict=True):
            top = _EDGE + centring * (total - sum(heights) - _GAP * (len(heights) - 1))
            for panel, height in zip(column, heights, strict=True):
                marks += _titled(panel, Box(left, top, left + column_width, top + height))
                top += height + _GAP
            left += column_width + _GUTTER
        return Picture(width, round(total + 2 * _EDGE), marks)

    def frame(self, layout: str = "wide") -> dict[str, Any]:
        """What a page needs to show it: the SVG, and the handles to lay over it."""
        width, height, marks = self.picture(layout)
        handles = [
            {"box": [round(float(side), 1) for side in mark.box], **mark.action}
            for mark in marks
            if isinstance(mark, Handle)
        ]
        drawing = svg.write(width, height, marks, self.describe())
        return {"svg": drawing, "width": width, "height": height, "handles": handles}

    def svg(self, layout: str = "wide") -> str:
        return svg.write(*self.picture(layout), self.describe())

    def figure(self, layout: str = "wide") -> "Figure":
        """The same picture as a matplotlib Figure."""
        from qcog_widgets.scene import printed

        return printed.write(*self.picture(layout))

    def _repr_html_(self) -> str:
        return svg.still(self.svg("wide"), self.svg("narrow"), self.caption)

    def __repr__(self) -> str:
        return self.describe()


def _title(panel: Panel, width: float) -> tuple[tuple[str, ...], float]:
    lines = wrap(panel.title, width, SIZE, True)
    return lines, len(lines) * SIZE * LEADING + (6 if lines else 0)


def _heights(column: list[Panel], width: float, tallest: float) -> list[float]:
    wanted = [panel.height(width) + _title(panel, width)[1] for panel in column]
    soft = sum(height for height, panel in zip(wanted, column, strict=True) if panel.shrinks)
    room = tallest - (sum(wanted) - soft) - _GAP * (len(column) - 1)
    return [
        min(height, max(150, height * room / soft)) if panel.shrinks else height
        for height, panel in zip(wanted, column, strict=True)
    ]


def _titled(panel: Panel, box: Box) -> list[Mark]:
    lines, height = _title(panel, box.width)
    title = paragraph(lines, box.left, box.top + height / 2 - 3, bold=True)
    return [*title, *panel.marks(box._replace(top=box.top + height))]
