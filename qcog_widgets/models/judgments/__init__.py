"""Models of probability judgments, each a `Family` for a list of queries such as "A and not B".

Ratings run from 0 to 1. `rivals` predict mean ratings; `samplers` predict how ratings spread.
"""

from qcog_widgets.models.judgments.designs import DESIGN, SAMPLERS_DESIGN, rivals, samplers
from qcog_widgets.models.judgments.means import bayesian_sampler, probability_plus_noise, projection
from qcog_widgets.models.judgments.people import claims, suited
from qcog_widgets.models.judgments.queries import Query
from qcog_widgets.models.judgments.sampling import (
    classical_sequential_sampler,
    posterior_sampler,
    quantum_sequential_sampler,
)
