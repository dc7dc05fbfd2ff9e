"""Causal reasoning: Bayes nets, the ladder of quantum models, and their rivals."""

from qcog_widgets.models.causal.contest import CLASSICAL, DESIGNS, MODELS, QUANTUM, families, family
from qcog_widgets.models.causal.ladder import one_plane, two_planes
from qcog_widgets.models.causal.queries import Query, ask, read_query
from qcog_widgets.models.causal.stomach import ACHE, blame_dinner, stomach_ache, two_orders
from qcog_widgets.models.causal.structures import STRUCTURES, three_variables
