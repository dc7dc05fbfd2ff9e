"""Comparing the models."""

from qcog_widgets.explorers.model_comparison.flexibility import reach, recovery
from qcog_widgets.explorers.model_comparison.one_gamble import bayes_factor, fitted_scenes, plans
from qcog_widgets.explorers.model_comparison.planners import people
