"""Starting points for a family with `Stages`, found with few calls of its costly second stage.

Such a model's surface has cliffs, where the likelier of two events changes, and descents stop at
them. Differential evolution does not, but needs thousands of trials. So the second stage is
tabulated at some settings, and a trial costs one lookup for each rating.
"""

import math

import numpy as np
from scipy import sparse

from qcog_widgets.family import Array, Stages
from qcog_widgets.fitting import mesh
from qcog_widgets.fitting.counts import LEAST_CHANCE
from qcog_widgets.fitting.descent import descend
from qcog_widgets.fitting.ratings import LevelRatings

_BANDS, _SETTINGS_IN_A_BAND = 10, 48
_MEMBERS, _MOST_GENERATIONS = 32, 50
_PROBABILITIES = np.linspace(0, 1, 101)


def evolved_starts(ratings: LevelRatings, effort: int, seed: int) -> list[Array]:
    """Up to `effort` starts for each person. The random numbers are the same for everybody."""
    names, stages = list(ratings.family.bounds), ratings.family.stages
    assert stages
    axes = [names.index(name) for name in stages.settings if name in names]
    shared = np.zeros((_BANDS * _SETTINGS_IN_A_BAND, len(names)))
    # Optima are often on a bound, so some of the settings are too.
    shared[:, axes] = (1.4 * mesh.spread(len(axes), len(shared), seed) - 0.2).clip(0, 1)
    # Broad spreads fit any beliefs tolerably, and would win every island before a sharp one had
    # found its own. So each island keeps to one band of the first setting.
    bands = shared[shared[:, axes[:1]].sum(axis=1).argsort()].reshape(1, _BANDS, -1, len(names))
    random, people = np.random.default_rng(seed), np.arange(len(ratings))
    found, heights = _evolve(ratings, stages, bands, axes, math.ceil(effort / _BANDS), random)

    # The best third find their own settings, and the beliefs are sought afresh at those.
    best = found[people[:, None], heights.argsort()[:, : math.ceil(effort / 3)]]
    own, floors = descend(ratings, np.concatenate(best), people.repeat(best.shape[1]), tolerance=1)
    own, floors = own.reshape(best.shape), floors.reshape(len(best), -1)
    found, heights = _evolve(ratings, stages, own[:, :, None], axes, 4, random)

    starts = []
    for points, height in zip(np.hstack([own, found]), np.hstack([floors, heights]), strict=True):
        points, behind = points[height.argsort()], np.sort(height) - height.min()
        again = np.tril(np.abs(points[:, None] - points).max(axis=2) < 0.05, -1).any(axis=1)
        starts.append(points[(behind < 6) & ~again][:effort])
    return starts


def _evolve(
    ratings: LevelRatings,
    stages: Stages,
    settings: Array,
    axes: list[int],
    copies: int,
    random: np.random.Generator,
) -> tuple[Array, Array]:
    """The best point of each island, and its deviance, [person][island].

    `settings` are points, [person, or one for all][set][choice]. Each set serves `copies` islands,
    and a trial takes whichever of its island's choices suits it best.
    """
    owners, sets, choices, size = settings.shape
    settings, shape = settings.reshape(-1, choices, size), (sets * copies, _MEMBERS)
    who, place = np.divmod(np.arange(len(ratings) * shape[0]), shape[0])
    set_of = who % owners * sets + place % sets
    table = _table(ratings, stages, settings)
    query, level = np.divmod(ratings.chosen[who], ratings.shape[-1])
    cells = set_of[:, None], stages.kinds[query], level, 0
    first_rows = np.ravel_multi_index(cells, table.shape[:-1]).astype(np.int32)
    table, weights = table.reshape(-1, choices), ratings.weights[who].astype(table.dtype)

    def settle(trials: Array, islands: Array) -> Array:
        """Gives each trial its best settings, and returns its deviance there."""
        judged = stages.judge(_named(ratings, trials))[:, query[0]]
        rows = (judged * (len(_PROBABILITIES) - 1) + 0.5).astype(np.int32)
        rows += first_rows[islands].repeat(_MEMBERS, axis=0)
        ends = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
        entries = weights[islands].repeat(_MEMBERS, axis=0).ravel(), rows.ravel(), ends
        scores = sparse.csr_array(entries, (len(rows), len(table))) @ table
        scores = scores.reshape(len(islands), _MEMBERS, choices)
        trials[..., axes] = settings[set_of[islands, None], scores.argmin(axis=2)][..., axes]
        return scores.min(axis=2)

    points, live = random.random((*shape, size))[place], np.arange(len(who))
    heights = settle(points, live)
    for _ in range(_MOST_GENERATIONS):
        # A trial is one of the best fifth, moved by the difference between two other members.
        rank, one, other = random.integers(_MEMBERS, size=(3, *shape))[:, place[live]]
        stride = random.uniform(0.5, 1, (*shape, 1))[place[live]]
        crossed = (random.random((*shape, size)) < 0.7)[place[live]]
        leader, rows = np.take_along_axis(heights[live].argsort(), rank // 5, axis=1), live[:, None]
        moved = points[rows, leader] + stride * (points[rows, one] - points[rows, other])
        trials = np.where(crossed, moved.clip(0, 1), points[live])
        reached = settle(trials, live)
        points[live] = np.where((reached < heights[live])[..., None], trials, points[live])
        heights[live] = np.minimum(reached, heights[live])
        live = live[np.ptp(heights[live], axis=1) > 2]
        if not len(live):
            break
    best = points[np.arange(len(who)), heights.argmin(axis=1)]
    return best.reshape(len(ratings), -1, size), heights.min(axis=1).reshape(len(ratings), -1)


def _table(ratings: LevelRatings, stages: Stages, settings: Array) -> Array:
    """What a rating adds to the deviance, [set][kind][level][probability][choice]."""
    kinds, steps = np.arange(stages.kinds.max() + 1), len(_PROBABILITIES)
    grid = np.tile(_PROBABILITIES, (settings[..., 0].size, len(kinds)))
    chances = stages.spread(grid, kinds.repeat(steps), _named(ratings, settings))
    table = -2 * np.log(np.maximum(chances, LEAST_CHANCE), dtype=np.float32)
    return table.reshape(*settings.shape[:2], len(kinds), steps, -1).transpose(0, 2, 4, 3, 1)


def _named(ratings: LevelRatings, points: Array) -> dict[str, Array]:
    columns = ratings.values(points.reshape(-1, points.shape[-1])).T.copy()
    held = {name: np.full(len(columns[0]), value) for name, value in ratings.family.fixed.items()}
    return dict(zip(ratings.family.bounds, columns, strict=True)) | held
