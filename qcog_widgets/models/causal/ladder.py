"""The quantum rungs of the ladder from fully quantum to fully classical reasoning.

Trueblood, Yearsley and Pothos (2017) rank representations by which questions are compatible. With
none compatible, three variables fit in 2 dimensions. With only the two unlinked ones incompatible,
they fit in 4. With all compatible they need 8, and the model is a Bayes net. The choice of angles
and of a pure state is ours, as is noise in 4 dimensions.

Angles are in degrees. Every number may be an array, and the results then have its shape first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.checks import as_finite, check_probability
from qcog_widgets.models.causal.queries import Fact, Query
from qcog_widgets.models.causal.structures import HUBS, parents
from qcog_widgets.quantum import Array

# Below this, the chance of the evidence is rounding error.
_IMPOSSIBLE = 1e-28
_NO_FACT = 6


@dataclass(frozen=True)
class Planes:
    """A reasoner whose space is one plane or two, which no question mixes.

    `state` is by plane and axis. `yes` holds the projectors of X, Y and Z, by plane, row and
    column. With `noise`, each answer is a POVM: the chance `noise` of registering its opposite
    leaves part of the state unprojected.
    """

    structure: str
    state: Array
    yes: Array
    noise: Array

    def judge(self, queries: Sequence[Query], hub_last: ArrayLike = 0.5) -> Array:
        """Each query's probability, along a last axis; NaN where its evidence is impossible.

        Facts shown together are taken in both orders. If one is about the hub, it comes last in
        a share `hub_last` of judgments; otherwise the orders are equally likely.
        """
        check_probability(hub_last=hub_last)
        runs, orders, free = _runs(self.structure, tuple(queries))
        operators = self._operators()
        state, weights = self.state[None], []
        for step in runs.T:
            matrix = operators[step]
            state = matrix[:, :, :, 0] * state[:, :, :1] + matrix[:, :, :, 1] * state[:, :, 1:]
            weights.append((state.real**2 + state.imag**2).sum(axis=(1, 2)))
        _, evidence, answer = weights
        chances = np.moveaxis(answer / np.where(evidence > _IMPOSSIBLE, evidence, np.nan), 0, -1)
        share = np.where(free, np.asarray(hub_last)[..., None], 0.5)
        mixed: Array = share * chances[..., orders[0]] + (1 - share) * chances[..., orders[1]]
        return mixed.clip(0, 1)

    def operator(self, name: str, value: bool = True) -> Array:
        """The whole matrix by which one answer acts on `state.ravel()`, for a single reasoner."""
        blocks = self._operators()[_index((name, value))]
        size = 2 * len(blocks)
        whole = np.einsum("pq,prc->prqc", np.eye(len(blocks)), blocks).reshape(size, size)
        return np.real_if_close(whole)

    def _operators(self) -> Array:
        """Yes to X, Y and Z, then no to each, then the identity."""
        identity = np.eye(2).reshape(2, 2, *[1] * self.noise.ndim)
        kept, leaked = np.sqrt(1 - self.noise), np.sqrt(self.noise)
        lean = (kept - leaked) * self.yes
        nothing = np.broadcast_to(identity, self.yes[:1].shape)
        return np.concatenate([leaked * identity + lean, kept * identity - lean, nothing])


def one_plane(
    structure: str,
    *,
    first: ArrayLike,
    second: ArrayLike,
    state: ArrayLike = 45.0,
    phase: ArrayLike = 0.0,
    noise: ArrayLike = 0.0,
) -> Planes:
    """2 dimensions: the hub's yes lies at 0°, and those of the ends at `first` and `second`.

    `phase` turns the second end out of the real plane, and the state half as far.
    """
    check_probability(noise=noise)
    first, second, state, phase, noise = _together(first, second, state, phase, noise)
    rays = _ray(0 * first), _ray(first), _ray(second, phase)
    hub, one, other = (_projector(ray)[None] for ray in rays)
    return Planes(structure, _ray(state, phase / 2)[None], _xyz(structure, hub, one, other), noise)


def two_planes(
    structure: str,
    *,
    hub_rate: ArrayLike,
    present: Sequence[ArrayLike],
    absent: Sequence[ArrayLike],
    noise: ArrayLike = 0.0,
) -> Planes:
    """4 dimensions: a plane in which the hub is present, and one in which it is absent.

    The state lies at 0° in both. `present` and `absent` give `first`, `second` and `phase` for
    the ends in each, as in `one_plane`.
    """
    if len(present) != 3 or len(absent) != 3:
        raise ValueError("Give three angles for each plane: first, second and phase.")
    check_probability(hub_rate=hub_rate, noise=noise)
    rate, noise, *angles = _together(hub_rate, noise, *present, *absent)
    zero, planes = 0 * rate, (angles[:3], angles[3:])
    one = np.array([_projector(_ray(first)) for first, _, _ in planes])
    other = np.array([_projector(_ray(second, phase)) for _, second, phase in planes])
    hub = np.zeros_like(one)
    hub[0, 0, 0] = hub[0, 1, 1] = 1
    state = np.array([[np.sqrt(rate), zero], [np.sqrt(1 - rate), zero]])
    return Planes(structure, state, _xyz(structure, hub, one, other), noise)


@lru_cache(maxsize=32)
def _runs(structure: str, queries: tuple[Query, ...]) -> tuple[Array, Array, Array]:
    """The distinct runs of three operators, each query's two runs, and `needs_an_order`."""
    runs = []
    for query in queries:
        if query.structure != structure:
            raise ValueError(f"{query} is about a {query.structure}, not a {structure}.")
        for each in query.orders:
            facts = [*each.given, each.target]
            runs.append([_NO_FACT] * (3 - len(facts)) + [*map(_index, facts)])
    distinct, places = np.unique(np.array(runs, int).reshape(-1, 3), axis=0, return_inverse=True)
    return distinct, places.reshape(-1, 2).T, np.array([one.needs_an_order for one in queries])


def _index(fact: Fact) -> int:
    return "XYZ".index(fact[0]) + (0 if fact[1] else 3)


def _xyz(structure: str, hub: Array, *ends: Array) -> Array:
    rest = iter(ends)
    return np.array([hub if name == HUBS[structure] else next(rest) for name in parents(structure)])


def _ray(angle: Array, phase: Array | float = 0.0) -> Array:
    turn = np.radians(angle)
    return np.array([np.cos(turn), np.sin(turn) * np.exp(1j * np.radians(phase))])


def _projector(ray: Array) -> Array:
    return ray[:, None] * ray.conj()


def _together(*values: ArrayLike) -> Sequence[Array]:
    return list(as_finite(np.broadcast_arrays(*values), "An angle"))
