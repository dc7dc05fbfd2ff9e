"""Horizontal bars, each with its name and its number."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self

from qcog_widgets.checks import check_finite
from qcog_widgets.scene.layout import Panel
from qcog_widgets.scene.lettering import LEADING, SIZE, SMALL, number, text_width, wrap
from qcog_widgets.scene.marks import Box, Mark, Run, Shape, Words, paragraph

_THICK = 14
_LINE = SIZE * LEADING


class Estimate(Protocol):
    """A value with its interval, such as a `Share` or a `Difference`."""

    @property
    def value(self) -> float: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...


class _Row(NamedTuple):
    label: str
    parts: Sequence[tuple[float, str]] | None  # None for a heading
    text: str = ""
    interval: tuple[float, float] | None = None
    observed: float | None = None
    hollow: bool = False


class Bars(Panel):
    """Bars from zero on one scale. `observed` names the diamonds that `bar` can add.

    Diamonds are people's results unless `observed_role` says otherwise. Whatever lies beyond the
    limits ends in an arrowhead.
    """

    def __init__(
        self,
        title: str = "",
        *,
        limits: tuple[float, float] = (0, 1),
        digits: int | None = None,
        percent: bool = False,
        observed: str = "people",
        observed_role: str = "ink",
        weight: float = 1.0,
    ) -> None:
        super().__init__(title, weight)
        low, high = limits
        if not 0 < high - low < math.inf:
            raise ValueError(f"The limits must be finite, the lower first, not {limits}.")
        self.limits, self.percent, self.observed = (low, high), percent, observed
        self.observed_role = observed_role
        self.digits = (0 if percent else 2) if digits is None else digits
        self._rows: list[_Row] = []
        self._references: list[tuple[float, float, str, str]] = []

    def bar(
        self,
        label: str,
        value: float | None,
        role: str = "quantum",
        *,
        interval: tuple[float, float] | None = None,
        observed: float | None = None,
        hollow: bool = False,
        text: str | None = None,
        known: bool = True,
    ) -> Self:
        """A value of None reads "impossible", and one that is not `known` yet reads "?".

        `text` replaces the printed number.
        """
        if not known:
            return self.bar(label, None, text="?")
        start, end = (0, 0) if interval is None else interval
        check_finite(value=value or 0, observed=observed or 0, interval=end - start)
        interval = None if interval is None else (start, end)
        parts = [] if value is None else [(value, role)]
        text = self._number(value) if text is None else text
        self._rows.append(_Row(label, parts, text, interval, observed, hollow))
        return self

    def estimate(
        self, label: str, found: Estimate | Sequence[float], role: str = "data", **style: Any
    ) -> Self:
        """A hollow bar with whiskers, from a result or from (value, low, high)."""
        value, low, high = (
            found if isinstance(found, Sequence) else (found.value, found.low, found.high)
        )
        return self.bar(label, value, role, interval=(low, high), **{"hollow": True, **style})

    def stack(
        self, label: str, parts: Sequence[tuple[float, str]], *, observed: float | None = None
    ) -> Self:
        """One bar of several (value, role) parts, printed as their sum."""
        check_finite(observed=observed or 0)
        parts = [(value, role) for value, role in parts]
        total = self._number(sum(value for value, _ in parts))
        text = f"{' + '.join(self._number(value) for value, _ in parts)} = {total}"
        self._rows.append(_Row(label, parts, text if len(parts) == 2 else total, None, observed))
        return self

    def heading(self, text: str) -> Self:
        self._rows.append(_Row(text, None))
        return self

    def rule(self, value: float, label: str, role: str = "classical") -> Self:
        """A line across every bar, named in the key."""
        return self.band(value, value, label, role)

    def band(self, low: float, high: float, label: str, role: str = "classical") -> Self:
        """A shaded range behind every bar, named in the key."""
        check_finite(low=low, high=high)
        self._references.append((low, high, label, role))
        return self

    def describe(self) -> str:
        said = []
        for row in self._rows:
            words = f"{row.label} {row.text}".strip()
            if row.interval:
                words += f" ({' to '.join(map(self._number, row.interval))})"
            if row.observed is not None:
                words += f" ({self.observed} {self._number(row.observed)})"
            said.append(words)
        for low, high, label, _ in self._references:
            said.append(f"{label} at {' to '.join(map(self._number, sorted({low, high})))}")
        return "; ".join(said)

    def narrowest(self) -> float:
        return 235 if len(self._rows) <= 6 else math.inf

    def height(self, width: float) -> float:
        self._arranged = self._arrange(width)
        rows = sum(height for _, height in self._arranged[2])
        return rows + sum(len(wrap(key[0], width - 22, SMALL)) * _LINE for key in self._keys())

    def marks(self, box: Box) -> list[Mark]:
        indent, numbers, arranged = self._arranged
        left, right = box.left + indent, box.right - (numbers if indent else 0)
        low, high = self.limits

        def across(value: float) -> float:
            return left + (right - left) * min(max((value - low) / (high - low), 0), 1)

        def beyond(value: float) -> int:
            slack = 0.002 * (high - low)
            return int(value > high + slack) - int(value < low - slack)

        rules = [(a, role) for a, b, _, role in self._references if a == b and not beyond(a)]
        bands = [(a, b, role) for a, b, _, role in self._references if across(a) != across(b)]
        marks: list[Mark] = []
        top = box.top
        for row, (lines, height) in zip(self._rows, arranged, strict=True):
            if row.parts is None:
                middle = top + height - len(lines) * _LINE / 2 - 2
                marks += paragraph(lines, box.left, middle, role="data", size=SMALL, bold=True)
            else:
                middle = top + (height if indent else len(lines) * _LINE) / 2
                marks += paragraph(lines, box.left, middle, size=_name_size(box.width))
                marks.append(Words(box.right, middle, row.text, anchor="end", bold=True))
                y = middle if indent else top + len(lines) * _LINE + 2 + _THICK / 2
                marks.append(Shape((_strip(left, right, y),), "guide", fill=0.13))
                marks += [_reference(across(a), across(b), y, role) for a, b, role in bands]
                total = 0.0
                for order, (value, role) in enumerate(row.parts):
                    strip = _strip(across(total), across(total + value), y)
                    pale = row.hollow or order % 2 == 1
                    marks.append(Shape((strip,), role, 1.2 * pale, 0.25 if pale else 0.9))
                    total += value
                if row.parts and beyond(total):
                    marks += _arrowhead(across(total), y, beyond(total), row.parts[-1][1])
                if low < 0:
                    marks.append(Shape((_tick(across(0), y),), "guide", 1))
                marks += [_reference(across(a), across(a), y, role) for a, role in rules]
                if row.interval:
                    start, end = map(across, row.interval)
                    caps = [_tick(across(at), y, 4) for at in row.interval if not beyond(at)]
                    whisker = (start, y, end, y), *caps
                    marks += [Shape(whisker, "paper", 3.5), Shape(whisker, "ink", 1.5)]
                if row.observed is not None:
                    x, side, role = across(row.observed), beyond(row.observed), self.observed_role
                    marks += _arrowhead(x, y, side, role) if side else _diamond(x, y, role)
            top += height
        for label, role, width in self._keys():
            lines, x, y = wrap(label, box.width - 22, SMALL), box.left + 8, top + _LINE / 2 + 1
            if role:
                marks.append(_reference(x - width, x + width, y, role, 6))
            else:
                marks += _diamond(x, y, self.observed_role)
            middle = top + len(lines) * _LINE / 2 + 1
            marks += paragraph(lines, x + 14, middle, role=role or "data", size=SMALL)
            top += len(lines) * _LINE
        return marks

    def _number(self, value: float | None) -> str:
        return number(value, self.digits, self.percent)

    def _keys(self) -> list[tuple[str, str, float]]:
        keys = [(name, role, 6.0 * (a != b)) for a, b, name, role in self._references if name]
        if any(row.observed is not None for row in self._rows):
            keys.append((self.observed, "", 0))
        return keys

    def _arrange(self, width: float) -> tuple[float, float, list[tuple[tuple[str, ...], float]]]:
        """Short names go beside their bars, long ones above: (indent, numbers' room, rows)."""
        bars = [row for row in self._rows if row.parts is not None]
        names = 8 + max((text_width(row.label) for row in bars), default=0)
        # Room for the widest number on the scale, so that the bars do not twitch as values change.
        texts = [*map(self._number, self.limits), *(row.text for row in bars)]
        numbers = 8 + max(text_width(text, SIZE, True) for text in texts)
        beside = names + numbers < 0.55 * width
        spacing = 5 if self.tight else 11
        arranged: list[tuple[tuple[str, ...], float]] = []
        for row in self._rows:
            if row.parts is None:
                lines = wrap(row.label, width, SMALL, True)
                arranged.append((lines, len(lines) * _LINE + (spacing - 2 if arranged else 2)))
            elif beside:
                arranged.append(((row.label,), _THICK + spacing))
            else:
                room = (
                    width - 8 - max(text_width(text, SIZE, True) for text in (*texts[:2], row.text))
                )
                lines = wrap(row.label or " ", max(room, 40), _name_size(width))
                arranged.append((lines, len(lines) * _LINE + _THICK + spacing + self.tight))
        return names if beside else 0, numbers, arranged


def _name_size(width: float) -> float:
    return SIZE if width > 130 else SMALL


def _strip(start: float, end: float, y: float, half: float = _THICK / 2) -> Run:
    return Box(start, y - half, end, y + half).outline


def _tick(x: float, y: float, half: float = 8) -> Run:
    return x, y - half, x, y + half


def _reference(start: float, end: float, y: float, role: str, half: float = 9) -> Shape:
    if start == end:
        return Shape((_tick(start, y, half - 1),), role, 2.5)
    return Shape((_strip(start, end, y, half),), role, 1, 0.25)


def _arrowhead(x: float, y: float, side: int, role: str) -> list[Mark]:
    corners = ((x - 8 * side, y - 8, x + side, y, x - 8 * side, y + 8),)
    return [Shape(corners, "paper", 4, 1), Shape(corners, role, 0, 1)]


def _diamond(x: float, y: float, role: str) -> list[Mark]:
    corners = ((x - 6, y, x, y - 7, x + 6, y, x, y + 7),)
    return [Shape(corners, "paper", 2.5, 1), Shape(corners, role, 0, 1)]
