"""What `qcog-widgets fit` prints and writes: tables, figures and a methods paragraph."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from qcog_widgets.fitting import figures
from qcog_widgets.fitting.comparison import Comparison
from qcog_widgets.fitting.designs import Experiment
from qcog_widgets.fitting.fits import Fits
from qcog_widgets.fitting.methods import methods_paragraph
from qcog_widgets.fitting.recovery import recover_models, recover_parameters
from qcog_widgets.scoring import listed
from qcog_widgets.spreadsheet import inert


@dataclass(frozen=True)
class Results:
    folder: Path
    experiment: Experiment

    def write(self, comparison: Comparison, *, quick: bool, recover: bool, jobs: int) -> None:
        # The quick tables come first, so that stopping a long run loses little.
        criteria = ["aic", "bic"]
        self._tables(comparison, criteria, intervals=False)
        print(*comparison.values(), sep="\n", flush=True)
        if not quick:
            criteria += _further_criteria(comparison)
            self._tables(comparison, criteria, intervals=True)
        print(f"\n{_verdict(comparison, criteria)}", flush=True)
        design = self.experiment.design
        text = methods_paragraph(comparison, criteria, models=design.method, intervals=not quick)
        self._save("methods.txt", f"{text}\n".encode())
        for name, figure in _figures(comparison, criteria, quick):
            for kind in ("png", "pdf"):
                figure.savefig(picture := io.BytesIO(), format=kind, dpi=150)
                self._save(f"{name}.{kind}", picture.getvalue())
        if recover:
            self._recovery(comparison, jobs)
        print(f"\nTables, figures and a methods paragraph are in {self.folder}")

    def _tables(self, comparison: Comparison, criteria: Sequence[str], intervals: bool) -> None:
        parts, others = {}, []
        for name, fits in comparison.items():
            table = fits.table(intervals=intervals)
            scores = pd.DataFrame({c: comparison.scores(c)[name] for c in criteria})
            if "evidence" in criteria:
                scores["evidence_error"] = 2 * fits.evidence_error()
            for criterion in criteria:
                scores[f"best_by_{criterion}"] = comparison.people(criterion)["best"]
            parts[name] = scores.join(table.drop(columns=["aic", "bic"]))
            for person, fit in zip(fits.people, fits, strict=True):
                others += [(name, person, listed(optimum)) for optimum in fit.other_optima]
        first = [*scores, "log_likelihood", "rmse", "at_bounds", "undetermined", "other_optima"]
        people = pd.concat(parts, names=["model"])
        self._csv("people.csv", people[[*first, *people.columns.drop(first)]])
        self._csv("comparison.csv", comparison.group(*criteria))
        optima = pd.DataFrame(others, columns=["model", "person", "parameters"])
        self._csv("other_optima.csv", optima.set_index("model"))

    def _recovery(self, comparison: Comparison, jobs: int) -> None:
        options: dict[str, Any] = {"seed": comparison.seed, "jobs": jobs}
        tables = {n: recover_parameters(fits, **options).table() for n, fits in comparison.items()}
        self._csv("parameter_recovery.csv", pd.concat(tables, names=["model"]))
        self._csv("model_recovery.csv", confusion := recover_models(comparison, **options))
        print(f"\nThe share of simulated people that each wins, by AIC:\n{confusion.to_string()}")

    def _csv(self, name: str, table: pd.DataFrame) -> None:
        text = table.reset_index().map(inert).to_csv(index=False, float_format="%.8g")
        # Excel reads UTF-8 only after a byte-order mark.
        self._save(name, text.encode("utf-8-sig"))

    def _save(self, name: str, content: bytes) -> None:
        try:
            (self.folder / name).write_bytes(content)
        except OSError as error:
            raise ValueError(f"Cannot write to {error.filename}: {error.strerror}.") from None


def _further_criteria(comparison: Comparison) -> list[str]:
    if len(comparison) < 2:
        return []
    if (bare := next(iter(comparison.values())).trials.divisions < 2).any():
        print(
            f"No held-out likelihood: {bare.sum():,} of the people have too few responses to split."
        )
        return ["evidence"]
    return ["held_out", "evidence"]


def _verdict(comparison: Comparison, criteria: Sequence[str]) -> str:
    lines = [
        "Totals are deviances, so lower is better. A model is `behind` the best one, give or take",
        "`error` (a standard error across people), and is `best_for` so many people, ties aside.",
        comparison.totals_text(),
    ]
    if "evidence" in criteria:
        first, second = comparison.scores("evidence").sum().nsmallest(2).index
        logs = comparison.log_bayes_factors(first, second)
        error = max(comparison[name].evidence_error().max() for name in (first, second))
        lines.append(
            f"\nBayes factor for {first} against {second}: {np.exp(min(logs.mean(), 700)):.3g} a "
            f"person (geometric mean);\nabove 1 for {(logs > 0).sum():,} of {len(logs):,}. It "
            "depends on the parameters' ranges, which are its priors."
        )
        if error > 0.25:
            lines.append(f"Some people's log factors are rough: errors reach {error:.1f}.")
    return "\n".join(lines)


def _panels(count: int, columns: int = 3) -> tuple[Figure, list[Axes]]:
    columns = min(count, columns)
    rows = math.ceil(count / columns)
    figure = Figure((5 * columns, 4.2 * rows))
    figure.subplots_adjust(
        0.16 / columns, 0.22 / rows, 1 - 0.07 / columns, 1 - 0.09 / rows, 0.3, 0.5
    )
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def _figures(
    comparison: Comparison, criteria: Sequence[str], quick: bool
) -> Iterator[tuple[str, Figure]]:
    figure, axes = _panels(len(comparison))
    for fits, ax in zip(comparison.values(), axes, strict=True):
        figures.plot_predictions(fits, ax)
    yield "predictions", figure
    if len(comparison) > 1:
        figure, axes = _panels(len(criteria), 2)
        for criterion, ax in zip(criteria, axes, strict=True):
            figures.plot_preferences(comparison, criterion, ax=ax)
        yield "preferences", figure
    # The design's own model comes first; people.csv has the intervals of the rest.
    fits = next(iter(comparison.values()))
    if quick or not fits.family.bounds:
        return
    figure, axes = _panels(fits.family.parameter_count)
    for name, ax in zip(fits.family.bounds, axes, strict=True):
        figures.plot_intervals(fits, name, ax)
    yield "intervals", figure
    if fits.family.parameter_count > 1:
        figure, (ax,) = _panels(1)
        figures.plot_surface(
            fits, *_telling_surface(fits), ax, steps=25 if fits.family.levels else 50
        )
        yield "surface", figure


def _telling_surface(fits: Fits) -> tuple[Any, str, str]:
    """The person with the median fit, and the two parameters in which optima differ most."""
    who = int(np.argsort([fit.rmse for fit in fits])[len(fits) // 2])
    spread = np.ptp(fits.optima[who].points, axis=0) - 2 * fits.likelihood.unused[who]
    x, y = (list(fits.family.bounds)[place] for place in np.argsort(-spread, kind="stable")[:2])
    return fits.people[who], x, y
