"""The order of evidence: physicians, jurors, and three ways to update a belief."""

from functools import partial

import numpy as np

from qcog_widgets.data.evidence_order import (
    HISTORY_FIRST,
    LABORATORY_FIRST,
    PHYSICIANS,
    PUBLISHED_FIT,
)
from qcog_widgets.interaction import Choice, Slider, Steps, explorer, unless_impossible
from qcog_widgets.models import evidence_order
from qcog_widgets.models.evidence_order import PRIOR, Judgments
from qcog_widgets.models.goodness import rmse
from qcog_widgets.scene import Bars, Grid, Plot, Scene, Slide, Table, printed_gap

_MODELS = {"bayes": "Bayes’ rule", "adjustment": "Belief adjustment", "quantum": "Quantum"}
_BAYES, _ADJUSTMENT, _QUANTUM = ({"model": [name]} for name in _MODELS)
_FAMILIES = evidence_order.BAYES, evidence_order.BELIEF_ADJUSTMENT, evidence_order.QUANTUM
_FITS = [evidence_order.best_fit(family) for family in _FAMILIES]
_RATIOS, _PUSHES = _FITS[0].parameters, _FITS[1].parameters
_PHYSICIANS = Judgments(HISTORY_FIRST, LABORATORY_FIRST)
_MEDICAL = ("history first", "lab test first")
_HISTORY, _LABORATORY = PUBLISHED_FIT["positive_strength"], PUBLISHED_FIT["negative_strength"]
_LONGEST = evidence_order.QUANTUM.bounds["positive_strength"][1]
_STRENGTHS = np.linspace(0, _LONGEST, 241)
_odds = partial(Slider, low=1, high=6, when=_BAYES)
_push = partial(Slider, when=_ADJUSTMENT)
_strength = partial(Slider, high=_LONGEST, when=_QUANTUM)
_NO_DISAGREEMENT = (
    "Impossible: sources of equal strength share one point of view, so in this model they "
    "cannot disagree. Move either slider."
)


def _stages(y_label: str, y: tuple[float, float] = (0, 1)) -> Plot:
    ticks = {0.0: "at the start", 1.0: "after one", 2.0: "after both"}
    return Plot(x=(-0.25, 2.25), y=y, x_ticks=ticks, y_label=y_label)


def _draw(chart: Plot, judged: Judgments, names: tuple[str, str]) -> None:
    for beliefs, name, role, way in (
        (judged.positive_first, names[0], "first", 1),
        (judged.negative_first, names[1], "second", -1),
    ):
        chart.curve(range(3), beliefs, role, dashed=way < 0).points(range(3), beliefs, role)
        chart.label((1, beliefs[1]), name, role, toward=(0, way))


def _recency(judged: Judgments) -> str:
    gap = round(judged.recency, 2)
    if not gap:
        return "Both orders end in the same place."
    return f"The orders end {abs(gap):.2f} apart: {'recency' if gap > 0 else 'primacy'}."


def physicians() -> Scene:
    """The physicians' mean judgments in both orders."""
    chart = _stages("judged probability of infection", (0.3, 0.9))
    _draw(chart, _PHYSICIANS, _MEDICAL)
    stages = zip(("Start", "After one", "After both"), HISTORY_FIRST, LABORATORY_FIRST, strict=True)
    rows = [[stage, (one, "first"), (other, "second")] for stage, one, other in stages]
    table = Table("", ["", "History first", "Lab test first"], rows, digits=3)
    return Scene(chart, table, caption=f"Means of {PHYSICIANS} physicians. {_recency(_PHYSICIANS)}")


def scores() -> Scene:
    """The three models' best fits beside the physicians' means."""
    ends = Bars("Gap between the final judgments", limits=(0, 0.12), digits=3)
    errors = Bars("Typical miss (RMSE)", limits=(0, 0.04), digits=4)
    for (model, name), fit in zip(_MODELS.items(), _FITS, strict=True):
        role = "quantum" if model == "quantum" else "classical"
        _, history_first, _, lab_first = fit.predicted
        ends.bar(name, lab_first - history_first, role)
        errors.bar(name, fit.rmse, role)
    ends.rule(_PHYSICIANS.recency, "the physicians", "data")
    free = evidence_order.QUANTUM.parameter_count
    caption = f"Each model has {free} free parameters for {len(evidence_order.OBSERVED)} means."
    return Scene(ends, errors, caption=caption)


@explorer(
    "Three models and the physicians",
    presets={
        "Bayes, best fit": {},
        "Belief adjustment, best fit": {"model": "adjustment"},
        "Quantum, best fit": {"model": "quantum"},
    },
    model=Choice("bayes", "Model", options=_MODELS),
    history_ratio=_odds(_RATIOS["positive_ratio"], "History multiplies odds by", role="first"),
    lab_ratio=_odds(_RATIOS["negative_ratio"], "Lab test divides odds by", role="second"),
    history_push=_push(_PUSHES["positive_strength"], "History’s push up", role="first"),
    lab_push=_push(_PUSHES["negative_strength"], "Lab test’s push down", role="second"),
    history=_strength(_HISTORY, "History’s strength", role="first"),
    lab=_strength(_LABORATORY, "Lab test’s strength", role="second"),
)
def three_models(
    model: str,
    history_ratio: float,
    lab_ratio: float,
    history_push: float,
    lab_push: float,
    history: float,
    lab: float,
) -> Scene:
    judged: Judgments | None
    if model == "bayes":
        judged = evidence_order.bayesian(
            prior=PRIOR, positive_ratio=history_ratio, negative_ratio=lab_ratio
        )
    elif model == "adjustment":
        judged = evidence_order.belief_adjustment(
            prior=PRIOR, positive_strength=history_push, negative_strength=lab_push
        )
    else:
        judged = unless_impossible(
            evidence_order.predict, prior=PRIOR, positive_strength=history, negative_strength=lab
        )
    chart = _stages("probability of infection (rings: the physicians)")
    for beliefs, role in ((HISTORY_FIRST, "first"), (LABORATORY_FIRST, "second")):
        chart.points(range(3), beliefs, role, radius=7, hollow=True)
    bars = Bars(_MODELS[model], observed="the physicians")
    names = ("History", "History, then lab test", "Lab test", "Lab test, then history")
    values = evidence_order.updates(judged) if judged else [None] * len(names)
    for name, value, seen in zip(names, values, evidence_order.OBSERVED, strict=True):
        bars.bar(name, value, "first" if name.startswith("History") else "second", observed=seen)
    if judged is None:
        return Scene(chart, bars, caption=_NO_DISAGREEMENT)
    _draw(chart, judged, _MEDICAL)
    miss = rmse(evidence_order.OBSERVED, evidence_order.updates(judged))
    return Scene(chart, bars, caption=f"{_recency(judged)} The typical miss is {miss:.3f}.")


@explorer(
    "Inside the quantum model",
    presets={
        "The start": {},
        "History first": {"step": 4},
        "Lab test first": {"step": 4, "order": "lab"},
    },
    step=Steps(
        0,
        "Step",
        names=["The start", "Turn to one source", "Hear it", "Turn to the other", "Hear it too"],
    ),
    order=Choice("history", "Heard first", options={"history": "history", "lab": "lab test"}),
)
def turn_and_hear(step: int, order: str) -> Scene:
    sources = [("history", _HISTORY, True), ("lab test", _LABORATORY, False)]
    state = evidence_order.starting_state(PRIOR)
    views = [(abs(state) ** 2, "Before any evidence", "The two columns start equal.")]
    ticks = ["start"]
    for name, strength, positive in sources if order == "history" else sources[::-1]:
        heard = evidence_order.hear(state, strength, positive=positive)
        state, title = heard.state, f"From the {name}’s point of view"
        kept = f"The {name} is {'positive' if positive else 'negative'}: only that column stays."
        views += [(heard.turned, title, "The turn shifts probability between the cells.")]
        views += [(heard.heard, title, kept)]
        ticks += ["turn", f"hear {name}"]
    beliefs = [float(weights[:2].sum()) for weights, *_ in views]
    weights, title, event = views[step]
    rows, columns = ["infection", "no infection"], ["positive", "negative"]
    grid = Grid(title, weights.reshape(2, 2), rows, columns, corner="evidence:")
    chart = Plot(
        x=(-0.3, 4.3), x_ticks=dict(enumerate(ticks)), y_label="total of the “infection” row"
    )
    points = list(enumerate(beliefs[: step + 1]))
    chart.line(points, "quantum").dots(points, "quantum", hollow=True).dots(points[::2], "quantum")
    chart.label(points[-1], f"{beliefs[step]:.2f}", "quantum")
    kind = "holds" if step % 2 else "gives the judgment,"
    return Scene(grid, chart, caption=f"{event} The top row {kind} {beliefs[step]:.2f}.")


@explorer(
    "What does “strength” do?",
    presets={
        "The lab test": {},
        "The history": {"sign": "positive", "strength": _HISTORY},
        "A closed mind": {"prior": 0, "sign": "positive", "strength": 0.5},
    },
    sign=Choice("negative", "The evidence is", options=["positive", "negative"]),
    strength=Slider(_LABORATORY, "Strength", high=_LONGEST),
    prior=Slider(PRIOR, "Belief beforehand"),
)
def strength_curve(sign: str, strength: float, prior: float) -> Scene:
    positive = sign == "positive"
    *curve, belief = evidence_order.one_piece(
        prior, np.append(_STRENGTHS, strength), positive=positive
    ).tolist()
    chart = Plot(
        x=(0, _LONGEST),
        x_label="strength",
        y_label=f"belief after one piece of {sign} evidence",
        aspect=0.65,
    )
    chart.band((0, _LONGEST), prior, 0 if positive else 1, "guide", fill=0.13)
    chart.horizontal(prior, label="beforehand").curve(_STRENGTHS, curve)
    chart.point(strength, belief, "quantum", drag=Slide(x="strength"))
    move = printed_gap(belief, prior)
    wrong_way = move < 0 if positive else move > 0
    caption = (
        f"{sign.capitalize()} evidence of strength {strength:.2f} takes belief from {prior:.2f} to "
        f"{belief:.2f}{': the wrong way' * wrong_way}."
    )
    if prior != (0 if positive else 1):
        caption += " In the shaded part, belief moves against the evidence."
    return Scene(chart, caption=caption)


@explorer(
    "A simulated juror",
    presets={
        "Evenly matched": {},
        "A feeble defence": {"prosecution": 0.6, "defence": 0.1},
        "A juror who expects a real answer": {"prosecution": 0.6, "defence": 0.1, "demand": 0.8},
        "Quantum": {"model": "quantum"},
    },
    model=Choice("adjustment", "Model", options=dict(list(_MODELS.items())[1:])),
    prosecution=_push(0.3, "Prosecution’s push up", role="first"),
    defence=_push(0.3, "Defence’s push down", role="second"),
    demand=_push(0, "Demand on the reply"),
    prosecution_strength=_strength(5.5, "Prosecution’s strength", role="first"),
    defence_strength=_strength(0.25, "Defence’s strength", role="second"),
)
def jury(
    model: str,
    prosecution: float,
    defence: float,
    demand: float,
    prosecution_strength: float,
    defence_strength: float,
) -> Scene:
    judged: Judgments | None
    if model == "adjustment":
        judged = evidence_order.belief_adjustment(
            prior=0.5, positive_strength=prosecution, negative_strength=defence, demand=demand
        )
    else:
        judged = unless_impossible(
            evidence_order.predict,
            prior=0.5,
            positive_strength=prosecution_strength,
            negative_strength=defence_strength,
        )
    chart = _stages("probability of guilt")
    bars = Bars("What the defence does to belief in guilt", limits=(-1, 1))
    first = second = None
    caption = _NO_DISAGREEMENT
    if judged:
        _draw(chart, judged, ("prosecution first", "defence first"))
        first = judged.negative_first[1] - judged.negative_first[0]
        second = judged.positive_first[2] - judged.positive_first[1]
        move = round(second, 2)
        verb = "backfires: it raises" if move > 0 else "lowers"
        effect = f"{verb} belief in guilt by {abs(move):.2f}" if move else "changes nothing"
        caption = f"{_recency(judged)} Heard second, the defence {effect}."
    bars.bar("Heard first", first, "second").bar("Heard second", second, "first")
    return Scene(chart, bars, caption=caption)
