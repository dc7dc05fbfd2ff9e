"""Finds each label a place near what it names, clear of other text and, if it can, of lines.

Points are complex numbers. The search is plain Python, since it seldom tries more than a few
spots, and numpy would cost more than it saves.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from qcog_widgets.scene.lettering import LEADING, SIZE, text_width, wrap
from qcog_widgets.scene.marks import Box, Discs, Handle, Mark, Run, Shape, Words, paragraph

_GAPS = (7, 14, 24, 36, 56, 84, 120, 170)
_WIDEST = 132
# A label further than this from what it names needs a line to point the way.
_BESIDE = 26
# Costs, in pixels of distance from the thing named.
_ON_TEXT, _ON_LINE, _POINTER, _WRONG_SIDE, _LATER_ANCHOR = 2000, 30, 60, 7, 2
# The most that an optional label may cost: it stays close, and off every line but a guide.
_OPTIONAL = 24

# Its left, top, right and bottom; its start, run and rise; and how bad it is to write across it.
_Segment = tuple[float, float, float, float, tuple[float, float, float, float, float]]


class Label(NamedTuple):
    """`anchors` are the points that it may stand by, best first; `toward` is its preferred side."""

    anchors: Sequence[complex]
    text: str
    role: str
    toward: complex
    size: float = SIZE
    bold: bool = False
    optional: bool = False


def place(labels: Sequence[Label], marks: Sequence[Mark], room: Box) -> list[Mark]:
    if not labels:
        return []
    lines = _segments(marks)
    taken = [mark.box for mark in marks if isinstance(mark, Words)]
    taken += [mark.box for mark in marks if isinstance(mark, Handle) and mark.box.width < 30]
    placed: list[Mark] = []
    for label in labels:
        rows = wrap(label.text, min(_WIDEST, room.width - 4), label.size, label.bold)
        wide = max(text_width(row, label.size, label.bold) for row in rows) / 2 + 2
        tall = len(rows) * label.size * LEADING / 2
        x, y, anchor = _best(label, wide, tall, lines, taken, room)
        if math.isnan(x):
            continue
        box = Box(x - wide, y - tall, x + wide, y + tall)
        edge = (
            min(max(anchor.real, box.left), box.right),
            min(max(anchor.imag, box.top), box.bottom),
        )
        if abs(complex(*edge) - anchor) > _BESIDE:
            pointer = anchor.real, anchor.imag, *edge
            placed.append(Shape((pointer,), label.role, 0.7, opacity=0.7))
        taken.append(box)
        style = {"role": label.role, "size": label.size, "bold": label.bold}
        placed += paragraph(rows, x, y, anchor="middle", halo=True, **style)
    return placed


@cache
def _spots(anchors: int) -> list[tuple[float, int, float, complex]]:
    """(cost, anchor, gap, turn from the preferred side), cheapest first."""
    spots = [
        (
            gap
            + _POINTER * (gap > _BESIDE)
            + _WRONG_SIDE * (1 - turn.real)
            + _LATER_ANCHOR * index,
            index,
            gap,
            turn,
        )
        for index in range(anchors)
        for gap in _GAPS
        for turn in (cmath.rect(1, step * math.pi / 6) for step in range(12))
    ]
    return sorted(spots, key=lambda spot: round(spot[0], 6))


def _best(
    label: Label, wide: float, tall: float, lines: list[_Segment], taken: list[Box], room: Box
) -> tuple[float, float, complex]:
    toward = label.toward / abs(label.toward) if abs(label.toward) > 1e-9 else -1j
    least_x, most_x = room.left + wide, room.right - wide
    least_y, most_y = room.top + tall, room.bottom - tall
    lowest, best = _OPTIONAL if label.optional else math.inf, (math.nan, math.nan, 0j)
    for cost, index, gap, turn in _spots(len(label.anchors)):
        if cost >= lowest:
            break
        way, anchor = toward * turn, label.anchors[index]
        free_x = anchor.real + gap * way.real + wide * math.tanh(2.5 * way.real)
        free_y = anchor.imag + gap * way.imag + tall * math.tanh(2.5 * way.imag)
        x, y = free_x, free_y
        if not (least_x <= x <= most_x and least_y <= y <= most_y):
            x, y = min(max(x, least_x), most_x), min(max(y, least_y), most_y)
            cost += math.hypot(x - free_x, y - free_y) / 2
        box = west, north, east, south = x - wide, y - tall, x + wide, y + tall
        for left, top, right, bottom in taken:
            if left < east and west < right and top < south and north < bottom:
                cost += _ON_TEXT
        if cost < lowest:
            hopeless = ((lowest - cost) / _ON_LINE) ** 2
            cost += _ON_LINE * math.sqrt(_crossed(box, lines, hopeless))
        if cost < lowest:
            lowest, best = cost, (x, y, anchor)
    return best


def _crossed(box: Sequence[float], lines: list[_Segment], hopeless: float) -> float:
    """The summed weight of the segments that meet a box, by the separating-axis test."""
    west, north, east, south = box
    total = 0.0
    for left, top, right, bottom, line in lines:
        if top <= south and north <= bottom and left <= east and west <= right:
            x, y, run, rise, weight = line
            off = (west + east - 2 * x) * rise - (north + south - 2 * y) * run
            if abs(off) <= (east - west) * abs(rise) + (south - north) * abs(run):
                total += weight
                if total > hopeless:
                    break
    return total


def _segments(marks: Sequence[Mark]) -> list[_Segment]:
    """The lines and dots, thinned to as many as matter to a label."""
    lines: list[_Segment] = []
    for mark in marks:
        if isinstance(mark, Shape) and mark.width and mark.opacity > 0.3:
            weight, pieces = (0.1, 8) if mark.role == "guide" else (1.0, 16)
            for points in mark.runs[:40]:
                lines += _thinned(points, pieces, weight)
        elif isinstance(mark, Discs) and mark.radius < 30:
            size, stride = mark.radius, 2 * max(1, len(mark.centres) // 80)
            for x, y in zip(mark.centres[::stride], mark.centres[1::stride], strict=True):
                lines.append((x - size, y - size, x + size, y + size, (x, y, 0, 0, 3.0)))
    return lines


def _thinned(points: Run, pieces: int, weight: float) -> list[_Segment]:
    lines: list[_Segment] = []
    stride = 2 * max(1, len(points) // (2 * pieces))
    x, y = points[0], points[1]
    for at in (*range(stride, len(points) - 2, stride), len(points) - 2):
        to_x, to_y = points[at], points[at + 1]
        left, right = (x, to_x) if x < to_x else (to_x, x)
        top, bottom = (y, to_y) if y < to_y else (to_y, y)
        lines.append((left, top, right, bottom, (x, y, to_x - x, to_y - y, weight)))
        x, y = to_x, to_y
    return lines
