"""Figures for a thesis. Each draws on matplotlib axes, new ones unless given, and returns them."""

from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from qcog_widgets.family import Array
from qcog_widgets.fitting.comparison import CRITERIA, Comparison
from qcog_widgets.fitting.counts import Counts
from qcog_widgets.fitting.descent import descend
from qcog_widgets.fitting.fits import Fits
from qcog_widgets.fitting.recovery import Recovery
from qcog_widgets.scene.palette import COLOURS

_FIRST, _SECOND, _INK, _GUIDE = (COLOURS[role][0] for role in ("first", "second", "ink", "guide"))
# More marks than this are embedded as a picture, or a PDF would take minutes to open.
_MOST_VECTORS = 5_000


def plot_predictions(fits: Fits, ax: Axes | None = None) -> Axes:
    """Observed against predicted: each person in each cell, and the group's mean in each."""
    observed = np.array([fit.observed for fit in fits])
    predicted = np.where(np.isnan(observed), np.nan, [fit.predicted for fit in fits])
    counted = isinstance(fits.likelihood, Counts)
    if counted and observed.shape[2:] == (2,):
        # The second of two answers is the first one's mirror image.
        observed, predicted = observed[..., 0], predicted[..., 0]
    observed, predicted = observed.reshape(len(fits), -1), predicted.reshape(len(fits), -1)
    seen = ~np.isnan(observed)
    what = "share" if counted else "rating"
    ax = _axes(ax, f"Predicted {what}", f"Observed {what}", fits.name)
    faint = float(np.clip(8 / seen.sum() ** 0.5, 0.02, 0.6))
    many = seen.sum() > _MOST_VECTORS
    ax.scatter(predicted[seen], observed[seen], 9, _GUIDE, alpha=faint, lw=0, rasterized=many)
    means = [np.nanmean(each[:, seen.any(axis=0)], axis=0) for each in (predicted, observed)]
    ax.scatter([], [], 9, _GUIDE, lw=0, label="One person in one condition")
    ax.scatter(means[0], means[1], 28, _FIRST, edgecolors="white", lw=0.5, label="Mean over people")
    _diagonal(ax)
    return _keyed(ax)


def plot_preferences(
    comparison: Comparison,
    criterion: str = "aic",
    models: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each person's preference between two models: the first and its best rival, unless named."""
    scores = comparison.scores(criterion)
    if len(comparison) < 2 or (models is not None and len(models) != 2):
        raise ValueError("A preference is between two models.")
    pair = models or (scores.columns[0], scores.iloc[:, 1:].sum().idxmin())
    first, second = (comparison[name].name for name in pair)
    lead = np.sort((scores[second] - scores[first]).to_numpy())[::-1]
    label = f"Lead in {CRITERIA[criterion]}"
    if criterion == "evidence":
        lead, label = lead / 2, "Log Bayes factor"
    ax = _axes(ax, "People, in order of preference", label, f"{first} against {second}")
    edges = np.arange(len(lead) + 1)
    for name, side, colour in ((first, 1, _FIRST), (second, -1, _SECOND)):
        bars = np.where((side * lead > 0) & np.isfinite(lead), lead, 0)
        text = f"{_plain(name)}: {(side * lead > 1e-3).sum():,} of {len(lead):,}"
        ax.stairs(bars, edges, fill=True, color=colour, label=text)
    ax.axhline(0, color=_INK, lw=0.8)
    ax.set_xlim(0, len(lead))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _keyed(ax)


def plot_intervals(fits: Fits, parameter: str, ax: Axes | None = None) -> Axes:
    """Each person's estimate and 95% interval, with the other optima that the interval spans."""
    _position(fits, parameter)
    fits.find_intervals()
    used = (fit for fit in fits if parameter not in fit.unused)
    ordered = sorted(used, key=lambda fit: fit.parameters[parameter])
    places, size = np.arange(1, len(ordered) + 1), float(np.clip(900 / len(fits), 2, 25))
    ax = _axes(ax, "People, in order of estimate", parameter, fits.name)
    low, high = np.reshape([fit.intervals[parameter] for fit in ordered], (-1, 2)).T
    width = float(np.clip(120 / len(fits), 0.15, 2))
    ax.vlines(places, low, high, color=_GUIDE, alpha=0.45, lw=width, label="95% interval")
    others = [(n, o[parameter]) for n, fit in enumerate(ordered, 1) for o in fit.other_optima]
    if others:
        x, y = np.transpose(others)
        ax.scatter(x, y, size, "none", edgecolors=_SECOND, lw=0.6, label="Other optimum")
    best = [fit.parameters[parameter] for fit in ordered]
    ax.scatter(places, best, size, _FIRST, lw=0, zorder=3, label="Best fit")
    for bound in fits.family.bounds[parameter]:
        ax.axhline(bound, color=_GUIDE, lw=0.8, ls=":")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _keyed(ax)


def plot_surface(
    fits: Fits, person: Hashable, x: str, y: str, ax: Axes | None = None, *, steps: int = 60
) -> Axes:
    """One person's likelihood over two parameters, the others being refitted at every point."""
    pair, who = [_position(fits, x), _position(fits, y)], fits.position(person)
    if x == y or steps < 2:
        raise ValueError("A surface needs two different parameters, and at least 2 steps.")
    rise = _profile_surface(fits, who, pair, steps)
    ax = _axes(ax, x, y, f"{fits.name}, person {person}")
    across, up = (np.linspace(*fits.family.bounds[name], steps) for name in (x, y))
    levels = [0, 1, 2, 4, 6, 10, 20, 40]
    shades = [str(shade) for shade in np.linspace(0.45, 1, len(levels))]
    filled = ax.contourf(across, up, rise.clip(0, 1e3), levels, colors=shades, extend="max")
    ax.figure.colorbar(filled, ax=ax, label="Deviance above the best fit")
    fit = fits[who]
    if rise.min() < (margin := fits.likelihood.margin[who]) < rise.max():
        ax.contour(across, up, rise.clip(0, 1e3), [margin], colors=_INK, linewidths=0.9)
        ax.plot([], [], color=_INK, lw=0.9, label="Edge of the intervals")
    marks = {"edgecolors": "white", "lw": 0.8, "clip_on": False, "zorder": 3}
    if others := fit.other_optima:
        spots = [other[x] for other in others], [other[y] for other in others]
        ax.scatter(*spots, 36, _SECOND, label="Other optimum", **marks)  # type: ignore[arg-type]
    best = fit.parameters[x], fit.parameters[y]
    ax.scatter(*best, 170, _FIRST, marker="*", label="Best fit", **marks)  # type: ignore[arg-type]
    return _keyed(ax)


def plot_recovery(recovery: Recovery, parameter: str, ax: Axes | None = None) -> Axes:
    """Simulated people's estimates against their true values."""
    fits = recovery.fits
    _position(fits, parameter)
    ax = _axes(ax, f"True {parameter}", f"Estimated {parameter}", fits.name)
    true, found = recovery.truth[parameter], np.array([fit.parameters[parameter] for fit in fits])
    rugged = np.array([bool(fit.other_optima) for fit in fits])
    for chosen, colour, label in ((~rugged, _FIRST, "One optimum"), (rugged, _SECOND, "Several")):
        if chosen.any():
            ax.scatter(true[chosen], found[chosen], 16, colour, lw=0, alpha=0.8, label=label)
    _diagonal(ax)
    return _keyed(ax)


def _profile_surface(fits: Fits, who: int, pair: list[int], steps: int) -> Array:
    optima, grid = fits.optima[who], np.linspace(0, 1, steps)
    places = np.stack(np.meshgrid(grid, grid), axis=-1).reshape(-1, 2)
    held = np.zeros((len(places), optima.points.shape[1]), dtype=bool)
    held[:, pair] = True
    nearest = np.linalg.norm(places[:, None] - optima.points[:, pair], axis=2).argmin(axis=1)
    least = np.full(len(places), np.inf)

    def review(_: Array, __: Array, deviance: Array, ___: Array) -> tuple[Array, Array]:
        # The shades grow wider with height, so high ground needs few digits.
        return np.zeros(len(deviance), dtype=bool), (deviance - optima.deviances[0]) / 300

    # From the best optimum everywhere, and again wherever another one is nearer.
    for rows, source in ((np.arange(len(places)), 0), (nearest > 0, nearest[nearest > 0])):
        starts = np.broadcast_to(optima.points[source], held[rows].shape).copy()
        starts[:, pair] = places[rows]
        people = np.full(len(starts), who)
        _, reached = descend(
            fits.likelihood, starts, people, held=held[rows], tolerance=0.01, review=review
        )
        least[rows] = np.minimum(least[rows], reached)
    return (least - optima.deviances[0]).reshape(steps, steps)


def _position(fits: Fits, parameter: str) -> int:
    names = list(fits.family.bounds)
    if parameter not in names:
        raise ValueError(f"{fits.name} has no parameter {parameter!r}, only {names}.")
    return names.index(parameter)


def _plain(text: str) -> str:
    """Matplotlib would read what stands between two dollar signs as mathematics."""
    return text.replace("$", r"\$")


def _axes(ax: Axes | None, x: str, y: str, title: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=(4.6, 3.8), layout="constrained")
    ax.set(xlabel=_plain(x), ylabel=_plain(y), title=_plain(title))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _diagonal(ax: Axes) -> None:
    ends = min(*ax.get_xlim(), *ax.get_ylim()), max(*ax.get_xlim(), *ax.get_ylim())
    ax.plot(ends, ends, color=_INK, lw=0.8, zorder=0)
    ax.set(xlim=ends, ylim=ends, aspect="equal")


def _keyed(ax: Axes) -> Axes:
    """The key goes under the axes, where it can hide no data."""
    style = {"frameon": False, "fontsize": "small", "columnspacing": 1, "handletextpad": 0.4}
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=4, ncols=3, **style)
    return ax
