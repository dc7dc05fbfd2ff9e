"""Mean judged probabilities before and after two opposed pieces of evidence, in both orders."""

from qcog_widgets.data import Source, Status
from qcog_widgets.frozen import frozen

BERGUS_1998 = Source(
    "Bergus, Chapman, Levy, Ely & Oppliger (1998)",
    Status.SECONDARY,
    "Means only; the copy gives no standard errors.",
)
TRUEBLOOD_BUSEMEYER_2011 = Source(
    "Trueblood & Busemeyer (2011)",
    Status.SECONDARY,
    "Their fit to the physicians' means; their jury experiments as the abstract reports them.",
)

# BERGUS_1998: at the start, after one piece, after both. The history points towards the disease
# and the laboratory test away from it.
PHYSICIANS = 315
HISTORY_FIRST = (0.674, 0.778, 0.509)
LABORATORY_FIRST = (0.678, 0.440, 0.591)

# TRUEBLOOD_BUSEMEYER_2011
PUBLISHED_FIT = frozen({"prior": 0.676, "positive_strength": 4.4045, "negative_strength": 0.3306})
