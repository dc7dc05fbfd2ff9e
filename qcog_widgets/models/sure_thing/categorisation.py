"""Models of one person's categorising and deciding, for any list of kinds of face."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from qcog_widgets import trials
from qcog_widgets.checks import check_one_of
from qcog_widgets.family import Design, Family
from qcog_widgets.models.sure_thing.thinking import predict_many
from qcog_widgets.quantum import Array

# The first stage asks "is it bad?"; the others ask "attack?".
STAGES = ("categorise", "after bad", "after good", "alone")
_ANSWERS = ("bad or attack", "good or withdraw")


@dataclass(frozen=True)
class FaceChoice:
    """A kind of face, by any name, and which choice is being made about it."""

    face: str
    stage: str

    def __post_init__(self) -> None:
        check_one_of(STAGES, stage=self.stage)

    def __str__(self) -> str:
        return f"{self.face} face, {self.stage}"


def categorisation_families(choices: Sequence[FaceChoice]) -> tuple[Family, ...]:
    """A quantum and two Markov models of [choice][bad or attack, good or withdraw].

    A parameter of one kind of face ends in its name, as in `p_bad[round]`.
    """
    trials.check_conditions(choices, FaceChoice)
    faces = list(dict.fromkeys(choice.face for choice in choices))
    face_of = [faces.index(choice.face) for choice in choices]
    stage_of = [STAGES.index(choice.stage) for choice in choices]

    def ranges(low: float, high: float, *names: str) -> dict[str, tuple[float, float]]:
        return {f"{name}[{face}]": (low, high) for name in names for face in faces}

    def by_face(values: dict[str, Array], name: str) -> Array:
        keys = [name if name in values else f"{name}[{face}]" for face in faces]
        return np.stack([values[key] for key in keys], axis=1)

    def answers(bad: Array, after_bad: Array, after_good: Array, interference: Array) -> Array:
        alone = bad * after_bad + (1 - bad) * after_good + interference
        stages = np.stack([bad, after_bad, after_good, alone], axis=-1)
        return trials.two_answers(stages[:, face_of, stage_of])

    def quantum(**values: Array) -> Array:
        bad, mu_bad, mu_good = (by_face(values, name) for name in ("p_bad", "mu_bad", "mu_good"))
        rates = predict_many(mu_bad, values["gamma"][:, None], mu_good)
        after_bad, after_good, even_odds = np.moveaxis(rates, -1, 0)
        interference = np.sqrt(bad * (1 - bad)) * (2 * even_odds - after_bad - after_good)
        return answers(bad, after_bad, after_good, interference)

    def markov(**values: Array) -> Array:
        bad, *attacks = (by_face(values, name) for name in ("p_bad", "after_bad", "after_good"))
        return answers(bad, attacks[0], attacks[1], np.zeros(1))

    categories = ranges(0, 1, "p_bad")
    turns = categories | ranges(-1, 1, "mu_bad", "mu_good") | {"gamma": (-5, 5)}
    shared = categories | {"after_bad": (0, 1), "after_good": (0, 1)}
    separate = categories | ranges(0, 1, "after_bad", "after_good")
    return (
        Family("Quantum", quantum, turns, vectorised=True),
        Family("Markov", markov, shared, vectorised=True),
        Family("Markov by face", markov, separate, vectorised=True),
    )[: 2 if len(faces) == 1 else 3]


def _read(face: str, category: str, action: str) -> list[tuple[FaceChoice, str]]:
    if not face:
        raise ValueError("face must name the kind of face.")
    face = face.lower()
    called = trials.read_word("category", category, ("good", "bad", "none"))
    pairs = []
    if called != "none":
        pairs.append((FaceChoice(face, "categorise"), _ANSWERS[called == "good"]))
    if action:
        withdrew = trials.read_word("action", action, ("attack", "withdraw")) == "withdraw"
        stage = "alone" if called == "none" else f"after {called}"
        pairs.append((FaceChoice(face, stage), _ANSWERS[withdrew]))
    return pairs


CATEGORISATION_DESIGN = Design(
    name="categorisation",
    summary="Attacking or withdrawing from a face, with and without categorising it first",
    columns={
        "face": "the kind of face, by any name",
        "category": "what the person called it: good, bad, or none when deciding alone",
        "action": "attack or withdraw",
    },
    read=_read,
    rivals=categorisation_families,
    answers=_ANSWERS,
    method="The quantum model was that of Pothos and Busemeyer (2009), applied to this task in the "
    "manner of Wang and Busemeyer (2016): each kind of face had a chance of being called bad and "
    "a payoff for attacking under each category, and all shared one dissonance. In the Markov "
    "model (Busemeyer, Wang and Lambert-Mogiliansky, 2009) the action depended on the category "
    "alone, whether or not that was reported; in its wider form it depended on the face too.",
)
