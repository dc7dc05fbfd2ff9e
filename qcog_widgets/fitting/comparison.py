"""Rival families, fitted to the same people, side by side."""

import copy
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from qcog_widgets.family import Array
from qcog_widgets.fitting.fits import Fits
from qcog_widgets.scoring import listed

CRITERIA = {"aic": "AIC", "bic": "BIC", "held_out": "held-out deviance", "evidence": "evidence"}
# Scores closer than this differ by rounding, as when two models make the same predictions.
_TIE = 1e-3


def compare(rivals: Sequence[Fits], *, folds: int = 5, seed: int = 0) -> "Comparison":
    """`folds` and `seed` say how responses are split for the held-out criterion."""
    return Comparison(rivals, folds, seed)


class Comparison(Mapping[str, Fits]):
    """Each model's `Fits`, by name, and their scores, which are computed on first use.

    Every criterion is on the scale of a deviance, so lower is better: `held_out` is −2 log
    likelihood of unseen responses, and `evidence` is −2 log marginal likelihood.
    """

    def __init__(self, rivals: Sequence[Fits], folds: int, seed: int) -> None:
        if not rivals or not all(isinstance(fits, Fits) for fits in rivals):
            raise ValueError("Give a list of results of fit_people or fit_ratings to compare.")
        self._fits, first = {fits.name: fits for fits in _told_apart(rivals)}, rivals[0]
        if len(self._fits) < len(rivals):
            raise ValueError("The families need different names, or different fixed values.")
        for fits in rivals[1:]:
            same = np.array_equal(fits.trials.data, first.trials.data, equal_nan=True)
            if not same or fits.people != first.people:
                raise ValueError(f"{first.name} and {fits.name} were fitted to different data.")
            if _levels(fits) != _levels(first):
                raise ValueError(
                    f"{first.name} and {fits.name} do not have the same levels, so their "
                    "likelihoods are in different units."
                )
        self.folds, self.seed, self._labels = folds, seed, first.people
        self._known: dict[str, Array] = {}

    def __getitem__(self, name: str) -> Fits:
        if name not in self._fits:
            raise KeyError(f"There is no model {name!r}, only {list(self)}.")
        return self._fits[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fits)

    def __len__(self) -> int:
        return len(self._fits)

    def scores(self, criterion: str = "aic") -> pd.DataFrame:
        """A row for each person and a column for each model."""
        if criterion not in CRITERIA:
            raise ValueError(f"The criterion must be one of {list(CRITERIA)}, not {criterion!r}.")
        if criterion not in self._known:
            columns = [self._score(fits, criterion) for fits in self.values()]
            self._known[criterion] = np.transpose(columns)
        index = pd.Index(self._labels, name="person", tupleize_cols=False)
        return pd.DataFrame(self._known[criterion], index=index, columns=list(self), copy=True)

    def _score(self, fits: Fits, criterion: str) -> Array:
        if criterion == "held_out":
            return -2 * fits.held_out(self.folds, self.seed)
        if criterion == "evidence":
            return -2 * fits.log_evidence()
        return np.array([getattr(fit, criterion) for fit in fits])

    def people(self, criterion: str = "aic") -> pd.DataFrame:
        """The scores, with each person's `best` model, or "tie"."""
        scores = self.scores(criterion)
        leaders = scores.le(scores.min(axis=1) + _TIE, axis=0).sum(axis=1)
        return scores.assign(best=scores.idxmin(axis=1).where(leaders == 1, "tie"))

    def group(self, *criteria: str) -> pd.DataFrame:
        """A row for each criterion (AIC and BIC unless named) and model.

        `behind` is the model's total less the best total, and `error` is its standard error, from
        how much that difference varies among people. `best_for` counts people, ties aside.
        """
        parts = {}
        for criterion in criteria or ("aic", "bic"):
            scores, best = self.scores(criterion), self.people(criterion)["best"]
            totals = scores.sum()
            gaps = scores.sub(scores[totals.idxmin()], axis=0)
            with np.errstate(invalid="ignore"):
                errors = gaps.std() * len(gaps) ** 0.5
            wins = [int((best == name).sum()) for name in self]
            parts[criterion] = pd.DataFrame(
                {"total": totals, "behind": gaps.sum(), "error": errors, "best_for": wins}
            )
        return pd.concat(parts, names=["criterion", "model"])

    def log_bayes_factors(self, first: str, second: str) -> "pd.Series[float]":
        """Each person's natural log Bayes factor for `first`; their sum is the group's."""
        logs = self[first].log_evidence() - self[second].log_evidence()
        return pd.Series(logs, index=self.scores().index, name=f"{first} against {second}")

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self.values()), "", self.totals_text()])

    def totals_text(self) -> str:
        """The group's table for each criterion computed so far. One person has no error."""
        computed = [name for name in CRITERIA if name in ("aic", "bic", *self._known)]
        return self.group(*computed).to_string(float_format="{:.1f}".format, na_rep="")


def _told_apart(rivals: Sequence[Fits]) -> Iterator[Fits]:
    """A model and its copy with a parameter held share a name, so the copy says what it holds."""
    names = [fits.name for fits in rivals]
    for fits in rivals:
        if names.count(fits.name) > 1 and fits.family.fixed:
            fits = copy.copy(fits)
            fits.name += f", {listed(fits.family.fixed)}"
        yield fits


def _levels(fits: Fits) -> list[float] | None:
    return None if fits.family.levels is None else list(fits.family.levels)
