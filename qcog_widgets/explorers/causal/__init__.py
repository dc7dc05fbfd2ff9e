"""Causal reasoning and Markov violations."""

from qcog_widgets.explorers.causal.contest import each_person, people, ratings
from qcog_widgets.explorers.causal.hidden import hidden_variable
from qcog_widgets.explorers.causal.ladder import ladder
from qcog_widgets.explorers.causal.nets import in_the_plane, three_nets, tipping_point, umbrella
from qcog_widgets.explorers.causal.stomach import phases, stomach_ache, two_orders
