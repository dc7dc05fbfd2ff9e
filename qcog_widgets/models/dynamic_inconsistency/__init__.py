"""A second gamble, planned before the first result is known and chosen again after it."""

from qcog_widgets.models.dynamic_inconsistency.gamble import DESIGN, Bet, gamble_families
from qcog_widgets.models.dynamic_inconsistency.people import (
    best_fit_leads,
    claims,
    log_bayes_factors,
)
from qcog_widgets.models.dynamic_inconsistency.rates import (
    Choices,
    predict,
    quantum_rates,
    reference_point_rates,
)
from qcog_widgets.models.dynamic_inconsistency.studies import (
    STUDY_FAMILIES,
    compare,
    study_counts,
)
