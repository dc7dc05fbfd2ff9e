"""Lab 4: a Bayes net, its quantum form, and the tensor product that joins them."""

import numpy as np

from qcog_widgets import quantum
from qcog_widgets.interaction import Angle, Slider, explorer
from qcog_widgets.labs import cases
from qcog_widgets.labs.primer import NOT_SQUARED
from qcog_widgets.labs.step import Case, Function, Pick, Step
from qcog_widgets.labs.yours import Yours
from qcog_widgets.quantum import Array
from qcog_widgets.scene import Plot, Scene
from qcog_widgets.widgets.explorer import Explorer

# Trueblood & Mistry's Figure 1: p(ache), as [dinner][stress].
_ACHE = np.array([[0.8, 0.7], [0.2, 0.1]])


def _joint(dinner: float, stress: float, ache: Array) -> Array:
    causes = np.outer([dinner, 1 - dinner], [stress, 1 - stress])
    return np.stack([causes * ache, causes * (1 - ache)], axis=-1)


def _diagnose(joint: Array) -> float:
    return joint[0, :, 0].sum() / joint[:, :, 0].sum()


def _judge(psi: Array, evidence: list[Array], target: Array) -> float:
    return quantum.conditional(psi, target, given=evidence)


def _net(rng: np.random.Generator) -> Case:
    return *cases.chances(rng, 2), np.reshape(cases.chances(rng, 4), (2, 2))


def _evidence(rng: np.random.Generator) -> Case:
    psi, target, *evidence = cases.state_and_answers(rng, 3)
    return psi, evidence, target


STEPS = {
    "joint": Step(
        _joint,
        _net,
        {
            "Transposed: the table of aches is [dinner][stress].": (
                lambda dinner, stress, ache: _joint(dinner, stress, ache.T)
            ),
            "Index 0 is true and index 1 is false, on all three axes.": (
                lambda dinner, stress, ache: _joint(dinner, stress, 1 - ache)
            ),
        },
    ),
    "diagnose": Step(
        _diagnose,
        lambda rng: (_joint(*_net(rng)),),
        {
            "Not normalised: that is p(dinner and ache). Divide it by p(ache).": (
                lambda joint: joint[0, :, 0].sum()
            ),
            "That is p(ache given dinner), the inverse fallacy. Divide by p(ache) instead.": (
                lambda joint: joint[0, :, 0].sum() / joint[0].sum()
            ),
        },
    ),
    "amplitudes": Step(
        lambda joint: np.sqrt(joint).ravel(),
        lambda rng: (_joint(*_net(rng)),),
        {
            "Those are probabilities. An amplitude is the square root of one.": np.ravel,
            "That rescales the probabilities. Take the square root of each instead.": (
                lambda joint: quantum.normalise(joint.ravel())
            ),
        },
    ),
    "tensor": Step(
        np.kron,
        lambda rng: tuple(rng.normal(size=(size, size)) for size in rng.integers(2, 4, 2)),
        {
            "Wrong order: each entry of the first matrix multiplies the whole of the second.": (
                lambda one, other: np.kron(other, one)
            )
        },
    ),
    "judge": Step(
        _judge,
        _evidence,
        {
            "Wrong order: the evidence acts in the order in which it was heard.": (
                lambda psi, evidence, target: _judge(psi, evidence[::-1], target)
            ),
            "Not normalised: after the evidence, stretch the state back to length 1.": (
                lambda psi, evidence, target: quantum.probability(psi, *evidence, target)
            ),
            NOT_SQUARED: lambda psi, evidence, target: _judge(psi, evidence, target) ** 0.5,
        },
    ),
}


def own_question(pick: Pick) -> tuple[str, float]:
    dinner, stress = pick(5, 60) / 100, pick(10, 90) / 100
    text = (
        f"Keep the chapter's table of aches, with p(dinner) = {dinner} and p(stress) = {stress}. "
        "What is p(dinner given ache)?"
    )
    return text, _diagnose(_joint(dinner, stress, _ACHE))


def stomach(joint: Function, diagnose: Function) -> Explorer:
    """The student's diagnosis of a stomach ache, at every base rate of unusual dinners."""

    @explorer("Your Bayes net", stress=Slider(0.6, "p(stress)"))
    def your_net(stress: float) -> Scene:
        yours, priors = Yours(), np.linspace(0, 1, 26)
        chart = Plot(x=(0, 1), x_label="p(dinner)", y_label="p(dinner given ache)")
        expected = np.array([_diagnose(_joint(prior, stress, _ACHE)) for prior in priors])
        yours.curve(
            chart, priors, lambda p: diagnose(joint(p, stress, _ACHE)), expected, "classical"
        )
        return Scene(chart, caption=yours.caption)

    return your_net()


def common_cause(tilt: float) -> tuple[Array, Array, Array, Array]:
    """A state for Y ← X → Z, and the projectors for X, Y and Z. The tilt is in degrees.

    At 0° this is a Bayes net. A tilt turns Z's question towards Y's; it is the course's own.
    """
    effect = np.array([[0.82, 0.18], [0.1, 0.9]])
    psi = np.sqrt(0.5 * effect[:, :, None] * effect[:, None, :]).ravel()
    true, any_value, turn = np.diag([1.0, 0]), np.eye(2), np.eye(4)
    cosine, sine = quantum.ray(tilt)
    # The plane in which the two effects disagree: (Y, not Z) and (not Y, Z).
    turn[1:3, 1:3] = [[cosine, -sine], [sine, cosine]]
    z = np.kron(any_value, turn @ np.kron(any_value, true) @ turn.T)
    x, y = np.kron(true, np.eye(4)), quantum.tensor(any_value, true, any_value)
    return psi, x, y, z


def markov(judge: Function) -> Explorer:
    """The student's `judge` on a common cause whose effects' questions can be tilted."""

    @explorer("Your Markov violation", tilt=Angle(0, "Tilt", low=0, high=45))
    def your_violation(tilt: float) -> Scene:
        psi, x, y, z = common_cause(tilt)
        present, absent = [x, y], [x, quantum.complement(y)]
        yours = Yours("p(Z), given that its cause X is present")
        yours.bar("Y present", lambda: judge(psi, present, z), _judge(psi, present, z))
        yours.bar("Y absent", lambda: judge(psi, absent, z), _judge(psi, absent, z))
        return Scene(yours.bars, caption=yours.caption)

    return your_violation()
