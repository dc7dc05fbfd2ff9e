"""Models of one person's choices in any list of prisoner's dilemmas."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from qcog_widgets import trials
from qcog_widgets.checks import check_finite, check_one_of
from qcog_widgets.family import Design, Family
from qcog_widgets.models.sure_thing.thinking import predict_many
from qcog_widgets.quantum import Array

NEWS = ("defects", "cooperates", "unknown")
_MOVES = ("defect", "cooperate")
# A table may give either move in any of these forms.
_FORMS = (("d", "defect", "defects", "defected"), ("c", "cooperate", "cooperates", "cooperated"))


@dataclass(frozen=True)
class Game:
    """What the player is told that the other does, and what defecting gains in either case."""

    news: str
    gain_if_defects: float = 1.0
    gain_if_cooperates: float = 1.0

    def __post_init__(self) -> None:
        check_one_of(NEWS, news=self.news)
        check_finite(
            gain_if_defects=self.gain_if_defects, gain_if_cooperates=self.gain_if_cooperates
        )

    def __str__(self) -> str:
        return f"{self.news}, gains {self.gain_if_defects:g} and {self.gain_if_cooperates:g}"


def dilemma_families(games: Sequence[Game]) -> tuple[Family, ...]:
    """Quantum, Markov and best-response models of [game][defect, cooperate].

    Gains count as shares of the largest, so their unit does not matter. Where they differ, a
    second quantum model has a payoff in proportion to each.
    """
    trials.check_conditions(games, Game)
    news = np.array([NEWS.index(game.news) for game in games])
    gains = np.array([(game.gain_if_defects, game.gain_if_cooperates) for game in games], float)
    if not gains.any():
        raise ValueError("Defecting must gain or lose something in at least one game.")
    gains /= abs(gains).max()
    payoffs, payoff_of = np.unique(gains, axis=0, return_inverse=True)
    told, told_defects = news < 2, news == 0

    def quantum(mu: Array, gamma: Array) -> Array:
        return trials.two_answers(predict_many(mu, gamma)[:, news])

    def by_gain(mu: Array, gamma: Array) -> Array:
        rates = predict_many(
            np.outer(mu, payoffs[:, 0]), gamma[:, None], np.outer(mu, payoffs[:, 1])
        )
        return trials.two_answers(rates[:, payoff_of.ravel(), news])

    def markov(first: Array, second: Array) -> Array:
        return trials.two_answers(np.stack([first, second, (first + second) / 2], axis=1)[:, news])

    def best_response(sensitivity: Array, bonus: Array, weight: Array) -> Array:
        belief = np.where(told, told_defects, weight[:, None])
        gain = belief * gains[:, 0] + (1 - belief) * gains[:, 1]
        strength = sensitivity[:, None] * gain + np.outer(bonus, told)
        return trials.two_answers(trials.logistic(strength))

    ranges = {"sensitivity": (-10, 10), "bonus": (-10, 10), "weight": (0, 1)}
    rival = Family("Best response", best_response, ranges, vectorised=True)
    # A guess about the other matters only where it changes the gain.
    guess_matters = np.diff(gains[~told]).any()
    turns = {"mu": (-1, 1), "gamma": (-5, 5)}
    families = (
        Family("Quantum", quantum, turns, vectorised=True),
        Family("Markov", markov, {"first": (0, 1), "second": (0, 1)}, vectorised=True),
        rival if guess_matters else rival.fix(weight=0.5),
        Family("Quantum by gain", by_gain, turns, vectorised=True),
    )
    return families if np.ptp(gains) else families[:3]


def _read(
    condition: str, choice: str, gain_if_defects: str = "1", gain_if_cooperates: str = "1"
) -> list[tuple[Game, str]]:
    if not choice:
        return []
    game = Game(
        _read_move("condition", condition, NEWS),
        trials.read_amount("gain_if_defects", gain_if_defects),
        trials.read_amount("gain_if_cooperates", gain_if_cooperates),
    )
    return [(game, _read_move("choice", choice, _MOVES))]


def _read_move(column: str, text: str, options: Sequence[str]) -> str:
    meant = {form: word for word, forms in zip(options, _FORMS, strict=False) for form in forms}
    return trials.read_word(column, meant.get(text.lower(), text), options)


DILEMMA_DESIGN = Design(
    name="dilemma",
    summary="Prisoner's dilemmas, played with and without news of the other's move",
    columns={
        "condition": "what the player was told that the other does: defects, cooperates or unknown",
        "choice": "defect or cooperate; D and C will do",
        "gain_if_defects": "optional: the payoff for defecting minus that for cooperating, if the "
        "other defects",
        "gain_if_cooperates": "optional: the same, if the other cooperates",
    },
    read=_read,
    rivals=dilemma_families,
    answers=_MOVES,
    method="The quantum model was that of Pothos and Busemeyer (2009), with one payoff for all "
    "games; where the gains from defecting differed, a variant made the payoff proportional to "
    "them. The Markov model had any two rates when told and their mean when not, as does every "
    "Markov model that starts from even odds. The best-response model, after Busemeyer's public "
    "code for the data of Busemeyer, Matthew and Wang (2006), chose logistically by expected "
    "gain, plus a bonus for defecting when told either move.",
)
