"""The class's Linda, asked as a probability or as a frequency."""

from qcog_widgets.data.conjunction import FREQUENCY_STUDIES, TWO_OPTIONS
from qcog_widgets.explorers.room import common
from qcog_widgets.grid_search import GridSearch
from qcog_widgets.interaction import explorer
from qcog_widgets.models.conjunction import NOISY_CHOICE
from qcog_widgets.models.goodness import p_text
from qcog_widgets.proportions import contrast
from qcog_widgets.scene import Bars, Scene

_WORDINGS = ("“Which is more probable?”", "“Which are there more of?”")
_NOISE = GridSearch(NOISY_CHOICE, 251)


@explorer("Linda, in this room", presets=common.example("7,23;19,11"), **common.CONTROLS)
def linda(counts: str, whose: str) -> Scene:
    if (groups := common.read_counts(counts, [2, 2])) is None:
        return common.unreadable([2, 2])
    sizes = [sum(group) for group in groups]
    ours = common.fitted_bars(common.title(whose, sum(sizes)), "noise model, fitted", "classical")
    ours.heading("Chose “teller and feminist”")
    for wording, (_, both), size in zip(_WORDINGS, groups, sizes, strict=True):
        fitted = NOISY_CHOICE.at(_NOISE.likeliest([size - both, both]))[1]
        common.share_bar(ours, f"{wording} ({both:,} of {size:,})", both, size, float(fitted))

    published = Bars("Published studies", percent=True).heading("Put “teller and feminist” higher")
    for label, studies in (
        ("Probability: Tversky & Kahneman", [TWO_OPTIONS]),
        ("Estimated counts: Hertwig & Gigerenzer", FREQUENCY_STUDIES),
    ):
        both = sum(round(study.fallacy_rate * study.people) for study in studies)
        common.share_bar(published, label, both, sum(study.people for study in studies))
    return Scene(ours, published, caption=_caption(groups, sizes))


def _caption(groups: list[list[int]], sizes: list[int]) -> str:
    if not any(sizes):
        return "Nobody has answered yet."
    caption = f"{groups[0][1] + groups[1][1]:,} of {sum(sizes):,} chose the conjunction. "
    if all(sizes):
        gap = contrast(groups[0][1], sizes[0], groups[1][1], sizes[1])
        verdict = "The wording mattered" if gap.rejects else "No effect of wording shows"
        caption += f"{verdict} ({p_text(gap.p_value)}). {common.too_small((sizes[0], sizes[1]))} "
    return caption + (
        "Whiskers are 95% intervals. One vote cannot choose between models: noise can be set to "
        "match most shares, and projections say only which answer wins."
    )
