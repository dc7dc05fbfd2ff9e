"""The sure thing."""

from qcog_widgets.explorers.sure_thing.bands import studies, total_probability, two_routes
from qcog_widgets.explorers.sure_thing.games import dilemma, gamble
from qcog_widgets.explorers.sure_thing.rivals import contest, players
from qcog_widgets.explorers.sure_thing.thought import decision, four_thoughts, thinking
