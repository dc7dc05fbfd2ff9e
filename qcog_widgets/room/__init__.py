"""The class as the experiment: votes on slides, answered on phones. See docs/room.md."""

from qcog_widgets.room.ballot import Question
from qcog_widgets.room.vote import Vote

__all__ = ["Question", "Vote"]
