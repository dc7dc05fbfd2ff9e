"""Question order: Clinton and Gore, the QQ equality, and sampling error."""

from qcog_widgets.explorers.question_order.equality import break_qq, interruption, six_polls
from qcog_widgets.explorers.question_order.evidence import (
    best_fits,
    gallup,
    scores,
    simulated_polls,
)
from qcog_widgets.explorers.question_order.paths import fit_the_poll, third_dimension, two_orders
from qcog_widgets.explorers.question_order.polls import all_polls
from qcog_widgets.explorers.question_order.repeats import asked_again, shrinking_arrow
