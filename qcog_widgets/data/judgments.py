"""The two studies of probability judgments whose summaries lessons 2, 5 and 17 show."""

from qcog_widgets.data import Source, Status

WEATHER = Source(
    "Zhu, Sanborn & Chater (2020)",
    Status.PRIMARY,
    "Means, intervals and fits for 143 people, computed from the copy in the R package samplrData "
    "(CC BY 4.0).",
)
ELECTION = Source(
    "Huang, Busemeyer, Ebelt & Pothos (2025)",
    Status.PRIMARY,
    "Our fits to a random 100 of their 1,162 people, computed from the authors' file.",
)
