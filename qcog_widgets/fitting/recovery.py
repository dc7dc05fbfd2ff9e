"""Could this experiment tell? Simulates people, and fits them as real ones are fitted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from qcog_widgets.family import Array, Family
from qcog_widgets.fitting import inputs
from qcog_widgets.fitting.batches import Workers
from qcog_widgets.fitting.comparison import compare
from qcog_widgets.fitting.counts import Counts
from qcog_widgets.fitting.fits import Fits
from qcog_widgets.fitting.likelihood import Trials
from qcog_widgets.fitting.people import usual_effort


@dataclass(frozen=True, eq=False, repr=False)
class Recovery:
    """The simulated people's true parameters, and their fits."""

    truth: pd.DataFrame
    fits: Fits

    def table(self) -> pd.DataFrame:
        """For each parameter: how estimates follow the truth, and how often intervals cover it."""
        self.fits.find_intervals()
        rows = {}
        for name, true in self.truth.items():
            found = pd.Series([fit.parameters[name] for fit in self.fits])
            low, high = np.transpose([fit.intervals[name] for fit in self.fits])
            varied = true.nunique() > 1 and found.nunique() > 1
            rows[name] = {
                "correlation": true.corr(found) if varied else np.nan,
                "bias": (found - true).mean(),
                "median_error": (found - true).abs().median(),
                "coverage": ((low <= true) & (true <= high)).mean(),
            }
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("parameter")

    def __repr__(self) -> str:
        return f"{self.fits}\n{self.table().round(2)}"


def recover_parameters(
    model: Family | Fits,
    *,
    trials: ArrayLike | None = None,
    noise: float | None = None,
    truth: Mapping[str, ArrayLike] | None = None,
    people: int = 100,
    seed: int = 0,
    jobs: int | None = None,
) -> Recovery:
    """Simulates `people` from a model, and fits it to them.

    Given `Fits`, each is a copy of a real person: the same trials, parameters and noise. Given a
    `Family`, parameters are drawn evenly between their bounds; `trials` is the number in each
    group or the repeats of each rating, and giving `noise` makes the responses ratings. `truth`
    sets any parameter, to one value or to one for each person.
    """
    simulated, points = _simulate(model, trials, noise, truth or {}, people, seed)
    known = pd.DataFrame(simulated.values(points), columns=list(simulated.family.bounds))
    return Recovery(known, _refit(model, simulated, seed, jobs))


def recover_models(
    models: Sequence[Family | Fits] | Mapping[str, Fits],
    *,
    criterion: str = "aic",
    trials: ArrayLike | None = None,
    noise: float | None = None,
    people: int = 100,
    seed: int = 0,
    jobs: int | None = None,
) -> pd.DataFrame:
    """For people simulated from each model (rows), the share whom each model wins (columns)."""
    rivals = list(models.values() if isinstance(models, Mapping) else models)
    rows = []
    for model in rivals:
        simulated, _ = _simulate(model, trials, noise, {}, people, seed)
        fitted = [_refit(rival, simulated, seed, jobs) for rival in rivals]
        comparison = compare(fitted, seed=seed)
        best = comparison.people(criterion)["best"]
        rows.append({name: (best == name).mean() for name in [*comparison, "tie"]})
    shares = pd.DataFrame(rows)
    return shares.set_axis(shares.columns[:-1]).rename_axis(index="true", columns="chosen")


def _refit(model: Family | Fits, simulated: Trials, seed: int, jobs: int | None) -> Fits:
    family = model.family if isinstance(model, Fits) else model
    effort = model.effort if isinstance(model, Fits) else usual_effort(family, None, seed)
    workers = Workers(f"{family.name}, recovery", jobs)
    return Fits(replace(simulated, family=family), tuple(range(len(simulated))), effort, workers)


def _simulate(
    model: Family | Fits,
    trials: ArrayLike | None,
    noise: float | None,
    truth: Mapping[str, ArrayLike],
    people: int,
    seed: int,
) -> tuple[Trials, Array]:
    if people < 1:
        raise ValueError("Simulate at least one person.")
    random = np.random.default_rng(seed)
    if isinstance(model, Fits):
        if trials is not None or noise is not None:
            raise ValueError("Fits bring their own trials and noise; pass fits.family to set them.")
        who = np.resize(random.permutation(len(model)), people)
        layout, points = model.trials.of(who), np.array([model.optima[i].points[0] for i in who])
        noises = np.array([model[i].noise or 0.0 for i in who.tolist()])
    else:
        layout = _layout(model, trials, noise).of(np.zeros(people, dtype=int))
        points, noises = random.random((people, model.parameter_count)), np.full(people, noise or 0)
    bounds = layout.family.bounds
    for name, value in truth.items():
        values = inputs.numbers(value, f"true values of {name}")
        if name not in bounds or values.shape not in ((), (people,)):
            raise ValueError(f"truth takes any of {list(bounds)}: one value, or {people}.")
        low, high = bounds[name]
        if values.min() < low or values.max() > high:
            raise ValueError(f"The true {name} must lie within its bounds, {low:g} to {high:g}.")
        points[:, list(bounds).index(name)] = (values - low) / (high - low)
    data = [layout.of(p).simulate(points[p], noises[p], random) for p in layout.pieces(people)]
    return replace(layout, data=np.concatenate(data)), points


def _layout(family: Family, trials: Any, noise: float | None) -> Trials:
    """One person with the right number of responses in each cell."""
    inputs.check_bounds(family)
    middle = family.at({name: sum(pair) / 2 for name, pair in family.bounds.items()})
    rated = noise is not None or family.levels is not None
    if not rated and (trials is None or middle.ndim < 2):
        raise ValueError("Give trials= for a model of counts, or noise= for a model of ratings.")
    if noise is not None and (family.levels is not None or not 0 < noise < np.inf):
        raise ValueError("noise must be above 0, and a family with levels takes none.")
    each = inputs.numbers(1 if trials is None else trials, "trials")
    if (
        (each < 0).any()
        or (each % 1).any()
        or not each.any()
        or each.shape not in ((), middle.shape[:1])
    ):
        raise ValueError(
            f"trials must be one whole number, or one for each of {len(middle)} groups."
        )
    each = np.broadcast_to(each, len(middle))
    if not rated:
        counts = np.zeros((len(middle), middle[0].size))
        counts[:, 0] = each
        return Counts(family, counts.reshape(1, *middle.shape))
    means = middle if family.levels is None else middle @ np.asarray(family.levels)
    ratings = np.where(np.arange(each.max()) < each[:, None], means[:, None], np.nan)
    return inputs.rating_likelihood(family, ratings[None])
