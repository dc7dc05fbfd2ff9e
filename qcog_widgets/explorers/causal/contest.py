"""People's causal judgments, and the accounts that compete to explain them."""

from collections.abc import Sequence

import numpy as np

from qcog_widgets.claim import Finding
from qcog_widgets.data.causal import EXPERIMENTS, Rating
from qcog_widgets.interaction import Choice, Switch, explorer
from qcog_widgets.models import causal
from qcog_widgets.models import causal_accounts as accounts
from qcog_widgets.models.causal import people as fitted
from qcog_widgets.scene import Bars, Plot, Scene, Table, number, printed_gap

_LEAD = 40
# What was judged and known, for the groups into which each experiment's ratings fall.
_GROUPS = slice(0, 2), slice(2, 5), slice(5, 8), slice(8, 11)
_SUBJECTS = {"common cause": ("an effect", "cause"), "common effect": ("a cause", "effect")}


def _groups(structure: str) -> list[tuple[str, slice]]:
    end, hub = _SUBJECTS[structure]
    headings = [f"Rating {end}, {hub} {state}" for state in ("unknown", "present", "absent")]
    return list(zip([*headings, f"Rating the {hub}"], _GROUPS, strict=True))


def _told(structure: str, rating: Rating) -> str:
    """What sets a rating apart from the others in its group."""
    kind, pair = ("effect", "YZ") if structure == "common cause" else ("cause", "XY")
    if rating.target not in pair:
        return (f"neither {kind}", f"one {kind}", f"both {kind}s")[sum(rating.given.values())]
    other = rating.given.get(pair.replace(rating.target, ""))
    return f"other {kind} {'unknown' if other is None else 'present' if other else 'absent'}"


def _against_people(title: str, structure: str, predicted: Sequence[float], role: str) -> Bars:
    key = "people, with a 95% interval"
    bars = Bars(title, limits=(0, 100), digits=0, observed=key, weight=1.05)
    judged = list(zip(EXPERIMENTS[structure].ratings, predicted, strict=True))
    for heading, group in _groups(structure):
        bars.heading(heading)
        for rating, chance in judged[group]:
            told, found = _told(structure, rating), EXPERIMENTS[structure].finding(rating)
            bars.bar(
                told, 100 * chance, role, interval=(found.low, found.high), observed=found.value
            )
    return bars


def people() -> Scene:
    """The ratings that test the Markov condition and discounting, as a still picture."""
    panels = []
    for structure, weight, norms in (
        ("common cause", 1, {1: "should be equal", 2: "should be equal"}),
        ("common effect", 1.03, {0: "should be equal", 1: "should rise in turn"}),
    ):
        bars = Bars(structure.capitalize(), limits=(0, 100), digits=1, weight=weight)
        for group, norm in norms.items():
            heading, rows = _groups(structure)[group]
            bars.heading(f"{heading}: {norm}")
            for rating in EXPERIMENTS[structure].ratings[rows]:
                bars.estimate(_told(structure, rating), EXPERIMENTS[structure].finding(rating))
        panels.append(bars)
    caption = (
        f"Mean ratings from 0 to 100, with 95% intervals; {EXPERIMENTS[structure].people} people "
        "for each net (Rehder & Waldmann, 2017)."
    )
    return Scene(*panels, caption=caption)


@explorer(
    "Seven accounts of the same ratings",
    presets={
        "The plain net": {},
        "Quantum": {"account": "Quantum"},
        "Best for the common cause": {"account": "Quantum + order"},
        "Best for the common effect": {"structure": "common effect", "account": "Shared cause"},
        "The common cause, rescored": {"account": "Associative", "correlated": True},
    },
    structure=Choice("common cause", "Net", options=list(EXPERIMENTS)),
    account=Choice("Plain net", "Account", options=accounts.ACCOUNTS),
    correlated=Switch(False, "Allow for correlations"),
)
def ratings(structure: str, account: str, correlated: bool) -> Scene:
    fit = accounts.best_fit(account, structure, correlated)
    ranking = accounts.ranking(structure, correlated)
    role = "classical" if account in causal.CLASSICAL else "quantum"
    rows = [
        [
            (cell, role if each.name == account else "")
            for cell in (each.name, len(each.parameters), each.g_squared, each.aic)
        ]
        for each in ranking
    ]
    table = Table("Best first", ["Account", "Parameters", "χ²", "AIC"], rows, digits=1)
    behind = printed_gap(fit.aic or 0, ranking[0].aic or 0, 1)
    standing = f"Its AIC is {behind:.1f} behind the best" if behind else "It has the best AIC"
    caption = f"{account} misses by {100 * fit.rmse:.1f} points on a typical rating. {standing}."
    bars = _against_people(f"{account}: best fit", structure, fit.predicted.tolist(), role)
    return Scene(bars, table, caption=caption)


@explorer(
    "Person by person",
    presets={
        "The noisy plane and the net": {},
        "Without noise": {"rung": "2-D"},
        "Against association": {"rival": "Associative", "drawn": "classical"},
        "The common effect": {"structure": "common effect"},
    },
    structure=Choice("common cause", "Net", options=list(EXPERIMENTS)),
    rung=Choice("2-D, noisy", "Quantum model", options=causal.QUANTUM),
    rival=Choice("Plain net", "Classical model", options=causal.CLASSICAL),
    drawn=Choice("quantum", "Bars show the", options=["quantum", "classical"]),
)
def each_person(structure: str, rung: str, rival: str, drawn: str) -> Scene:
    leads = np.sort(fitted.leads(structure, rung, rival))
    mean, names = Finding.mean(leads), {"quantum": rung, "classical": rival}
    fits = {side: fitted.summary(structure, name) for side, name in names.items()}
    bars = _against_people(f"{names[drawn]}: mean fit", structure, fits[drawn]["predicted"], drawn)
    chart = Plot(
        "Each person’s lead in AIC",
        x=(0, len(leads) + 1),
        y=(-_LEAD, _LEAD),
        x_ticks=[],
        x_label=f"{len(leads)} people, sorted; cut off at ±{_LEAD}",
        aspect=0.8,
    )
    places = np.arange(len(leads)) + 1
    for side, ahead in (("quantum", leads > 0), ("classical", leads < 0)):
        chart.columns(places[ahead], leads[ahead], 0.8, side)
        chart.legend(f"{names[side]}: {ahead.sum()}", side, "area")
    rows = [
        [(names[side], side), fit["parameters"], 100 * fit["rmse"]] for side, fit in fits.items()
    ]
    table = Table("", ["Model", "Parameters", "Typical miss"], rows, digits=1)
    low, high = round(mean.low, 1), round(mean.high, 1)
    verdict = f"{rung if low > 0 else rival} is ahead" if low * high > 0 else "Neither is ahead"
    caption = (
        f"{verdict} on average: the quantum model’s lead is {number(mean.value, 1)} a person "
        f"(95% interval {number(low, 1)} to {number(high, 1)})."
    )
    return Scene(bars, [chart, table], caption=caption)
