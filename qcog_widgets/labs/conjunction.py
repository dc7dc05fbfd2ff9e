"""Lab 2: a sequence of projections, interference, and a rival with noise."""

from qcog_widgets import quantum
from qcog_widgets.interaction import Angle, explorer
from qcog_widgets.labs import cases
from qcog_widgets.labs.primer import NO_CONJUGATE, NOT_SQUARED
from qcog_widgets.labs.step import Function, Pick, Step
from qcog_widgets.labs.yours import Yours
from qcog_widgets.models.primer import axis
from qcog_widgets.quantum import Array, complement, probability
from qcog_widgets.scene import Plane, Scene
from qcog_widgets.widgets.explorer import Explorer

WRONG_ORDER = "Wrong order: the first answer acts first, so it stands next to psi, on the right."


def _either(psi: Array, first: Array, second: Array) -> float:
    return 1 - probability(psi, complement(first), complement(second))


STEPS = {
    "and_then": Step(
        probability,
        lambda rng: cases.state_and_answers(rng, 2),
        {
            WRONG_ORDER: lambda psi, a, b: probability(psi, b, a),
            NOT_SQUARED: lambda psi, a, b: probability(psi, a, b) ** 0.5,
            NO_CONJUGATE: lambda psi, a, b: ((b @ a @ psi) ** 2).sum(),
            "That is “second given first”. For “and then”, do not stretch the first shadow.": (
                lambda psi, a, b: quantum.conditional(psi, b, given=[a])
            ),
            "That projects psi twice. The second projection must start from the first shadow.": (
                lambda psi, a, b: probability(psi, a) * probability(psi, b)
            ),
        },
    ),
    "interference": Step(
        quantum.interference,
        lambda rng: cases.state_and_answers(rng, 2),
        {
            "The sign is reversed: take the two routes away from the direct probability.": (
                lambda psi, a, b: -quantum.interference(psi, a, b)
            ),
            "One route is missing: the one through “not first”, whose projector is I − first.": (
                lambda psi, a, b: probability(psi, b) - probability(psi, a, b)
            ),
        },
    ),
    "or_then": Step(
        _either,
        lambda rng: cases.state_and_answers(rng, 2),
        {
            "That is the classical rule, p + p − both. Use 1 − p(not first, then not second).": (
                lambda psi, a, b: probability(psi, a) + probability(psi, b) - probability(psi, a, b)
            ),
            "That is the chance of “neither”. Take it away from 1.": (
                lambda psi, a, b: 1 - _either(psi, a, b)
            ),
            WRONG_ORDER: lambda psi, a, b: _either(psi, b, a),
        },
    ),
    "noisy": Step(
        lambda p, d: (1 - 2 * d) * p + d,
        lambda rng: (rng.uniform(), rng.uniform(0.02, 0.45)),
        {
            "Noise works both ways: a share d of the false cases is also counted as true.": (
                lambda p, d: (1 - d) * p
            ),
            "Noise works both ways: a share d of the true cases is also lost.": (
                lambda p, d: p + d * (1 - p)
            ),
        },
    ),
}


def own_question(pick: Pick) -> tuple[str, float]:
    state, feminist = pick(-10, 10), pick(15, 40)
    teller = pick(65, 88)
    text = (
        f"Linda's arrow is at {state}°, feminist at {feminist}° and bank teller at {teller}°. "
        "By how much does “feminist and then teller” exceed “teller”?"
    )
    psi = quantum.ray(state)
    return text, probability(psi, axis(feminist), axis(teller)) - probability(psi, axis(teller))


def linda(and_then: Function, interference: Function | None = None) -> Explorer:
    """Linda's judgments from the student's `and_then`, and their `interference` if given."""

    @explorer(
        "Your Linda",
        state=Angle(0, "Linda", low=-30, high=90),
        feminist=Angle(25, "Feminist axis", low=-30, high=90),
        teller=Angle(80, "Bank teller axis", low=0, high=100),
    )
    def your_linda(state: float, feminist: float, teller: float) -> Scene:
        plane = Plane(view=(-30, 100), weight=1.2).axis(feminist, "feminist", drag="feminist")
        plane.axis(teller, "bank teller", "second", drag="teller")
        plane.shadow(plane.shadow(state, feminist), teller, "quantum", width=11)
        plane.shadow(state, teller, "second")
        psi, f, t = quantum.ray(state), axis(feminist), axis(teller)
        yours = Yours("Your judgments", (-0.5 if interference else 0, 1))
        yours.bar("Feminist, then teller", lambda: and_then(psi, f, t), probability(psi, f, t))
        yours.bar("Teller, then feminist", lambda: and_then(psi, t, f), probability(psi, t, f))
        if interference:
            expected = quantum.interference(psi, f, t)
            yours.bar("Interference", lambda: interference(psi, f, t), expected, "third")
        yours.bars.rule(probability(psi, t), "teller alone", "second")
        return Scene(plane.state(state, "Linda", drag="state"), yours.bars, caption=yours.caption)

    return your_linda()
