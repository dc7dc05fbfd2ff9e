"""The three models that Huang, Busemeyer, Ebelt & Pothos (2023) compare, with their ranges.

Each gives a probability to every rating from 0 to 1, in steps of 0.01. Their rates, priors and
sample sizes run into the hundreds but matter most when small, so a parameter `log_x` holds
ln(1 + x), with the sign of x. `numpy.expm1` turns it back.
"""

import math
from collections.abc import Callable

import numpy as np

from qcog_widgets.family import Array, Family, Stages
from qcog_widgets.models.judgments.beliefs import Beliefs, Parameters, Questionnaire, stacked, table
from qcog_widgets.models.judgments.queries import Queries
from qcog_widgets.models.judgments.spreads import LEVELS, after_walk, from_posterior

_UP_TO_200, _UP_TO_300 = (0.0, math.log1p(200)), (0.0, math.log1p(300))
_WALK = {
    "log_drift": _UP_TO_200,
    "log_bias": (-_UP_TO_200[1], _UP_TO_200[1]),
    "log_prior": _UP_TO_200,
}
Bounds = dict[str, tuple[float, float]]


def quantum_sequential_sampler(queries: Queries) -> Family:
    """Probabilities that depend on order, turned into ratings by a random walk.

    One `interference`, p(A then B) - p(B then A), serves every pair; A is the earlier name in
    the alphabet. As in the authors' program, a path that would leave its range stops at the edge.
    So some settings match no set of projectors, and order can matter at an interference of 0.
    """
    asked = Questionnaire(queries)
    conditionals = {f"p_{b}_given_{a}": (0.0, 1.0) for a, b in asked.pairs}

    def believe(parameters: Parameters) -> Beliefs:
        chances, a, b = asked.chances(parameters)
        shift = parameters["interference"][:, None]
        a_b = a * stacked(parameters, conditionals)
        b_a = np.clip(a_b - shift, 0, b)
        not_b_a = np.clip(a - a_b + np.where(a >= b, shift, -shift), 0, 1 - b)
        neither = np.clip(1 - b - not_b_a - shift, 0, 1 - a)
        forward = table(a_b, a - a_b, 1 - a - neither, neither)
        return Beliefs(chances, forward, table(b_a, not_b_a, b - b_a, 1 - b - not_b_a))

    bounds = conditionals | {"interference": (-1.0, 1.0)}
    return _sequential("Quantum sequential sampler", asked, believe, bounds)


def classical_sequential_sampler(queries: Queries) -> Family:
    """The same random walk, driven by classical probabilities."""
    asked = Questionnaire(queries)
    return _sequential("Classical sequential sampler", asked, asked.classical, asked.overlap_bounds)


def posterior_sampler(queries: Queries) -> Family:
    """The Bayesian sampler, with each rating drawn from its posterior instead of being the mean.

    "And" and "or" get 1 + `samples` samples, and other queries `extra_samples` more.
    """
    asked = Questionnaire(queries)

    def spread(judged: Array, compound: Array, parameters: Parameters) -> Array:
        prior, fewer = np.expm1(parameters["log_prior"]), np.exp(parameters["log_samples"])
        more = fewer + np.expm1(parameters["log_extra_samples"])
        chances = np.empty((*judged.shape, len(LEVELS)))
        for which, samples in ((compound == 1, fewer), (compound == 0, more)):
            chances[:, which] = from_posterior(judged[:, which], samples, prior)
        return chances

    settings = {"log_prior": _UP_TO_200, "log_samples": _UP_TO_300, "log_extra_samples": _UP_TO_300}
    stages = Stages(
        lambda parameters: asked.judged(asked.classical(parameters)),
        spread,
        ("log_extra_samples", "log_samples", "log_prior"),
        asked.compound.astype(int),
    )
    return _family(
        "Bayesian sampler", stages, asked.chance_bounds | asked.overlap_bounds | settings
    )


def _sequential(
    name: str, asked: Questionnaire, believe: Callable[[Parameters], Beliefs], bounds: Bounds
) -> Family:
    def spread(judged: Array, _: Array, parameters: Parameters) -> Array:
        logs = np.array([parameters[setting] for setting in _WALK])
        return after_walk(judged, *np.sign(logs) * np.expm1(np.abs(logs)))

    alike = np.zeros(len(asked.queries), dtype=int)
    stages = Stages(
        lambda parameters: asked.judged(believe(parameters)), spread, tuple(_WALK), alike
    )
    return _family(name, stages, asked.chance_bounds | bounds | _WALK)


def _family(name: str, stages: Stages, bounds: Bounds) -> Family:
    return Family(
        name, stages.predict, bounds, vectorised=True, scale=(0, 1), levels=LEVELS, stages=stages
    )
