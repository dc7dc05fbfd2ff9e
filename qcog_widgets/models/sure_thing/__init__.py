"""The sure-thing principle: what each theory allows, the models, and the evidence."""

from qcog_widgets.models.sure_thing.bands import (
    Band,
    Paths,
    classical_band,
    interference_bound,
    quantum_band,
    total_probability,
    two_paths,
)
from qcog_widgets.models.sure_thing.categorisation import (
    CATEGORISATION_DESIGN,
    FaceChoice,
    categorisation_families,
)
from qcog_widgets.models.sure_thing.dilemma import DILEMMA_DESIGN, Game, dilemma_families
from qcog_widgets.models.sure_thing.evidence import claims, past_classical_band, past_quantum_band
from qcog_widgets.models.sure_thing.rivals import (
    CHANGED_PAYOFFS,
    FAMILIES,
    MIXTURE,
    QUANTUM,
    REASONS,
    best_fit,
)
from qcog_widgets.models.sure_thing.thinking import (
    Prediction,
    hamiltonian,
    predict,
    predict_many,
    predict_markov,
)
