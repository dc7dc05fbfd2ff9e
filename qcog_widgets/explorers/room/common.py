"""What the pictures of a class's answers share: their counts, their bars and their cautions."""

import re
from collections.abc import Sequence

import numpy as np

from qcog_widgets.claim import Finding
from qcog_widgets.interaction import Choice, Control, Text
from qcog_widgets.models.own_data import detectable
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Scene

# The ratings that a phone offers.
SCALE = np.linspace(0, 1, 11)
WHOSE = {"class": "This class", "pooled": "All our classes", "simulated": "Simulated class"}
# A vote sets these. Commas part the numbers of a row, and semicolons the rows.
CONTROLS: dict[str, Control] = {
    "counts": Text("", "Counts", limit=1200),
    "whose": Choice("class", "Whose answers", options=WHOSE),
}


def example(counts: str) -> dict[str, dict[str, str]]:
    return {"An invented class": {"counts": counts, "whose": "simulated"}}


def read_counts(counts: str, lengths: Sequence[int]) -> list[list[int]] | None:
    """Rows of these lengths, or None if the text holds anything else. No text means nobody."""
    if not counts:
        return [[0] * length for length in lengths]
    if not re.fullmatch(r"[0-9]{1,7}([,;][0-9]{1,7})*", counts):
        return None
    rows = [list(map(int, row.split(","))) for row in counts.split(";")]
    return rows if list(map(len, rows)) == list(lengths) else None


def unreadable(lengths: Sequence[int]) -> Scene:
    layout = ";".join(",".join("0" * length) for length in lengths)
    bars = Bars().bar("Counts", None, text="not understood")
    return Scene(bars, caption=f"Give whole counts, laid out like {layout}.")


def title(whose: str, people: int) -> str:
    return f"{WHOSE[whose]} ({people:,} {'person' if people == 1 else 'people'})"


def share_bar(bars: Bars, label: str, count: int, total: int, fitted: float | None = None) -> None:
    if total:
        bars.estimate(label, share(count, total), observed=fitted)
    else:
        bars.bar(label, None, text="nobody")


def mean_rating(people: Sequence[int]) -> float:
    """The mean, from how many people gave each rating on `SCALE`."""
    return float(np.average(SCALE, weights=people))


def rating_bar(bars: Bars, label: str, people: Sequence[int], fitted: float | None = None) -> None:
    """The mean rating, with its interval if the ratings differ at all."""
    interval = None
    if np.count_nonzero(people) > 1:
        mean = Finding.mean(SCALE, people)
        interval = max(0, mean.low), min(1, mean.high)
    bars.bar(label, mean_rating(people), "data", interval=interval, observed=fitted, hollow=True)


def fitted_bars(title: str, model: str, role: str = "quantum") -> Bars:
    """Shares, with a diamond on each for a model that was fitted to them."""
    return Bars(title, percent=True, observed=model, observed_role=role)


def too_small(people: tuple[int, int], rate: float = 0.5) -> str:
    gap = detectable(rate, people)
    if gap is None:
        return "Groups this small cannot reliably show a difference of any size."
    return f"Groups this size cannot reliably show a gap under {max(1, round(100 * gap))} points."
