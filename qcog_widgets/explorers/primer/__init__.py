"""Arrows and shadows: the ideas that every other lesson uses."""

from qcog_widgets.explorers.primer.contrasts import compatible, phase, superposition, trade_off
from qcog_widgets.explorers.primer.poll import contest, yes_to_both
from qcog_widgets.explorers.primer.shadows import both_orders, one_question, two_questions
