"""Models of one person's plans and final choices, for any list of even-odds gambles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from qcog_widgets import trials
from qcog_widgets.checks import check_one_of, check_positive
from qcog_widgets.family import Design, Family
from qcog_widgets.models.dynamic_inconsistency.rates import quantum_rates, reference_point_rates
from qcog_widgets.quantum import Array

RESULTS = ("won", "lost", "unknown")
_ANSWERS = ("take", "reject")


@dataclass(frozen=True)
class Bet:
    """One choice about playing a gamble again. `gain` and `loss` are both positive.

    `first` is what the person knows of the first play; a plan is a choice made while it is
    "unknown". A final choice that follows a plan has that plan, "take" or "reject".
    """

    gain: float
    loss: float
    first: str
    plan: str = ""

    def __post_init__(self) -> None:
        check_positive(gain=self.gain, loss=self.loss)
        check_one_of(RESULTS, first=self.first)
        check_one_of(("", *_ANSWERS), plan=self.plan)

    def __str__(self) -> str:
        planned = f", planned to {self.plan}" if self.plan else ""
        return f"+{self.gain:g} or -{self.loss:g}, {self.first}{planned}"


def gamble_families(bets: Sequence[Bet], unit: float | None = None) -> tuple[Family, Family]:
    """Busemeyer, Wang & Shiffrin's (2015) two models of [bet][take, reject], with their ranges.

    `repeat` is the chance of simply repeating a plan. Amounts are divided by `unit`. That is half
    the largest gain unless given, as in their study, so the currency does not matter.
    """
    trials.check_conditions(bets, Bet)
    unit = max(bet.gain for bet in bets) / 2 if unit is None else unit
    check_positive(unit=unit)
    amounts = [(bet.gain / unit, -bet.loss / unit) for bet in bets]
    gambles, gamble_of = np.unique(amounts, axis=0, return_inverse=True)
    result_of = [RESULTS.index(bet.first) for bet in bets]
    planned = np.array([bool(bet.plan) for bet in bets])
    planned_to_take = np.array([bet.plan == "take" for bet in bets])

    def family(name: str, rates: Callable[..., Array], own: str, low: float, high: float) -> Family:
        def predict(curvature: Array, loss_aversion: Array, repeat: Array, **last: Array) -> Array:
            columns = (values[:, None] for values in (curvature, loss_aversion, last[own]))
            afresh = rates(*columns, *gambles.T)[:, gamble_of.ravel(), result_of]
            repeats = np.outer(repeat, planned)
            return trials.two_answers(afresh + repeats * (planned_to_take - afresh))

        ranges = {"curvature": (0.4, 1.4), "loss_aversion": (0.5, 2.5), "repeat": (0.0, 1.0)}
        whole = Family(name, predict, ranges | {own: (low, high)}, vectorised=True)
        return whole if planned.any() else whole.fix(repeat=0)

    return (
        family("Quantum", quantum_rates, "gamma", -5, 5),
        family("Reference point", reference_point_rates, "sensitivity", 0, 4),
    )


def _read(gain: str, loss: str, first: str, final: str, plan: str = "") -> list[tuple[Bet, str]]:
    if not (plan or final):
        return []
    # A loss is written with its minus sign as often as without.
    amounts = trials.read_amount("gain", gain), abs(trials.read_amount("loss", loss))
    pairs = []
    if plan:
        plan = trials.read_word("plan", plan, _ANSWERS)
        pairs.append((Bet(*amounts, "unknown"), plan))
    if final:
        bet = Bet(*amounts, trials.read_word("first", first, RESULTS), plan)
        pairs.append((bet, trials.read_word("final", final, _ANSWERS)))
    return pairs


DESIGN = Design(
    name="gamble",
    summary="Playing an even-odds gamble again, before and after learning the first result",
    columns={
        "gain": "what a win pays",
        "loss": "what a loss costs",
        "first": "the first play's result, as known at the final choice: won, lost or unknown",
        "plan": "optional: take or reject, as planned before that result",
        "final": "take or reject",
    },
    read=_read,
    rivals=gamble_families,
    answers=_ANSWERS,
    method="The quantum and reference-point models were those of Busemeyer, Wang and Shiffrin "
    "(2015), with their parameter ranges. Both valued money by a power function with loss "
    "aversion, in units of half the largest gain, and allowed a chance of repeating any plan.",
)
