"""Ambiguous figures and faint signals."""

from qcog_widgets.explorers.perception.cube import dwell_times, necker_cube, zeno
from qcog_widgets.explorers.perception.experiments import temporal_bell, two_figures
from qcog_widgets.explorers.perception.signals import light_patch, two_arrows
