"""The conjunction fallacy."""

from qcog_widgets.explorers.conjunction.contest import double_fallacy, interpreter, noise, ratings
from qcog_widgets.explorers.conjunction.evidence import asked_again, best_model
from qcog_widgets.explorers.conjunction.people import class_vote, hundred_lindas, studies
from qcog_widgets.explorers.conjunction.shadows import fallacy_map, linda, unpacking
