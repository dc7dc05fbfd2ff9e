"""Making up one's mind as a walk along a line of confidence levels, quantum, Markov or both.

`drift` is the push of the evidence and `spread` the ease of moving to a neighbouring level.
Time has no particular unit. A distribution lists the probability of each level, lowest first.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from qcog_widgets.checks import as_distribution, check_probability, check_range
from qcog_widgets.claim import Claim
from qcog_widgets.data.deliberation import CHOICE_2015
from qcog_widgets.frozen import frozen
from qcog_widgets.models.dynamics import MAX_TIME, check_clock, repeat, transition
from qcog_widgets.quantum import Array, evolve, unitary

# An even number, so that every level favours one answer or the other.
LEVELS = 20
CONFIDENCE = frozen((np.arange(LEVELS) + 0.5) * 100 / LEVELS)
MAX_RATE = 100.0
TICK = 0.5
CLASS_SIZE = 9

_POSITION = np.arange(LEVELS) - (LEVELS - 1) / 2
_SIDES = _POSITION > 0, _POSITION < 0
_UP = np.eye(LEVELS, k=-1)
_BELL = np.exp(-((_POSITION / 1.5) ** 2) / 2)
START = frozen(_BELL / _BELL.sum())
_QUANTILES = np.array([NormalDist().inv_cdf((k + 0.5) / CLASS_SIZE) for k in range(CLASS_SIZE)])


def hamiltonian(drift: float, spread: float) -> Array:
    """drift × level on the diagonal, and spread beside it."""
    _check_rates(drift, spread)
    return np.diag(drift * _POSITION) + spread * (_UP + _UP.T)


def intensity(drift: float, spread: float) -> Array:
    """Steps up and down at the rates spread ± drift / 2, with no step past either end."""
    _check_rates(drift, spread)
    if abs(drift) > 2 * spread:
        raise ValueError(
            f"A Markov walk's drift ({drift}) cannot exceed twice its spread ({spread}): "
            "one of its rates would be negative."
        )
    rates = (spread + drift / 2) * _UP + (spread - drift / 2) * _UP.T
    return rates - np.diag(rates.sum(axis=0))


def quantum_walk(*, drift: float, spread: float, time: float, steps: int = 1) -> Array:
    """The distribution at each of steps + 1 moments from 0 to `time`, as rows."""
    return abs(_amplitudes(drift, spread, time, steps)) ** 2


def markov_walk(*, drift: float, spread: float, time: float, steps: int = 1) -> Array:
    """As `quantum_walk`, from the same starting distribution."""
    check_clock(time, steps)
    return repeat(transition(intensity(drift, spread), time / steps), START, steps)


def mean_confidence(distribution: Array) -> Array:
    """The mean rating, from 0 (surely no) to 100 (surely yes), of each distribution."""
    return _checked(distribution) @ CONFIDENCE


def extremity(distribution: Array) -> Array:
    """The mean distance of a rating from 50, on whichever side it falls."""
    return _checked(distribution) @ abs(CONFIDENCE - 50)


def resemblance(distribution: Array) -> Array:
    """The share of each distribution that overlaps the starting one: 1 is a full return."""
    return np.minimum(_checked(distribution), START).sum(axis=-1)


@dataclass(frozen=True)
class Ratings:
    """The final distribution without a choice on the way, and with one (both answers pooled)."""

    without_choice: Array
    with_choice: Array

    @property
    def moved(self) -> float:
        """The share of ratings that the choice moves to another level."""
        return float(abs(self.with_choice - self.without_choice).sum() / 2)

    @property
    def extremity_change(self) -> float:
        return float(extremity(self.with_choice) - extremity(self.without_choice))


def quantum_ratings(*, drift: float, spread: float, choose_at: float, wait: float) -> Ratings:
    """A choice projects the state on one half of the line; the rating comes `wait` later."""
    check_range(0, MAX_TIME, choose_at=choose_at, wait=wait)
    matrix = hamiltonian(drift, spread)
    state = evolve(np.sqrt(START), matrix, choose_at)
    yes, no = (state * _SIDES) @ unitary(matrix, wait).T
    return Ratings(abs(yes + no) ** 2, abs(yes) ** 2 + abs(no) ** 2)


def markov_ratings(
    *, drift: float, spread: float, choose_at: float, wait: float, pause: float = 0.0
) -> Ratings:
    """A choice only reads the level, unless it also stops the walk for a share of the wait."""
    check_range(0, MAX_TIME, choose_at=choose_at, wait=wait)
    check_probability(pause=pause)
    rates = intensity(drift, spread)
    state = transition(rates, choose_at) @ START
    onwards = transition(rates, wait * (1 - pause))
    yes, no = (onwards @ (state * side) for side in _SIDES)
    return Ratings(transition(rates, wait) @ state, yes + no)


@dataclass(frozen=True)
class MixedWalk:
    """A density matrix for each moment."""

    states: Array

    @property
    def distributions(self) -> Array:
        return self.states.diagonal(axis1=1, axis2=2).real

    @property
    def purity(self) -> Array:
        """1 when one arrow describes everybody, and 1 / LEVELS when nothing is known."""
        parts = self.states.reshape(len(self.states), -1).view(float)
        return np.einsum("ij,ij->i", parts, parts)


@dataclass(frozen=True)
class ClassWalk:
    """Amplitudes by moment, person and level."""

    amplitudes: Array

    @property
    def people(self) -> Array:
        """Each person's distribution at each moment."""
        return abs(self.amplitudes) ** 2

    @property
    def mixed(self) -> MixedWalk:
        return MixedWalk(self.amplitudes.swapaxes(1, 2) @ self.amplitudes.conj() / CLASS_SIZE)

    @property
    def purity(self) -> Array:
        """The mixed state's purity, which is the mean squared overlap of two people's arrows."""
        overlaps = self.amplitudes @ self.amplitudes.conj().swapaxes(1, 2)
        return (overlaps.real**2 + overlaps.imag**2).mean(axis=(1, 2))


def whole_class(
    *, drift: float, spread: float, variety: float, time: float, steps: int = 1
) -> ClassWalk:
    """People whose drifts sit at even quantiles of a normal curve with SD `variety`."""
    check_range(0, MAX_RATE, variety=variety)
    drifts = drift + variety * _QUANTILES
    return ClassWalk(np.stack([_amplitudes(own, spread, time, steps) for own in drifts], axis=1))


def open_walk(
    *,
    drift: float,
    spread: float,
    weight: float,
    time: float,
    choose_at: float | None = None,
    superposed: bool = True,
) -> MixedWalk:
    """The open system of Kvam, Busemeyer and Pleskac (2021), at every TICK up to `time`.

    The density matrix follows Lindblad's equation, with `weight` on the Markov walk's jumps and
    the rest on the Hamiltonian. Our coefficients are the jumps' own rates, so the state stays a
    density matrix, and weights of 0 and 1 give exactly the two walks. A choice at the tick
    `choose_at` is pooled over both answers. With `superposed=False` the walk starts at one
    definite level, and we do not know which.

    The two parts act in turn (Strang splitting), which at the lesson's settings puts mean
    confidence within 0.1 of the exact solution.
    """
    check_probability(weight=weight)
    rates = weight * intensity(drift, spread)
    # A step must be short beside both the drift's turning and the jumps.
    turns = max(1, math.ceil(TICK * max(abs(drift), weight * spread, 0.5 * spread) / 0.5))
    span = TICK / turns
    half = unitary((1 - weight) * hamiltonian(drift, spread), span / 2)
    back, jumps = half.conj().T, transition(rates, span)
    staying = np.exp(span * rates.diagonal() / 2)
    kept = np.outer(staying, staying)

    def tick(state: Array) -> Array:
        for _ in range(turns):
            turned = half.dot(state).dot(back)
            state = kept * turned
            state.flat[:: LEVELS + 1] = jumps.dot(turned.diagonal())
            state = half.dot(state).dot(back)
        return state

    return _ticking(tick, time, superposed, choose_at)


def decohering_walk(
    *, drift: float, spread: float, leak: float, time: float, superposed: bool = True
) -> MixedWalk:
    """The state at every TICK up to `time`; at each, the level is settled with chance `leak`.

    Unlike `open_walk`, it ends by forgetting the evidence. `superposed` is as there.
    """
    check_probability(leak=leak)
    step = unitary(hamiltonian(drift, spread), TICK)
    back = step.conj().T
    kept = np.where(np.eye(LEVELS), 1, 1 - leak).astype(complex)
    return _ticking(lambda state: kept * step.dot(state).dot(back), time, superposed)


def claims() -> tuple[Claim, ...]:
    """The lesson's row for the table of claims."""
    study = CHOICE_2015
    evidence = (
        f"Confidence {study.with_choice:.1f} after a choice and {study.without_choice:.1f} "
        f"without; credible in {study.affected} of {study.people} people, and the quantum walk "
        f"better for {study.favour_quantum}. Its predicted swings are reported too. "
        "All second-hand, from one group."
    )
    models = "Kvam and colleagues’ quantum and Markov walks, as they fitted them"
    subject = "Interference explains how a choice changes confidence"
    return (Claim("13_deliberation", subject, "open", models, evidence),)


def _ticking(
    tick: Callable[[Array], Array], time: float, superposed: bool, choose_at: float | None = None
) -> MixedWalk:
    check_range(0, MAX_TIME, time=time)
    if choose_at is not None:
        check_range(0, time, choose_at=choose_at)
        if choose_at % TICK:
            raise ValueError(f"choose_at must be a multiple of {TICK}, not {choose_at}.")
    states = np.empty((math.floor(time / TICK) + 1, LEVELS, LEVELS), complex)
    states[0] = np.sqrt(np.outer(START, START)) if superposed else np.diag(START)
    for count in range(len(states)):
        if count:
            states[count] = tick(states[count - 1])
        if count * TICK == choose_at:
            states[count] *= np.equal.outer(_SIDES[0], _SIDES[0])
    return MixedWalk(states)


def _amplitudes(drift: float, spread: float, time: float, steps: int) -> Array:
    check_clock(time, steps)
    times = np.linspace(0, time, steps + 1)
    return evolve(np.sqrt(START), hamiltonian(drift, spread), times)


def _checked(distribution: Array) -> Array:
    return as_distribution(distribution, "The chances of the levels")


def _check_rates(drift: float, spread: float) -> None:
    check_range(-MAX_RATE, MAX_RATE, drift=drift)
    check_range(0, MAX_RATE, spread=spread)
