"""What projection predicts when a question comes back, or when the questions keep coming."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum
from qcog_widgets.checks import check_finite, check_whole
from qcog_widgets.quantum import Array

MAX_RUN = 1000


@dataclass(frozen=True)
class Run:
    """Three probabilities for each question in a run, which are easily confused.

    `all_yes` is the squared length of the vector that shrinks. `yes_after_all_yes` is the next
    answer of someone who has said yes so far. `yes` is the rate among everybody.
    """

    all_yes: Array
    yes_after_all_yes: Array
    yes: Array


def changed_answer(state: ArrayLike, a: ArrayLike, b: ArrayLike) -> float:
    """The chance that the two answers to A differ when the questions are A, B, A."""
    table = quantum.answer_table(state, a, b, a)
    return float(table[0, :, 1].sum() + table[1, :, 0].sum())


def run_of_questions(step: float, questions: int) -> Run:
    """Newell, van Ravenzwaaij & Donkin's (2013) run: each yes axis is `step` past the last.

    The first is `step` past the state.
    """
    check_finite(step=step)
    check_whole(1, MAX_RUN, questions=questions)
    same, asked = math.cos(math.radians(step)) ** 2, np.arange(1, questions + 1)
    return Run(same**asked, np.full(questions, same), (1 + (2 * same - 1) ** asked) / 2)
