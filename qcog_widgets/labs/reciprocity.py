"""Lab 5: Bayes' rule, the overlap of two rays, and a conditional probability."""

import numpy as np

from qcog_widgets import classical, quantum
from qcog_widgets.interaction import Angle, Slider, explorer
from qcog_widgets.labs import cases
from qcog_widgets.labs.primer import NOT_SQUARED
from qcog_widgets.labs.step import Function, Pick, Step
from qcog_widgets.labs.yours import Yours
from qcog_widgets.models.primer import axis
from qcog_widgets.quantum import Array
from qcog_widgets.scene import Plane, Plot, Scene
from qcog_widgets.widgets.explorer import Explorer


def _overlap(one: Array, other: Array) -> float:
    return quantum.probability(one, quantum.projector(other))


def _given(psi: Array, answer: Array, condition: Array) -> float:
    return quantum.conditional(psi, answer, given=[condition])


STEPS = {
    "bayes": Step(
        classical.bayes,
        lambda rng: cases.chances(rng, 3),
        {
            "Not normalised: divide by the chance of the report, true or false.": (
                lambda prior, hits, _: prior * hits
            ),
            "That leaves out the base rate, as people do. Weight each rate by its prior.": (
                lambda _, hits, false_alarms: hits / (hits + false_alarms)
            ),
        },
    ),
    "overlap": Step(
        _overlap,
        lambda rng: (cases.vector(rng, 3), cases.vector(rng, 3)),
        {
            NOT_SQUARED: lambda a, b: _overlap(a, b) ** 0.5,
            "No conjugate: ⟨a|b⟩ is np.vdot(a, b), or a.conj() @ b, and not a @ b.": (
                lambda a, b: _overlap(a.conj(), b)
            ),
            "Not normalised: bring both vectors to length 1 first.": (
                lambda a, b: abs(np.vdot(a, b)) ** 2
            ),
        },
    ),
    "conditional": Step(
        _given,
        lambda rng: cases.state_and_answers(rng, 2),
        {
            "Wrong order: the condition acts first, and it is its probability that divides.": (
                lambda psi, answer, condition: _given(psi, condition, answer)
            ),
            "Not normalised: that is “and then”. Divide by the condition's probability.": (
                lambda psi, answer, condition: quantum.probability(psi, condition, answer)
            ),
        },
    ),
    "yes_after_yes": Step(
        lambda table: table[0, 0] / table[0].sum(),
        lambda rng: (cases.counts(rng),),
        {
            "That divides by everyone. Count only those who said yes to the first question.": (
                lambda table: table[0, 0] / table.sum()
            ),
            "Transposed: those who said yes to the first question are a row, not a column.": (
                lambda table: table[0, 0] / table[:, 0].sum()
            ),
        },
    ),
}


def own_question(pick: Pick) -> tuple[str, float]:
    prior, hits, false = (pick(*limits) for limits in ((5, 40), (70, 95), (5, 30)))
    text = (
        f"{prior}% of cabs are blue. A witness says “blue” of {hits}% of blue cabs, and of "
        f"{false}% of green ones. She says “blue”. What is the probability that it was?"
    )
    return text, classical.bayes(prior / 100, hits / 100, false / 100)


def taxi(bayes: Function) -> Explorer:
    """The student's `bayes` at every base rate."""

    @explorer("Your taxi", accuracy=Slider(0.8, "The witness is right", low=0.5, high=0.99))
    def your_taxi(accuracy: float) -> Scene:
        yours, priors = Yours(), np.linspace(0, 1, 41)
        chart = Plot(
            x=(0, 1), x_label="share of cabs that are blue", y_label="p(blue given report)"
        )
        chart.horizontal(accuracy, "data", "the inverse fallacy")
        expected = np.array([classical.bayes(prior, accuracy, 1 - accuracy) for prior in priors])
        yours.curve(
            chart, priors, lambda p: bayes(p, accuracy, 1 - accuracy), expected, "classical"
        )
        return Scene(chart, caption=yours.caption)

    return your_taxi()


def both_ways(conditional: Function) -> Explorer:
    """The student's `conditional` between two rays, in both directions."""

    # The arrow stays off a right angle to either axis, where a condition would be impossible.
    @explorer(
        "Your reciprocity",
        state=Angle(67, "Arrow", low=1, high=89),
        report=Angle(27, "Report axis", low=0, high=90),
    )
    def your_reciprocity(state: float, report: float) -> Scene:
        plane = Plane(view="quadrant", weight=1.2).axis(0, "blue")
        plane.axis(report, "says “blue”", "second", drag="report").state(state, "ψ", drag="state")
        psi, blue, says = quantum.ray(state), axis(0), axis(report)
        yours = Yours("Your conditionals")
        yours.bar(
            "Blue given report", lambda: conditional(psi, blue, says), _given(psi, blue, says)
        )
        yours.bar(
            "Report given blue", lambda: conditional(psi, says, blue), _given(psi, says, blue)
        )
        return Scene(plane, yours.bars, caption=yours.caption)

    return your_reciprocity()
