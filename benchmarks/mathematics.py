"""`quantum` beside QuTiP from 2 to 256 dimensions. It fails if any value differs.

    python benchmarks/mathematics.py [--dimensions N ...]

Ours starts from plain arrays and checks them at every call. QuTiP, which does not check, is timed
twice: from the same arrays, and from Qobjs made beforehand. Every call has new input, as when a
slider moves.
"""

import argparse
import math
import timeit
from collections.abc import Iterator

import harness
import numpy as np
import qutip

from qcog_widgets import quantum

TOLERANCE = 1e-9
INPUTS = {"small": 300, "large": 3}


def tasks(size: int, seed: int) -> dict:
    """Each task as (its seeded complex inputs, our function, QuTiP's)."""
    random = np.random.default_rng([size, seed])

    def gaussian(*shape):
        return random.normal(size=shape) + 1j * random.normal(size=shape)

    state, other = (quantum.normalise(gaussian(size)) for _ in range(2))
    a, b = (quantum.projector(*gaussian(size // 2, size)) for _ in range(2))
    energy = gaussian(size, size) / math.sqrt(size)
    energy += energy.conj().T
    mixed = quantum.mixture([state, other], [0.3, 0.7])
    qubit, half = quantum.ray(30, 40), quantum.normalise(gaussian(size // 2))
    one = qutip.qeye(size)

    def answer_table(ket, A, B):
        firsts, seconds = (A @ ket, (one - A) @ ket), (B, one - B)
        return [[qutip.expect(second, first) for second in seconds] for first in firsts]

    return {
        "Projector onto a ray": ([state], quantum.projector, lambda ket: ket.unit().proj()),
        "p(A)": ([state, a], quantum.probability, lambda ket, A: qutip.expect(A, ket)),
        "p(A then B)": (
            [state, a, b],
            quantum.probability,
            lambda ket, A, B: (B @ (A @ ket)).norm() ** 2,
        ),
        "p(B given A)": (
            [state, a, b],
            lambda state, a, b: quantum.conditional(state, b, given=[a]),
            lambda ket, A, B: qutip.expect(B, (A @ ket).unit()),
        ),
        "p(A then B), mixed": (
            [mixed, a, b],
            quantum.probability,
            lambda rho, A, B: qutip.expect(B, A @ rho @ A),
        ),
        "Table of two answers": ([state, a, b], quantum.answer_table, answer_table),
        "Evolution": (
            [state, energy],
            lambda state, energy: quantum.evolve(state, energy, 1.5),
            lambda ket, H: (-1.5j * H).expm() @ ket,
        ),
        "Tensor product": ([qubit, half], quantum.tensor, qutip.tensor),
        "Commutator": ([a, b], quantum.commutator, qutip.commutator),
    }


def microseconds(task, inputs: list) -> float:
    def run() -> None:
        for one in inputs:
            task(*one)

    return 1e6 * min(timeit.repeat(run, number=1, repeat=9)) / len(inputs)


def rows(size: int) -> Iterator[list]:
    drawn = [tasks(size, seed) for seed in range(INPUTS["small" if size <= 16 else "large"])]
    for name, (_, ours, theirs) in drawn[0].items():
        yield row(size, name, [one[name][0] for one in drawn], ours, theirs)


def row(size: int, name: str, inputs: list, ours, theirs) -> list:
    objects = [[qutip.Qobj(array) for array in arrays] for arrays in inputs]
    expected = (theirs(*one) for one in objects)
    expected = [np.ravel(one.full() if isinstance(one, qutip.Qobj) else one) for one in expected]
    difference = np.abs(np.subtract([np.ravel(ours(*one)) for one in inputs], expected)).max()
    if not difference < TOLERANCE:
        raise SystemExit(f"{name} in {size} dimensions differs by {difference}.")
    us = microseconds(ours, inputs)
    wrapping = microseconds(lambda *arrays: theirs(*map(qutip.Qobj, arrays)), inputs)
    ready = microseconds(theirs, objects)
    return [size, name, us, wrapping, wrapping / us, ready, ready / us, f"{difference:.0e}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--dimensions", nargs="+", type=int, default=[2, 4, 8, 16, 64, 256])
    dimensions = parser.parse_args().dimensions
    print(f"{harness.machine()}, numpy {np.__version__}, QuTiP {qutip.__version__}")
    headings = ["Dimensions", "Task", "Ours (µs)", "QuTiP from arrays (µs)", "Its time / ours"]
    headings += ["QuTiP from Qobjs (µs)", "Its time / ours", "Difference"]
    harness.print_table(headings, (one for size in dimensions for one in rows(size)))


if __name__ == "__main__":
    main()
