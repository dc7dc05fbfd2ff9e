"""Lab 1: a state, a projector, and Born's and Lüders' rules."""

import numpy as np

from qcog_widgets import quantum
from qcog_widgets.interaction import Angle, explorer
from qcog_widgets.labs import cases
from qcog_widgets.labs.step import Function, Pick, Step
from qcog_widgets.labs.yours import Yours
from qcog_widgets.models.primer import axis
from qcog_widgets.scene import Plane, Scene
from qcog_widgets.widgets.explorer import Explorer

NO_CONJUGATE = (
    "No conjugate: the squared size of a complex number z is abs(z) ** 2, or z.conj() * z, "
    "and not z * z."
)
NOT_SQUARED = "Not squared: that is the shadow's length, and the probability is its square."

STEPS = {
    "ket": Step(
        quantum.ray,
        lambda rng: (rng.uniform(-180, 180),),
        {
            "Radians for degrees: np.cos and np.sin take radians. Use np.radians(angle).": (
                lambda angle: [np.cos(angle), np.sin(angle)]
            ),
            "Wrong order: the cosine comes first, so that 0° is (1, 0).": (
                lambda angle: quantum.ray(90 - angle)
            ),
        },
    ),
    "normalise": Step(
        quantum.normalise,
        lambda rng: (cases.vector(rng),),
        {
            "That divides by the squared length. Take its square root first.": (
                lambda v: v / np.vdot(v, v)
            ),
            "That makes the entries add up to 1. It is their squares that must.": (
                lambda v: v / v.sum()
            ),
            NO_CONJUGATE: lambda v: v / np.sqrt(v @ v),
        },
    ),
    "projector": Step(
        quantum.projector,
        lambda rng: (cases.vector(rng),),
        {
            "Not normalised: bring the vector to length 1 first.": lambda v: np.outer(v, v.conj()),
            "No conjugate: ⟨v| is v.conj(), so |v⟩⟨v| is np.outer(v, v.conj()).": (
                lambda v: np.outer(v, v) / np.vdot(v, v)
            ),
            "Wrong order: the conjugate belongs to the second factor, ⟨v|.": (
                lambda v: quantum.projector(v).T
            ),
        },
    ),
    "born": Step(
        quantum.probability,
        lambda rng: cases.state_and_answers(rng, 1),
        {
            NOT_SQUARED: lambda psi, p: np.linalg.norm(p @ psi),
            NO_CONJUGATE: lambda psi, p: ((p @ psi) ** 2).sum(),
            "Wrong order: the matrix goes on the left, as in P @ psi.": (
                lambda psi, p: quantum.probability(psi, p.T)
            ),
        },
    ),
    "lueders": Step(
        quantum.collapse,
        lambda rng: cases.state_and_answers(rng, 1),
        {
            "Not normalised: that is the shadow. Stretch it back to length 1.": (
                lambda psi, p: p @ psi
            ),
            "That divides by the probability. The shadow's length is its square root.": (
                lambda psi, p: p @ psi / quantum.probability(psi, p)
            ),
        },
    ),
}


def own_question(pick: Pick) -> tuple[str, float]:
    state = [pick(1, 9) for _ in range(3)]
    answer = [pick(1, 9), pick(1, 9), -pick(1, 9)]
    text = f"A state points along {state}, and yes along {answer}. What is the probability of yes?"
    return text, quantum.probability(state, quantum.projector(answer))


def arrow(ket: Function) -> Explorer:
    """The student's `ket`, drawn over the arrow that it should be."""

    @explorer("Your arrow", angle=Angle(37, "Angle"))
    def your_arrow(angle: float) -> Scene:
        yours, expected = Yours("Your amplitudes", (-1, 1)), quantum.ray(angle)
        plane = Plane(weight=1.3).axis(0, "happy", opposite="not happy")
        plane.state(angle, "expected", "guide", drag="angle", dashed=True)
        if (tip := yours.value(lambda: ket(angle), expected)) is not None:
            plane.arrow((0, 0), tip.clip(-1.2, 1.2), "state", width=3)
        yours.bar("Happy", lambda: ket(angle)[0], expected[0], "first")
        yours.bar("Not happy", lambda: ket(angle)[1], expected[1], "first")
        return Scene(plane, yours.bars, caption=yours.caption)

    return your_arrow()


def shadow(projector: Function, born: Function) -> Explorer:
    """The shadow that the student's `projector` casts, and their `born` for yes and no."""

    @explorer("Your shadow", state=Angle(70, "Arrow"), answer=Angle(20, "Yes axis"))
    def your_shadow(state: float, answer: float) -> Scene:
        yours, psi, yes = Yours("Your probabilities"), quantum.ray(state), axis(answer)
        plane = Plane(weight=1.3).axis(answer, "yes", opposite="no", drag="answer")
        plane.shadow(state, answer, "guide", width=11)
        chance = quantum.probability(psi, yes)
        yours.bar("Yes", lambda: born(psi, yes), chance)
        yours.bar("No", lambda: born(psi, quantum.complement(yes)), 1 - chance)
        foot = yours.value(lambda: projector(quantum.ray(answer)) @ psi, yes @ psi)
        if foot is not None:
            plane.line([np.zeros(2), foot.clip(-1.2, 1.2)], "quantum", width=5)
        return Scene(plane.state(state, "ψ", drag="state"), yours.bars, caption=yours.caption)

    return your_shadow()
