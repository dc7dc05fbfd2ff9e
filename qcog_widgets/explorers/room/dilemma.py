"""The class's prisoner's dilemma, told either move or neither."""

from qcog_widgets.data.sure_thing import DILEMMA, SHAFIR_TVERSKY
from qcog_widgets.explorers.room import common
from qcog_widgets.grid_search import GridSearch
from qcog_widgets.interaction import explorer
from qcog_widgets.models import own_data
from qcog_widgets.models.goodness import p_text
from qcog_widgets.models.sure_thing.dilemma import NEWS, Game, dilemma_families
from qcog_widgets.proportions import ALPHA, share
from qcog_widgets.scene import Bars, Scene

_GAMES = 444
_BAND = "what total probability allows"
_QUANTUM = GridSearch(dilemma_families([Game(news) for news in NEWS])[0], 81, 401)


@explorer("The dilemma, in this room", presets=common.example("18,2;15,5;11,9"), **common.CONTROLS)
def dilemma(counts: str, whose: str) -> Scene:
    if (groups := common.read_counts(counts, [2, 2, 2])) is None:
        return common.unreadable([2, 2, 2])
    sizes = [sum(group) for group in groups]
    fitted = _QUANTUM.family.at(_QUANTUM.likeliest(groups))[:, 0].tolist()
    ours = common.fitted_bars(common.title(whose, sum(sizes)), "quantum model, fitted")
    ours.heading("Defected")
    for name, (count, _), size, mark in zip(DILEMMA.conditions, groups, sizes, fitted, strict=True):
        common.share_bar(ours, f"{name} ({count:,} of {size:,} people)", count, size, mark)

    assert SHAFIR_TVERSKY.people
    people = SHAFIR_TVERSKY.people[0]
    published = Bars(f"Shafir & Tversky ({people} people)", percent=True).heading("Defected")
    for name, rate in zip(DILEMMA.conditions, SHAFIR_TVERSKY.rates, strict=True):
        # Each person played many games, so the interval counts people and not games.
        near = share(round(rate * people), people)
        label = f"{name} ({round(rate * _GAMES)} of {_GAMES} games)"
        published.estimate(label, (rate, near.low, near.high))
    published.band(min(SHAFIR_TVERSKY.rates[:2]), max(SHAFIR_TVERSKY.rates[:2]), _BAND)
    if not all(sizes):
        return Scene(ours, published, caption="Each condition needs at least one answer.")

    test = own_data.sure_thing_test(*((defect, cooperate) for defect, cooperate in groups))
    ours.band(test.band.low, test.band.high, _BAND)
    if test.against_first.first.value in test.band:
        verdict = "“Not told” lies in the band, which neither breaks the law nor confirms it."
    else:
        reading = "the law is broken" if test.p_value < ALPHA else "chance could explain that"
        verdict = f"“Not told” lies outside the band: {reading} ({p_text(test.p_value)})."
    limit = common.too_small((min(sizes[:2]), sizes[2]), SHAFIR_TVERSKY.rates[2])
    caption = (
        f"{verdict} {limit} Whiskers are 95% intervals. The model has two parameters for three "
        "shares, so a close fit is weak evidence."
    )
    return Scene(ours, published, caption=caption)
