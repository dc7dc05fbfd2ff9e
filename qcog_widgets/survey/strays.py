"""Which numbers in a column of ratings may be no ratings at all.

A small sample leaves gaps anywhere in its scale, so a gap alone proves nothing. A number is in
doubt only if it looks like a code for a missing answer, or lies far beyond a short scale.
"""

import re

_LARGE_CODE = re.compile(r"-?(9+[5-9]|66+|77+|88+)")
_SMALL_CODES = {-9, -8, -7, -1, 7, 8, 9}
# A scale with more points than this is a slider, which usually runs to 100.
_SHORT = 20


def find_strays(numbers: set[float]) -> tuple[set[float], set[float]]:
    """The numbers that are surely codes, and those that could be ratings, codes or slips."""
    large = {x for x in numbers if _LARGE_CODE.fullmatch(f"{x:g}")}
    scale = numbers - large
    scale -= _negative_codes(scale)
    sizes = sorted({abs(x) for x in scale})
    while stray := next((n for n in range(1, len(sizes)) if _stand_apart(sizes[:n], sizes[n:])), 0):
        del sizes[stray:]
    top = max(sizes, default=0)
    scale = {x for x in scale if abs(x) <= top}
    codes = {x for x in large if x < 0 <= min(scale, default=0)}
    codes |= {x for x in large if top <= _SHORT or abs(x) > max(100, 2 * top)}
    ratings = {x for x in large - codes if top > 50 and abs(x) <= max(100, top)}
    return codes, numbers - scale - codes - ratings


def are_two_scales(one: set[float], other: set[float]) -> bool:
    """Whether one question's ratings stop where a scale might, and the other's go twice as far."""
    short, long = sorted(({abs(x) for x in side} or {0} for side in (one, other)), key=max)
    top = max(short)
    return len(short) > 2 and (top <= _SHORT or top % 50 == 0) and 2 * top <= max(long)


def _negative_codes(numbers: set[float]) -> set[float]:
    """A scale with two poles runs on through zero, and about as far each way."""
    negative, top = {x for x in numbers if x < 0}, max(numbers, default=0)
    if not negative or top <= 1 or min(negative) <= -10:
        return set()
    bipolar = negative - _SMALL_CODES and max(negative) >= -2 and top <= -2 * min(negative)
    return set() if bipolar else negative


def _stand_apart(below: list[float], above: list[float]) -> bool:
    top, gap = below[-1], above[0] - below[-1]
    if {*above} <= _SMALL_CODES:
        return gap > 1
    far = above[0] >= 10 and gap > max(2, top / 2) and (top <= _SHORT or above[0] > 100)
    return far and len(above) < max(2, len(below))
