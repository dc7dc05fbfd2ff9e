"""One family's fits to many people."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import compress
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from qcog_widgets.family import Array, Family
from qcog_widgets.fitting.batches import Workers
from qcog_widgets.fitting.evidence import log_evidence
from qcog_widgets.fitting.intervals import Intervals, LazyIntervals, profile
from qcog_widgets.fitting.likelihood import Likelihood, Trials
from qcog_widgets.fitting.search import Effort, search
from qcog_widgets.frozen import frozen
from qcog_widgets.scoring import Fit, listed, report

if TYPE_CHECKING:
    import pandas as pd

_SCORES = ("noise", "log_likelihood", "g_squared", "aic", "bic", "rmse")
# Intervals are found for this many neighbours at once, which costs little more than for one.
_TOGETHER = 16


class Fits(Sequence[Fit]):
    """A `Fit` for each of `people`, in their order. `fit_people` and `fit_ratings` make one."""

    def __init__(
        self, likelihood: Likelihood, people: tuple[Hashable, ...], effort: Effort, workers: Workers
    ) -> None:
        self.likelihood, self.people, self.effort = likelihood, people, effort
        self.name = likelihood.family.name
        self._workers, self.optima = workers, search(likelihood, effort, workers)
        self._intervals: dict[int, Intervals] = {}
        best = np.array([found.points[0] for found in self.optima])
        rows = (
            row for part in likelihood.pieces(len(best)) for row in likelihood.predict(best[part])
        )
        self._fits = tuple(self._record(person, row) for person, row in enumerate(rows))

    def _record(self, person: int, predicted: Array) -> Fit:
        found = self.optima[person]
        best, *others = map(self.likelihood.parameters, found.points)
        return Fit(
            **self.likelihood.scores(person, best, predicted),
            other_optima=tuple(others),
            undetermined=tuple(compress(best, found.drifting)),
            intervals=LazyIntervals(partial(self._intervals_of, person)),
        )

    def _intervals_of(self, person: int) -> Intervals:
        if person not in self._intervals:
            size = _TOGETHER if self.family.vectorised and self.family.levels is None else 1
            first = person - person % size
            self.find_intervals(range(first, min(first + size, len(self))))
        return self._intervals[person]

    def find_intervals(self, positions: range | None = None) -> None:
        """Computes everyone's intervals together, which is quicker than one by one."""
        people = positions or range(len(self))
        if wanted := [person for person in people if person not in self._intervals]:
            workers = replace(self._workers, label=f"{self.name}, intervals")
            optima = [self.optima[person] for person in wanted]
            found = workers.map(profile, self.likelihood.of(wanted), optima, labour=5)
            self._intervals.update(zip(wanted, found, strict=True))

    @overload
    def __getitem__(self, index: int) -> Fit: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Fit]: ...
    def __getitem__(self, index: int | slice) -> Fit | Sequence[Fit]:
        return self._fits[index]

    def __len__(self) -> int:
        return len(self.people)

    def position(self, person: Hashable) -> int:
        if person not in self.people:
            raise ValueError(f"Nobody is labelled {person!r}; the first is {self.people[0]!r}.")
        return self.people.index(person)

    def of(self, person: Hashable) -> Fit:
        """The fit of the person with this label."""
        return self[self.position(person)]

    @property
    def family(self) -> Family:
        return self.likelihood.family

    @property
    def trials(self) -> Trials:
        assert isinstance(self.likelihood, Trials)
        return self.likelihood

    @property
    def log_likelihood(self) -> float:
        """The total over people."""
        return float(np.sum(np.array([fit.log_likelihood for fit in self], dtype=float)))

    @cached_property
    def _evidence(self) -> tuple[Array, Array]:
        return frozen(log_evidence(self.trials, self.optima, self.effort.seed, self._workers))

    def log_evidence(self) -> Array:
        """Each person's log marginal likelihood, under a prior that is flat between the bounds."""
        return self._evidence[0]

    def evidence_error(self) -> Array:
        """The standard error of each `log_evidence`, which is estimated by sampling."""
        return self._evidence[1]

    def held_out(self, folds: int = 5, seed: int = 0) -> Array:
        """Each person's log likelihood for responses that were left out of the fit, fold by fold.

        Counts are split trial by trial, and ratings query by query. One seed splits the same data
        in the same way for every family.
        """
        if folds < 2:
            raise ValueError(f"Holding out needs at least 2 folds, not {folds}.")
        if (bare := self.trials.divisions < 2).any():
            person = self.people[bare.argmax()]
            raise ValueError(f"Person {person} has too few responses to hold any out.")
        seen, unseen = self.trials.split(folds, np.random.default_rng(seed))
        seen, unseen = (part.reshape(-1, *part.shape[2:]) for part in (seen, unseen))
        training = replace(self.trials, data=seen)
        workers = replace(self._workers, label=f"{self.name}, held out")
        # A fresh search, since starting from the whole fit would let the unseen data leak in.
        best = np.array([found.points[0] for found in search(training, self.effort, workers)])
        parts = training.pieces(len(best))
        logs = [training.of(part).foresight(best[part], unseen[part]) for part in parts]
        return np.concatenate(logs).reshape(-1, folds).sum(axis=1)

    def table(self, *, intervals: bool = False) -> "pd.DataFrame":
        """A row for each person: the parameters, the scores, and any reason for caution."""
        import pandas as pd

        if intervals:
            self.find_intervals()
        rows = []
        for fit in self:
            row: dict[str, Any] = {}
            for name, value in fit.parameters.items():
                # A parameter may share its name with a score, as `noise` often does.
                column = f"{name}_parameter" if name in _SCORES and getattr(fit, name) else name
                row[column] = np.nan if name in fit.unused else value
                if intervals:
                    row[f"{column}_low"], row[f"{column}_high"] = fit.intervals[name]
            row |= {name: score for name in _SCORES if (score := getattr(fit, name)) is not None}
            row["at_bounds"] = ", ".join(fit.at_bounds)
            row["undetermined"] = ", ".join(fit.undetermined)
            row["other_optima"] = len(fit.other_optima)
            rows.append(row)
        return pd.DataFrame(rows, index=pd.Index(self.people, name="person", tupleize_cols=False))

    @property
    def cautions(self) -> tuple[str, ...]:
        """How many people's parameters cannot be taken at face value, and why."""
        notes = []
        if count := sum(bool(fit.other_optima) for fit in self):
            notes.append(f"Other optima fit about as well for {count} of {len(self)}.")
        for words, field in (("At a bound", "at_bounds"), ("Not determined", "undetermined")):
            names = [name for fit in self for name in getattr(fit, field)]
            if tally := [f"{name} for {names.count(name)}" for name in sorted(set(names))]:
                notes.append(f"{words}: {', '.join(tally)}.")
        return tuple(notes)

    def __repr__(self) -> str:
        used = {n: [f.parameters[n] for f in self if n not in f.unused] for n in self.family.bounds}
        medians = {name: float(np.median(values)) for name, values in used.items() if values}
        people = "1 person" if len(self) == 1 else f"{len(self):,} people"
        head = f"{self.name}, fitted to {people}: total log likelihood {self.log_likelihood:.1f}"
        return report(head, *([f"Medians: {listed(medians)}"] * bool(medians)), *self.cautions)
