"""Writes marks as SVG."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from qcog_widgets.scene.lettering import FONTS, SIZE
from qcog_widgets.scene.marks import Discs, Handle, Mark, Shape, Words
from qcog_widgets.scene.palette import colours

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PAPER = "light-dark({},{})".format(*colours("paper"))
_HALO = f' stroke="#fff" stroke-width="3" paint-order="stroke" style="stroke:{_PAPER};'


def write(width: float, height: float, marks: Iterable[Mark], description: str) -> str:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{_text(description)}" '
        f'viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        f'font-family="{",".join(FONTS)},sans-serif" font-size="{SIZE}" fill="currentColor" '
        f'stroke-linecap="round" stroke-linejoin="round" style="background:{_PAPER}">'
    ]
    for mark in marks:
        if isinstance(mark, Words):
            parts.append(_words(mark))
        elif not isinstance(mark, Handle):
            path = _path(mark)
            if "n" in path:  # nan or inf
                raise ValueError("A point in the picture is NaN or infinite.")
            parts.append(f'<path d="{path}"{_paint(*mark[-5:])}/>')
    return "".join(parts) + "</svg>"


def still(wide: str, narrow: str, caption: str) -> str:
    """A figure that does not move, in whichever layout suits the screen."""
    return (
        '<figure class="qcog-still"><style>'
        ".qcog-still{margin:1em auto;max-width:700px}"
        ".qcog-still svg{max-width:100%;height:auto}"
        ".qcog-still svg+svg{display:none}@media screen and (max-width:560px){"
        ".qcog-still svg{display:none}.qcog-still svg+svg{display:block}}"
        f"</style>{wide}{narrow}<figcaption>{_text(caption)}</figcaption></figure>"
    )


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _path(mark: Shape | Discs) -> str:
    if isinstance(mark, Shape):
        return _outline(mark.fill is not None, *map(tuple, mark.runs))
    return _discs(mark.radius, tuple(mark.centres))


# Most marks stand still from one frame to the next.
@lru_cache(maxsize=256)
def _outline(closed: bool, *runs: tuple[float, ...]) -> str:
    return "".join([f"M{'%.1f %.1f ' * (len(run) // 2) % run}{'Z' * closed}" for run in runs])


@lru_cache(maxsize=128, typed=True)
def _discs(radius: float, centres: tuple[float, ...]) -> str:
    radius = round(radius, 1)
    arc = f"a{radius} {radius} 0 1 0"
    disc = f"M%.1f %.1fm{-radius} 0{arc} {2 * radius} 0{arc} {-2 * radius} 0"
    return disc * (len(centres) // 2) % centres


def _colour(role: str, style: str = ' style="') -> str:
    # Programs that do not know light-dark() fall back on the attribute.
    light, dark = colours(role)
    return f' color="{light}"{style}color:light-dark({light},{dark})"'


@lru_cache(maxsize=512)
def _paint(role: str, width: float, fill: float | None, dashed: bool, opacity: float) -> str:
    # The `opacity` attribute would make the browser paint each such mark on a layer of its own.
    if not fill:
        paint = ' fill="none"'
    else:
        paint = f' fill-opacity="{fill * opacity:.2f}"' if fill * opacity != 1 else ""
    paint += _colour(role)
    if width:
        paint += f' stroke="currentColor" stroke-width="{width:.2f}"'
        paint += f' stroke-opacity="{opacity:.2f}"' if opacity != 1 else ""
    return paint + ' stroke-dasharray="5 5"' if dashed else paint


@lru_cache(maxsize=512)
def _words(mark: Words) -> str:
    style = _colour(mark.role, _HALO) if mark.halo else _colour(mark.role)
    style += f' text-anchor="{escape(mark.anchor)}" font-size="{mark.size:g}"'
    style += ' font-weight="bold"' if mark.bold else ""
    return f'<text x="{mark.x:.1f}" y="{mark.baseline:.1f}"{style}>{_text(mark.text)}</text>'
