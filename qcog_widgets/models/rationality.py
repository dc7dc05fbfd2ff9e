"""Bets on Linda, and what each account of judgment forbids.

A ticket pays 1 if its statement is true. A judge buys or sells any ticket at one price, and the
bookie chooses which. Tickets come in the order feminist, teller, both.
"""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum
from qcog_widgets.checks import as_finite, check_probability, check_range
from qcog_widgets.frozen import frozen
from qcog_widgets.models.primer import axis
from qcog_widgets.quantum import Array

WORLDS = ("Feminist teller", "Feminist, not a teller", "Teller, not a feminist", "Neither")
PAYOUTS = frozen(np.array([[1, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 0]]))
_TRADES = np.array(list(product((0, 1, -1), repeat=3)))
# Below this, a chance is rounding error.
_NEVER = 1e-12


def profits(prices: ArrayLike, bought: ArrayLike) -> Array:
    """The bookie's profit in each of the four worlds. A ticket sold counts as -1 bought."""
    return _gains(prices) @ as_finite(bought, "bought", (3,))


def sure_profit(prices: ArrayLike) -> float:
    """The most that the bookie can guarantee with at most one of each ticket; 0 if coherent."""
    return float((_gains(prices) @ _TRADES.T).min(axis=0).max())


def _gains(prices: ArrayLike) -> Array:
    check_probability(prices=prices)
    return PAYOUTS - as_finite(prices, "prices", (3,))


def cautious_price(probability: float, caution: float) -> float:
    """The sure sum worth as much as one ticket, if utility is money ** (1 - caution)."""
    check_probability(probability=probability)
    check_range(0, 0.95, caution=caution)
    return math.pow(probability, 1 / (1 - caution))


@dataclass(frozen=True)
class Book:
    """The judge's prices, and the profit of a bookie who buys "teller" and sells "both"."""

    teller: float
    both: float
    worst: float
    mean: float


def interviewed(feminist: float, teller: float, *, together: bool) -> Book:
    """Tickets settled by the answers of people whose arrow is at 0°, and priced accordingly.

    "Both" is asked as feminist, then teller. If `together`, that interview settles the teller
    ticket too; otherwise another person is asked about teller alone.
    """
    answers = quantum.answer_table(quantum.ray(0), axis(feminist), axis(teller))
    both = float(answers[0, 0])
    # Indexed by whether the teller ticket pays, then by whether the other does: yes first.
    if together:
        chances = np.array([[both, answers[1, 0]], [0, answers[:, 1].sum()]])
    else:
        alone = quantum.probability(quantum.ray(0), axis(teller))
        chances = np.outer([alone, 1 - alone], [both, 1 - both])
    price = float(chances[0].sum())
    gains = both - price + np.array([[0, 1], [-1, 0]])
    return Book(price, both, float(gains[chances > _NEVER].min()), float((gains * chances).sum()))


def allowed(one: float, other: float) -> dict[str, tuple[float, float]]:
    """The lowest and highest judgment of a conjunction that each account allows, given its parts.

    For projections the likelier part goes first. The range holds in any number of dimensions,
    because the angle between two subspaces obeys the triangle inequality.
    """
    check_probability(one=one, other=other)
    rarer, likelier = sorted([one, other])
    near, far = math.acos(math.sqrt(likelier)), math.acos(math.sqrt(rarer))
    turns = min(far + near, math.pi / 2), far - near
    low, high = (likelier * math.cos(turn) ** 2 for turn in turns)
    return {
        "Classical probability": (max(0, rarer + likelier - 1), rarer),
        "Projections": (low, high),
        "Weighted average": (rarer, likelier),
    }
