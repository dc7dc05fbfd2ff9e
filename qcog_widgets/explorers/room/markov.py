"""The class's pair of ratings, which the Markov condition says should be equal."""

from qcog_widgets.claim import Finding
from qcog_widgets.data.causal import COMMON_CAUSE, Rating
from qcog_widgets.explorers.room import common
from qcog_widgets.grid_search import GridSearch
from qcog_widgets.interaction import explorer
from qcog_widgets.models.causal.contest import family
from qcog_widgets.models.goodness import p_text
from qcog_widgets.proportions import ALPHA, sign_test
from qcog_widgets.scene import Bars, Scene

_LENGTHS = [11, 11, 3]
_EXAMPLE = "0,0,0,0,0,2,3,10,22,18,5;0,0,1,1,2,8,9,14,15,8,2;31,26,3"
# The net in which no two variables are compatible.
_NET = family("2-D", "common cause", ["E2|C=1,E1=1", "E2|C=1,E1=0"])
_NETS = GridSearch(_NET, *[31] * _NET.parameter_count)


def published_ratings() -> list[Rating]:
    """One effect, given the cause, with the other effect present and then absent."""
    facts = [{"X": True, "Y": present} for present in (True, False)]
    return [one for given in facts for one in COMMON_CAUSE.ratings if one.given == given]


@explorer("A Markov pair, in this room", presets=common.example(_EXAMPLE), **common.CONTROLS)
def markov(counts: str, whose: str) -> Scene:
    if (rows := common.read_counts(counts, _LENGTHS)) is None:
        return common.unreadable(_LENGTHS)
    *ratings, (higher, same, lower) = rows
    people = higher + same + lower
    ours = common.fitted_bars(common.title(whose, people), "quantum net, fitted")
    # A show of hands gives the directions alone.
    if all(map(any, ratings)):
        _add_means(ours, ratings, people)
    else:
        ours.heading("The rating with a fever was")
        for label, count in (("higher", higher), ("the same", same), ("lower", lower)):
            common.share_bar(ours, label, count, people)

    published = Bars(f"Rehder & Waldmann ({COMMON_CAUSE.people} people)", percent=True)
    published.heading("One effect, given its cause, if the other is")
    for state, rating in zip(("present", "absent"), published_ratings(), strict=True):
        mean = Finding.from_error(rating.mean / 100, rating.error / 100, COMMON_CAUSE.people)
        published.estimate(state, mean)
    return Scene(ours, published, caption=_caption(higher, same, lower))


def _add_means(bars: Bars, ratings: list[list[int]], people: int) -> None:
    means = [common.mean_rating(row) for row in ratings]
    fitted = _NET.at(_NETS.closest(means)).tolist()
    by_phone = f" ({sum(ratings[0]):,} by phone)" * (sum(ratings[0]) != people)
    bars.heading(f"A rash, given the virus, if a fever is{by_phone}")
    for label, row, mark in zip(("present", "absent"), ratings, fitted, strict=True):
        common.rating_bar(bars, label, row, mark)
    bars.rule(sum(means) / 2, "Bayes net, fitted")


def _caption(higher: int, same: int, lower: int) -> str:
    if not higher + same + lower:
        return "Nobody has answered yet."
    p_value = sign_test(higher, lower)
    verdict = "breaks" if p_value < ALPHA else "neither breaks nor confirms"
    return (
        f"With a fever, {higher:,} rated the rash higher, {same:,} the same and {lower:,} lower. "
        f"That {verdict} the Markov condition (sign test, {p_text(p_value)}). Whiskers are 95% "
        "intervals. However large the class, two ratings cannot tell a quantum net from a "
        "classical one with a hidden variable, such as how bad the infection is."
    )
