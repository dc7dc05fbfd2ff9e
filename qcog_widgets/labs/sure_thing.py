"""Lab 6: the dilemma's Hamiltonian, a likelihood and a fit."""

from functools import partial

import numpy as np

from qcog_widgets import quantum
from qcog_widgets.interaction import Slider, explorer
from qcog_widgets.labs import cases
from qcog_widgets.labs.primer import NO_CONJUGATE, NOT_SQUARED
from qcog_widgets.labs.step import Case, Function, Pick, Step
from qcog_widgets.labs.yours import Yours
from qcog_widgets.models import sure_thing
from qcog_widgets.models.sure_thing.thinking import (
    DEFECTS,
    DISSONANCE,
    KNOWN_COOPERATE,
    KNOWN_DEFECT,
    UNKNOWN,
)
from qcog_widgets.quantum import Array
from qcog_widgets.scene import Plot, Scene
from qcog_widgets.widgets.explorer import Explorer

_CONDITIONS = (
    ("Told “defects”", KNOWN_DEFECT, "first"),
    ("Told “cooperates”", KNOWN_COOPERATE, "second"),
    ("Not told", UNKNOWN, "quantum"),
)


def _hermitian(rng: np.random.Generator) -> Array:
    matrix = cases.vector(rng, 16).reshape(4, 4)
    return matrix + matrix.conj().T


def _transposed_only(hamiltonian: Array, time: float) -> Array:
    energies, axes = np.linalg.eigh(hamiltonian)
    return axes * np.exp(-1j * energies * time) @ axes.T


def _log_likelihood(rates: Array, defections: Array, games: int) -> float:
    return defections @ np.log(rates) + (games - defections) @ np.log(1 - rates)


def _games(rng: np.random.Generator) -> Case:
    return np.array(cases.chances(rng, 3)), rng.integers(1, 50, 3), int(rng.integers(50, 100))


def _best(scores: Array, mus: Array, gammas: Array) -> list[float]:
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    return [mus[row], gammas[column]]


STEPS = {
    "hamiltonian": Step(
        sure_thing.hamiltonian,
        lambda rng: (rng.uniform(-1, 1), rng.uniform(0.5, 3)),
        {
            "Not normalised: divide h by √(1 + μ²).": lambda mu, gamma: (
                sure_thing.hamiltonian(mu, 0) * np.hypot(1, mu) + gamma * DISSONANCE
            ),
            "Wrong order: h acts on the action, which is the second factor of I ⊗ h.": (
                lambda mu, gamma: (
                    np.kron(sure_thing.hamiltonian(mu, 0)[:2, :2], np.eye(2)) + gamma * DISSONANCE
                )
            ),
            "The second term has a minus sign.": lambda mu, gamma: sure_thing.hamiltonian(
                mu, -gamma
            ),
            "The second term is divided by √2.": lambda mu, gamma: sure_thing.hamiltonian(
                mu, gamma * np.sqrt(2)
            ),
        },
    ),
    "unitary": Step(
        quantum.unitary,
        lambda rng: (_hermitian(rng), rng.uniform(0.2, 2)),
        {
            "np.exp works entry by entry. Apply it to the eigenvalues, not to the matrix.": (
                lambda h, time: np.exp(-1j * h * time)
            ),
            "Time runs backwards: the exponent is −i × eigenvalue × time.": (
                lambda h, time: quantum.unitary(-h, time)
            ),
            "No conjugate: V† is V.conj().T, and not V.T.": _transposed_only,
        },
    ),
    "defects": Step(
        lambda psi: quantum.probability(psi, np.diag(DEFECTS)),
        lambda rng: (quantum.normalise(cases.vector(rng, 4)),),
        {
            "That is the belief that the other defects. The action alternates: entries 0 and 2.": (
                lambda psi: (abs(psi[:2]) ** 2).sum()
            ),
            "Square each amplitude before adding: these two outcomes do not interfere.": (
                lambda psi: abs(psi[0] + psi[2]) ** 2
            ),
            NOT_SQUARED: lambda psi: np.linalg.norm(psi[::2]),
            NO_CONJUGATE: lambda psi: (psi[::2] ** 2).sum(),
        },
    ),
    "log_likelihood": Step(
        _log_likelihood,
        _games,
        {
            "The games in which people cooperated count too, each with log(1 − rate).": (
                lambda rates, defections, _: defections @ np.log(rates)
            ),
            "The sign is reversed: a log likelihood is negative, and higher is better.": (
                lambda rates, defections, games: -_log_likelihood(rates, defections, games)
            ),
        },
    ),
    "best": Step(
        _best,
        lambda rng: (-rng.uniform(1, 99, (5, 5)), rng.uniform(size=5), rng.uniform(size=5)),
        {
            "That is the worst fit. The best has the highest log likelihood.": (
                lambda scores, mus, gammas: _best(-scores, mus, gammas)
            ),
            "Transposed: a row is a value of μ, and a column a value of γ.": (
                lambda scores, mus, gammas: _best(scores.T, mus, gammas)
            ),
        },
    ),
}


def own_question(pick: Pick) -> tuple[str, float]:
    mu, gamma = pick(30, 90) / 100, pick(140, 260) / 100
    text = f"With μ = {mu} and γ = {gamma}, how likely is a player who is not told to defect?"
    return text, sure_thing.predict(mu=mu, gamma=gamma).unknown


def dilemma(hamiltonian: Function, unitary: Function, defects: Function) -> Explorer:
    """The three conditions through time, from the student's three functions."""

    @explorer(
        "Your dilemma",
        presets={"Published": {}, "Payoffs alone": {"gamma": 0}},
        mu=Slider(0.51, "Payoffs, μ", low=-1, high=1),
        gamma=Slider(2.09, "Wishful thinking, γ", low=0, high=4),
    )
    def your_dilemma(mu: float, gamma: float) -> Scene:
        def rate(start: Array, time: float) -> float:
            return defects(unitary(hamiltonian(mu, gamma), time) @ start)

        yours, times = Yours("At the decision, t = π/2"), np.linspace(0, np.pi / 2, 25)
        chart = Plot(x=(0, np.pi / 2), x_label="time", y_label="p(defect)", weight=1.3)
        courses = sure_thing.predict_many(mu, gamma, time=times).T
        for (name, start, role), expected in zip(_CONDITIONS, courses, strict=True):
            yours.curve(chart, times, partial(rate, start), expected, role)
            yours.bar(name, partial(rate, start, np.pi / 2), expected[-1], role)
        return Scene(chart, yours.bars, caption=yours.caption)

    return your_dilemma()
