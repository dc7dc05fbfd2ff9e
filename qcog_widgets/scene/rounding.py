"""How many decimals a caption needs, so that its numbers bear out its words."""

_MOST = 9


def digits_apart(one: float, other: float = 0.0, least: int = 2) -> int:
    """The fewest decimals, from `least` up, that show two numbers to differ; `least` if equal."""
    if abs(one - other) <= 10**-_MOST:
        return least
    return next((n for n in range(least, _MOST) if round(one, n) != round(other, n)), _MOST)


def printed_gap(one: float, other: float, digits: int = 2) -> float:
    """The difference between two numbers as printed, so that no caption contradicts itself."""
    return round(one, digits) - round(other, digits)
