"""What a vote reveals: the class's own answers, beside the published study and a model."""

from qcog_widgets.explorers.room.dilemma import dilemma
from qcog_widgets.explorers.room.linda import linda
from qcog_widgets.explorers.room.markov import markov
from qcog_widgets.explorers.room.order import order
from qcog_widgets.explorers.room.poll import poll
from qcog_widgets.explorers.room.taxi import taxi
