"""Judgments of combined concepts: fruits or vegetables, birds that are pets, tall and not tall."""

from dataclasses import dataclass

from qcog_widgets.data import Source, Status


@dataclass(frozen=True)
class Item:
    """How strongly one thing belongs to each of two concepts, and to their combination."""

    name: str
    first: float
    second: float
    combined: float


HAMPTON_DISJUNCTION = Source(
    "Hampton, J. A. (1988a). Disjunction of natural concepts. Memory & Cognition, 16, 579–591.",
    Status.SECONDARY,
    "Relative weights for fruits, vegetables and fruits or vegetables, from Table 1 of the "
    "commentary by Aerts and colleagues on Pothos & Busemeyer (2013), which gives no sample size "
    "or standard errors. The Apple row is mended from the column sums, so its last digits are "
    "uncertain.",
)

# As printed, this row makes the vegetables column sum to 1.0534 and the last to 0.9981.
APPLE_AS_PRINTED = Item("Apple", 0.1184, 0.0688, 0.0670)
APPLE_MENDED = Item("Apple", 0.1184, 0.0155, 0.0688)

# Each column is scaled to sum to one over the 24 items.
FRUITS_OR_VEGETABLES = (
    Item("Almond", 0.0359, 0.0133, 0.0269),
    Item("Acorn", 0.0425, 0.0108, 0.0249),
    Item("Peanut", 0.0372, 0.0220, 0.0269),
    Item("Olive", 0.0586, 0.0269, 0.0415),
    Item("Coconut", 0.0755, 0.0125, 0.0604),
    Item("Raisin", 0.1026, 0.0170, 0.0555),
    Item("Elderberry", 0.1138, 0.0170, 0.0480),
    APPLE_MENDED,
    Item("Mustard", 0.0149, 0.0250, 0.0146),
    Item("Wheat", 0.0138, 0.0255, 0.0165),
    Item("Root ginger", 0.0157, 0.0323, 0.0385),
    Item("Chili pepper", 0.0167, 0.0446, 0.0323),
    Item("Garlic", 0.0100, 0.0301, 0.0293),
    Item("Mushroom", 0.0140, 0.0545, 0.0604),
    Item("Watercress", 0.0112, 0.0658, 0.0482),
    Item("Lentils", 0.0095, 0.0713, 0.0338),
    Item("Green pepper", 0.0324, 0.0788, 0.0506),
    Item("Yam", 0.0533, 0.0724, 0.0541),
    Item("Tomato", 0.0881, 0.0679, 0.0688),
    Item("Pumpkin", 0.0797, 0.0713, 0.0579),
    Item("Broccoli", 0.0143, 0.1284, 0.0642),
    Item("Rice", 0.0140, 0.0412, 0.0248),
    Item("Parsley", 0.0155, 0.0266, 0.0308),
    Item("Black pepper", 0.0127, 0.0294, 0.0222),
)

HAMPTON_MEMBERSHIP = Source(
    "Hampton (1988a, 1988b), as quoted by Aerts, D. (2009). Quantum structure in cognition. "
    "Journal of Mathematical Psychology, 53, 314–348.",
    Status.SECONDARY,
    "Membership weights for the cuckoo and the ashtray. Third-hand: read in a reader's public "
    "notes on Aerts's paper, which give no sample sizes.",
)

# Bird, pet, "bird and pet".
CUCKOO = Item("Cuckoo", 1.0, 0.575, 0.842)
# Home furnishing, furniture, "home furnishing or furniture".
ASHTRAY = Item("Ashtray", 0.7, 0.3, 0.25)

ALXATIB_PELLETIER = Source(
    "Alxatib, S. & Pelletier, F. J. (2011). The psychology of vagueness: Borderline cases and "
    "contradictions. Mind & Language, 26, 287–326.",
    Status.SECONDARY,
    "People who accepted each description of a man of borderline height.",
)

BORDERLINE_PEOPLE = 76
TALL_AND_NOT_TALL = 34
NEITHER_TALL_NOR_NOT_TALL = 41
