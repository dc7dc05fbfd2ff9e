"""The inverse fallacy, and the quantum law of reciprocity."""

from qcog_widgets.explorers.reciprocity.polls import all_polls, poll
from qcog_widgets.explorers.reciprocity.problems import accounts, frequencies
from qcog_widgets.explorers.reciprocity.shadows import plane_and_ray, two_panels, two_tables
from qcog_widgets.explorers.reciprocity.weather import conditionals
