"""A Bell test on a combination of two concepts."""

from qcog_widgets.data import Source, Status

AERTS_SOZZO = Source(
    "Aerts, D. & Sozzo, S. (2011). Quantum structure in cognition: Why and how concepts are "
    "entangled. Lecture Notes in Computer Science, 7052, 116–127.",
    Status.CONFIRMED,
    "81 people chose the best example of “The Animal Acts” from each of four lists.",
)

# Two settings on each side, each with two answers; the first answer scores +1.
ANIMALS = (("horse", "bear"), ("tiger", "cat"))
ACTS = (("growls", "whinnies"), ("snorts", "meows"))

# [pair of animals][pair of acts][animal][act]
ANIMAL_ACTS = (
    (((4, 51), (21, 5)), ((48, 2), (24, 7))),
    (((63, 7), (7, 4)), ((12, 7), (8, 54))),
)
