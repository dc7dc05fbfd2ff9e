"""What studies of overdistribution report. The course has their findings, but not their rates."""

from qcog_widgets.data import Source, Status

BRAINERD_REYNA_2008 = Source(
    "Brainerd & Reyna (2008)",
    Status.SECONDARY,
    "Overdistribution, as described by Pothos & Busemeyer (2013). No rates.",
)
TRUEBLOOD_HEMMER_2017 = Source(
    "Trueblood & Hemmer (2017)",
    Status.SECONDARY,
    "The model's equations come from a third party's implementation. No rates.",
)
BRAINERD_2019 = Source(
    "Brainerd, Nakamura, Chang & Bialer (2019)",
    Status.SECONDARY,
    "Super-overdistribution, from the abstract. No rates.",
)
