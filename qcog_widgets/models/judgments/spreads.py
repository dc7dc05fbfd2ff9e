"""How ratings spread over 0, 0.01, ..., 1: after a random walk, or drawn from a posterior.

Each function takes probabilities [parameter set][query], and adds an axis for the 101 levels.
"""

import math

import numpy as np

from qcog_widgets.family import Array

LEVELS = tuple(level / 100 for level in range(101))
# A beta density may be infinite at 0 and 1, so the ends are read half a step inside.
_GRID = np.clip(LEVELS, 0.005, 0.995)
_LOGS = np.log([_GRID, 1 - _GRID])
# As many walks as stay in the processor's cache.
_WALKS_AT_ONCE = 256


def beta(hits: Array, misses: Array) -> Array:
    """The Beta(hits, misses) density at each level, scaled to sum to 1."""
    logs = (np.stack([hits, misses], axis=-1) - 1) @ _LOGS
    density = np.exp(logs - logs.max(axis=-1, keepdims=True))
    return density / density.sum(axis=-1, keepdims=True)


def from_posterior(probabilities: Array, samples: Array, prior: Array) -> Array:
    """Count the hits in so many samples, then draw a rating from the beta posterior.

    A fractional number of samples mixes the two whole numbers beside it.
    """
    spread = np.zeros((*probabilities.shape, len(LEVELS)))
    p = probabilities.clip(1e-300, 1 - 1e-16)
    logs = np.stack([np.log(p), np.log1p(-p)], axis=-1)
    before = beta(prior, prior)
    for count in np.unique([np.floor(samples), np.ceil(samples)]):
        rows = np.flatnonzero(np.abs(samples - count) < 1)
        hits = np.arange(count + 1)
        ways = np.append(0, np.log(hits[:0:-1] / hits[1:]).cumsum())
        # Each posterior is the prior times a likelihood that every row shares, over their total.
        evidence = beta(1 + hits, 1 + hits[::-1])
        shares = (1 - np.abs(samples[rows, None] - count)) / (before[rows] @ evidence.T)
        weights = logs[rows] @ [hits, hits[::-1]]
        weights += (ways + np.log(shares))[:, None]
        spread[rows] += np.exp(weights, out=weights) @ evidence
    return spread * before[:, None]


def after_walk(probabilities: Array, drift: Array, bias: Array, prior: Array) -> Array:
    """Start from Beta(prior, prior), and step between levels for one unit of time.

    Steps up come at the rate 1 + drift * p, and steps down at 1 + drift * (1 - p). A positive
    bias adds to the first, and a negative one to the second.

    The result is smooth in p, so we walk only at Chebyshev points and interpolate, to within
    1e-9. A fit's nearby parameter sets mostly differ in p alone, and share those walks.
    """
    settings, setting_of = np.unique(np.stack([drift, bias, prior], 1), axis=0, return_inverse=True)
    sizes = 4 * np.ceil(1.5 + 1.25 * np.sqrt(settings[:, 0])).astype(int)
    row_sizes = sizes[setting_of.ravel()]
    spread = np.empty((*probabilities.shape, len(LEVELS)))
    for size in np.unique(sizes):
        drifts, biases, priors = settings[sizes == size].T[:, :, None]
        angles = np.pi * (np.arange(size) + 0.5) / size
        points = (1 + np.cos(angles)) / 2
        ups = 1 + drifts * points + np.maximum(biases, 0)
        downs = 1 + drifts * (1 - points) + np.maximum(-biases, 0)
        starts = np.repeat(beta(priors, priors)[:, 0], size, axis=0)
        ends = _walk(starts, ups.ravel(), downs.ravel()).reshape(*ups.shape, -1)
        rows = np.flatnonzero(row_sizes == size)
        # The barycentric formula; the tiny number covers a p that is exactly on a point.
        weights = np.sin(angles) * (-1) ** np.arange(size)
        weights = weights / (probabilities[rows, :, None] - points + 1e-100)
        weights /= weights.sum(axis=-1, keepdims=True)
        place = np.cumsum(sizes == size) - 1
        spread[rows] = weights @ ends[place[setting_of.ravel()[rows]]]
    return np.maximum(spread, 0, out=spread)


def _walk(starts: Array, ups: Array, downs: Array) -> Array:
    """exp(K) @ start for each walk, where K has these rates and reflecting ends.

    Dividing level j by (up / down) ** (j / 2) makes a step a plain sum of two neighbours. Every
    term of the power series is then positive, so that nothing cancels.
    """
    ends = np.empty_like(starts)
    by_rate = np.argsort(ups + downs)
    for some in np.array_split(by_rate, math.ceil(len(ups) / _WALKS_AT_ONCE)):
        ratio, rate = np.sqrt(ups[some] / downs[some]), np.sqrt(ups[some] * downs[some])
        scale = np.exp(np.outer(np.arange(-50, 51), np.log(ratio)))
        start = np.ascontiguousarray(starts[some].T / scale)
        # A step off either end stays put, so an extra row there mirrors its neighbour.
        padded, mirror = np.empty((len(start) + 2, len(some))), np.array([1 / ratio, ratio])
        now, below, above = padded[1:-1], padded[:-2], padded[2:]
        edges, beyond = now[:: len(now) - 1], padded[:: len(padded) - 1]
        now[:], stepped = start, np.empty_like(start)
        mean_steps = (ups + downs)[some].max()
        steps = np.arange(math.ceil(mean_steps + 7.5 * math.sqrt(mean_steps) + 9), 0, -1)
        for weight in rate / steps[:, None]:
            np.multiply(edges, mirror, out=beyond)
            np.add(below, above, out=stepped)
            stepped *= weight
            np.add(stepped, start, out=now)
        now *= scale
        ends[some] = (now / now.sum(axis=0)).T
    return ends
