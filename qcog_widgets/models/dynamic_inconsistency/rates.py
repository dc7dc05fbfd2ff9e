"""The chance of taking a second gamble after a win, after a loss, and in a plan made beforehand.

Amounts are in hundreds of dollars. `curvature` (α) and `loss_aversion` (λ) shape their value.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.checks import check_finite, check_range
from qcog_widgets.models.sure_thing.thinking import predict_many
from qcog_widgets.quantum import Array
from qcog_widgets.trials import logistic

WIN, LOSS = 2.0, -1.0


@dataclass(frozen=True)
class Choices:
    after_win: float
    after_loss: float
    plan: float


def predict(
    *, curvature: float, loss_aversion: float, gamma: float, win: float = WIN, loss: float = LOSS
) -> Choices:
    """The quantum model of Busemeyer, Wang & Shiffrin (2015)."""
    return Choices(*quantum_rates(curvature, loss_aversion, gamma, win, loss).tolist())


def quantum_rates(
    curvature: ArrayLike,
    loss_aversion: ArrayLike,
    gamma: ArrayLike,
    win: ArrayLike = WIN,
    loss: ArrayLike = LOSS,
) -> Array:
    """`predict` for arrays, with the three rates along a last axis."""
    won, lost, _ = _advantages(curvature, loss_aversion, win, loss)
    return predict_many(np.tanh(won / 2), gamma, np.tanh(lost / 2))


def reference_point_rates(
    curvature: ArrayLike,
    loss_aversion: ArrayLike,
    sensitivity: ArrayLike,
    win: ArrayLike = WIN,
    loss: ArrayLike = LOSS,
) -> Array:
    """Their classical rival: a known result counts as money in hand, and an unknown one as none."""
    check_finite(sensitivity=sensitivity)
    advantages = np.stack(_advantages(curvature, loss_aversion, win, loss), axis=-1)
    return logistic(np.expand_dims(sensitivity, -1) * advantages)


def _advantages(
    curvature: ArrayLike, loss_aversion: ArrayLike, win: ArrayLike, loss: ArrayLike
) -> tuple[Array, Array, Array]:
    """How much better it feels to gamble than to stop, holding the win, the loss or nothing."""
    check_range(0, 10, curvature=curvature, loss_aversion=loss_aversion)
    check_range(0, 1e6, win=win)
    check_range(-1e6, 0, loss=loss)
    curvature, win, loss = np.asarray(curvature), np.asarray(win), np.asarray(loss)

    def value(amount: Array) -> Array:
        sign = np.sign(amount)
        return np.where(sign < 0, loss_aversion, 1) * sign * np.power(np.abs(amount), curvature)

    won, lost, both = value(win), value(loss), value(win + loss)
    doubling = np.exp2(curvature)
    return (doubling * won + both) / 2 - won, (doubling * lost + both) / 2 - lost, (won + lost) / 2
