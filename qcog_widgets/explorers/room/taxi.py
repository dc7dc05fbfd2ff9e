"""The class's estimates for the taxi problem."""

from functools import partial

from qcog_widgets.classical import bayes
from qcog_widgets.data.reciprocity import TAXI
from qcog_widgets.explorers.room import common
from qcog_widgets.family import Family
from qcog_widgets.grid_search import GridSearch
from qcog_widgets.interaction import explorer
from qcog_widgets.models.reciprocity import weighted_bayes
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Plot, Scene

_BAYES = bayes(*TAXI.rates)
_WEIGHTED = Family("Weighted Bayes", partial(weighted_bayes, *TAXI.rates), {"weight": (0, 1)})
_WEIGHTS = GridSearch(_WEIGHTED, 1001)


@explorer(
    "The taxi, in this room", presets=common.example("0,6,6,3,7,3,3,5,27,0,0"), **common.CONTROLS
)
def taxi(counts: str, whose: str) -> Scene:
    if (rows := common.read_counts(counts, [11])) is None:
        return common.unreadable([11])
    [answers] = rows
    people, top = sum(answers), max(4, *answers)
    plot = Plot(
        common.title(whose, people),
        x=(-0.06, 1.06),
        y=(0, 1.2 * top),
        x_label="the chance that the cab was blue",
        x_ticks=common.SCALE[::2].tolist(),
        x_unit="%",
        y_ticks={0: "0", top: f"{top:,}"},
        aspect=0.5,
    )
    plot.columns(common.SCALE, answers, 0.08, "data", fill=0.55)
    plot.vertical(_BAYES, "classical", "Bayes").vertical(TAXI.hit_rate, "quantum", "rays")

    bars, caption = Bars("Estimates", percent=True), "Nobody has answered yet."
    if people:
        best = _WEIGHTS.closest(common.mean_rating(answers))
        common.rating_bar(bars, "Our mean", answers)
        fitted = f"Bayes, with the base rate’s weight fitted ({best['weight']:.2f})"
        bars.bar(fitted, float(_WEIGHTED.at(best)), "classical")
        caption = _caption(answers)
    bars.bar("Two rays: reciprocity", TAXI.hit_rate, "quantum")
    usual = "Kahneman & Tversky’s commonest answer"
    bars.bar(usual, TAXI.usual_answer[0], "data", hollow=True)
    return Scene(plot, bars, caption=caption)


def _caption(answers: list[int]) -> str:
    people, said = sum(answers), answers[round(10 * TAXI.hit_rate)]
    rate = share(said, people)
    return (
        f"Bayes’ rule gives {_BAYES:.0%}: {answers[round(10 * _BAYES)]:,} of {people:,} came "
        f"nearest to it. {said:,} said {TAXI.hit_rate:.0%}; a class this size cannot place that "
        f"share more closely than {rate.low:.0%} to {rate.high:.0%} (95% interval). A single "
        "estimate cannot tell reciprocity from ignoring the base rate."
    )
