"""The answers to a quiz, or to an instructor's own experiment."""

import json
from typing import Any

from qcog_widgets.explorers.room import common
from qcog_widgets.interaction import Text, explorer
from qcog_widgets.models.goodness import p_text
from qcog_widgets.proportions import contrast, share
from qcog_widgets.scene import Bars, Scene

# It travels with every request for a picture, twice at most.
LONGEST_LABELS = 5000
# Each condition is [name, questions], and each question [name, options].
_EXAMPLE = {"conditions": [[name, [["answer", ["Yes", "No"]]]] for name in ("gains", "losses")]}


@explorer(
    "How this room answered",
    presets=common.example("21,9;8,22"),
    labels=Text(json.dumps(_EXAMPLE), "Labels, as JSON", limit=LONGEST_LABELS),
    **common.CONTROLS,
)
def poll(counts: str, whose: str, labels: str) -> Scene:
    try:
        named = json.loads(labels)
        conditions = dict(named["conditions"])
        lengths = [len(options) for asked in conditions.values() for _, options in asked]
    except (ValueError, LookupError, TypeError):
        bars = Bars().bar("Labels", None, text="not understood" if labels else "none")
        return Scene(bars, caption="A vote gives this picture its labels.")
    if (rows := common.read_counts(counts, lengths)) is None:
        return common.unreadable(lengths)

    panels, firsts, remaining = [], [], iter(rows)
    for condition, asked in conditions.items():
        answered = [next(remaining) for _ in asked]
        firsts.append(answered[0])
        alone = len(conditions) == 1
        people = sum(answered[0])
        title = common.title(whose, people) if alone else f"{condition} ({people:,})"
        panels.append(bars := Bars(title, percent=True))
        if words := named.get("question") if alone else common.WHOSE[whose]:
            bars.heading(words)
        for (name, options), row in zip(asked, answered, strict=True):
            if len(asked) > 1:
                bars.heading(name)
            for place, (option, count) in enumerate(zip(options, row, strict=True)):
                mark = "✓ " * (place == named.get("right"))
                common.share_bar(bars, f"{mark}{option} ({count:,})", count, sum(row))
    return Scene(*panels, caption=_caption(firsts, list(conditions.values()), named))


def _caption(firsts: list[list[int]], asked: list[Any], named: dict[str, Any]) -> str:
    sizes = [sum(row) for row in firsts]
    why = f"{named['why']} " if "why" in named else ""
    if not all(sizes):
        return why + ("A condition has no answers yet." if any(sizes) else "Nobody has answered.")
    if len(sizes) == 1:
        widest = share(sizes[0] // 2, sizes[0])
        reach = max(1, round(100 * (widest.high - widest.value)))
        return (
            f"{why}Whiskers are 95% intervals: a class this size cannot place an even split more "
            f"closely than ±{reach} points."
        )
    smallest = sorted(sizes)
    caption = f"Whiskers are 95% intervals. {common.too_small((smallest[0], smallest[1]))}"
    # Anything more would be several tests, and a lecturer would read out the luckiest.
    if len(asked) == 2 and asked[0] == asked[1] and len(asked[0]) == 1 and len(firsts[0]) == 2:
        gap = contrast(firsts[0][0], sizes[0], firsts[1][0], sizes[1])
        verdict = "The groups differ" if gap.rejects else "No difference shows"
        return f"{verdict} ({p_text(gap.p_value)}). {caption}"
    return caption
