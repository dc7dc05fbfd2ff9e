"""The rational mind: a Dutch book against Linda's judge, two replies, and what accounts forbid."""

import numpy as np

from qcog_widgets import stored
from qcog_widgets.explorers.conjunction.shadows import FEMINIST, TELLER
from qcog_widgets.interaction import Choice, Slider, explorer
from qcog_widgets.models import conjunction, rationality
from qcog_widgets.scene import Bars, Plane, Plot, Scene, Table, number, printed_gap

_LINDA = conjunction.predict()
_FEMINIST, _TELLER, _BOTH = (
    round(100 * judged) for judged in (_LINDA.feminist, _LINDA.teller, _LINDA.conjunction)
)
_TRADES = {"buy": 1, "leave": 0, "sell": -1}


def _pence(pounds: float) -> str:
    return f"{number(100 * pounds, 0)}p"


def _price(default: int, name: str) -> Slider:
    return Slider(default, f"Price of “{name}”", high=100, unit="p", whole=True)


def _trade(name: str) -> Choice:
    return Choice("leave", f"The “{name}” ticket", options=list(_TRADES))


@explorer(
    "You are the bookie",
    presets={
        "Linda’s judge": {},
        "A judge with no fallacy": {"feminist": 80, "teller": 10, "both": 7},
        "A subtler mistake": {"feminist": 80, "teller": 60, "both": 20},
    },
    on_feminist=_trade("feminist"),
    on_teller=_trade("teller"),
    on_both=_trade("both"),
    feminist=_price(_FEMINIST, "feminist"),
    teller=_price(_TELLER, "teller"),
    both=_price(_BOTH, "both"),
)
def dutch_book(
    on_feminist: str, on_teller: str, on_both: str, feminist: int, teller: int, both: int
) -> Scene:
    prices, trades = np.array([feminist, teller, both]) / 100, (on_feminist, on_teller, on_both)
    bought = [_TRADES[trade] for trade in trades]
    tickets = zip(("Feminist", "Teller", "Both"), prices, trades, bought, strict=True)
    rows = [
        [name, _pence(price), trade, _pence(-count * price) if count else ""]
        for name, price, trade, count in tickets
    ]
    table = Table("Each ticket pays 100p if true", ["Ticket", "Price", "You", "Cash now"], rows)
    profits = np.rint(100 * rationality.profits(prices, bought))
    reach = max(100, float(np.abs(profits).max()))
    bars = Bars("Your profit, if Linda turns out to be…", limits=(-reach, reach), digits=0)
    for world, profit in zip(rationality.WORLDS, profits, strict=True):
        bars.bar(world, profit, "third" if profit > 0 else "second", text=_pence(profit / 100))
    worst = profits.min() / 100
    if not any(bought):
        caption = "Buy or sell some tickets. Can you make all four bars positive?"
    elif worst > 0:
        caption = f"A Dutch book: whatever Linda does, you win at least {_pence(worst)}."
    else:
        outcome = f"lose {_pence(-worst)}" if worst else "win nothing"
        exists = round(rationality.sure_profit(prices), 2) > 0
        caption = f"At worst you {outcome}. " + (
            "Other trades would guarantee a profit."
            if exists
            else "No trades can guarantee a profit at these prices."
        )
    return Scene(table, bars.rule(0, "break even", "guide"), caption=caption)


@explorer(
    "A cautious judge with classical beliefs",
    presets={"Cautious": {}, "Indifferent to risk": {"caution": 0}},
    caution=Slider(0.5, "Dislike of risk", high=0.8),
    probability=Slider(0.5, "Probability of heads"),
)
def caution(caution: float, probability: float) -> Scene:
    chart = Plot(x_label="probability", y_label="price of the ticket (p)", y=(0, 100), aspect=0.75)
    chances = np.linspace(0, 1, 41)
    curve = [100 * rationality.cautious_price(chance, caution) for chance in chances.tolist()]
    chart.curve([0, 1], [0, 100], "guide", dashed=True, width=1).curve(chances, curve, "classical")
    prices = []
    for chance, role in ((probability, "first"), (1 - probability, "second")):
        prices.append((round(100 * rationality.cautious_price(chance, caution)), role))
        chart.point(chance, prices[-1][0], role, radius=7 if role == "first" else 4)
    bars = Bars("The judge’s prices, in pence", limits=(0, 100), digits=0)
    bars.bar("Heads", *prices[0]).bar("Tails", *prices[1]).stack("The pair", prices)
    cost = prices[0][0] + prices[1][0]
    outcome = f"a sure profit of {100 - cost}p" if cost < 100 else "no profit"
    caption = f"Buy both tickets for {cost}p. One of them must pay 100p, so there is {outcome}."
    return Scene(chart, bars.rule(100, "what the pair pays", "guide"), caption=caption)


_SETTLED = {
    "facts": "Linda’s records",
    "apart": "Two separate interviews",
    "together": "One interview",
}


@explorer(
    "How are the tickets settled?",
    settled=Choice("facts", "Settled by", options=_SETTLED),
    feminist=FEMINIST,
    teller=TELLER,
)
def settling(settled: str, feminist: float, teller: float) -> Scene:
    book = rationality.interviewed(feminist, teller, together=settled == "together")
    plane = Plane(view=(-3, 93), holding=(feminist, teller))
    plane.axis(feminist, "feminist", drag="feminist")
    plane.axis(teller, "bank teller", "second", drag="teller").state(0, "Linda")
    plane.shadow(plane.shadow(0, feminist, "first", width=3), teller, "quantum", width=11)
    if settled != "together":
        plane.shadow(0, teller, "second")
    prices = Bars("The judge’s prices")
    prices.bar("Teller", book.teller, "second", text=_pence(book.teller))
    prices.bar("Both", book.both, text=_pence(book.both))
    profit = Bars("Buy “teller”, sell “both”: your profit", limits=(-1, 1))
    # Records cannot make "both" true without "teller". How often they do neither is not modelled.
    worst = printed_gap(book.both, book.teller) if settled == "facts" else book.worst
    profit.bar("At worst", worst, "data", text=_pence(worst)).rule(0, "break even", "guide")
    if settled == "facts":
        outcome = "a Dutch book" if worst > 0 else "not a sure profit"
        caption = (
            f"Whenever “both” pays, so does “teller”. At worst you get {_pence(worst)}: {outcome}."
        )
    else:
        profit.bar("On average", book.mean, "data", text=_pence(book.mean))
        caption = (
            "“Teller” is now asked after “feminist”, and the judge prices it that way. "
            if settled == "together"
            else "One person is asked about “both”, and another about “teller”. "
        ) + f"You average {_pence(book.mean)}, and at worst you get {_pence(worst)}."
    return Scene(plane, [prices, profit], caption=caption)


def _weather(statement: str) -> dict[str, float]:
    means = stored.summaries("conjunction")["statements"][statement]["means"]
    return {name: round(m, 2) for name, m in zip(("other", "one", "both"), means, strict=True)}


@explorer(
    "What does each account forbid?",
    presets={
        "Snowy and not warm": {},
        "Snowy and warm": _weather("snowy and warm"),
        "Icy and frosty": _weather("icy and frosty"),
    },
    one=Slider(_weather("snowy and not warm")["one"], "Rating of one part", role="first"),
    other=Slider(_weather("snowy and not warm")["other"], "Rating of the other", role="second"),
    both=Slider(_weather("snowy and not warm")["both"], "Rating of both"),
)
def forbidden(one: float, other: float, both: float) -> Scene:
    ranges = rationality.allowed(one, other)
    chart = Plot(y=(-0.9, 3.1), x_label="rating of the conjunction", y_ticks={}, weight=1.25)
    rows, roles = [], ("classical", "quantum", "third")
    for place, (name, span), role in zip((2, 1, 0), ranges.items(), roles, strict=True):
        low, high = (round(end, 2) for end in span)
        chart.rectangles(low, place, high, place + 0.4, role=role, fill=0.5)
        chart.text((0.01, place + 0.62), name, role, anchor="start", size=12)
        met = low <= round(both, 2) <= high
        rows.append([(name, role), f"{low:.2f} to {high:.2f}", "yes" if met else "no"])
    chart.dots((one, -0.9), "first").dots((other, -0.9), "second")
    chart.vertical(both, "state", drag="both")
    count = sum(row[-1] == "yes" for row in rows)
    caption = (
        f"With parts rated {one:.2f} and {other:.2f}, a conjunction rated {both:.2f} is allowed by "
        f"{count} of the {len(rows)} accounts."
    )
    return Scene(chart, Table("", ["Account", "Allows", "Met?"], rows), caption=caption)
