"""Published question-order polls. Every table is [answer to A][answer to B], yes first."""

from dataclasses import dataclass

from qcog_widgets.data import Source, Status

Counts = tuple[tuple[int, int], tuple[int, int]]

WANG_BUSEMEYER_2013 = Source(
    "Wang & Busemeyer (2013), Table 1",
    Status.CONFIRMED,
    "The first four tables are Gallup polls reported by Moore (2002). They keep only the people "
    "who answered yes or no to both questions.",
)
MOORE_2002 = Source(
    "Moore (2002)",
    Status.SECONDARY,
    "Shares of the whole poll, as quoted by Newell, van Ravenzwaaij & Donkin (2013).",
)
WANG_2014 = Source(
    "Wang, Solloway, Shiffrin & Busemeyer (2014)",
    Status.CONFIRMED,
    "Counts that we recovered from the four-decimal moments of Dzhafarov, Zhang & Kujala (2016), "
    "as transcribed by Robert J. Brunner (doi:10.5281/zenodo.22948242, CC BY 4.0). Each table has "
    "the whole counts that give those moments and come nearest to the published QQ statistic. "
    "The method returns the six tables that are known from elsewhere exactly. Pew poll 30 has no "
    "such counts, and is rounded at 385 people an order.",
)
SCHUMAN_1981 = Source(
    "Schuman, Presser & Ludwig (1981), Table 2",
    Status.SECONDARY,
    "Abortion for a specific reason and in general, as copied by Brunner, who notes that two of "
    "this poll's published moments are exchanged.",
)
BOYER_KASSEM_2016 = Source("Boyer-Kassem, Duchêne & Guerci (2016)", Status.SECONDARY)


@dataclass(frozen=True)
class Poll:
    """`a` and `b` are short names for the two questions."""

    name: str
    a: str
    b: str
    a_first: Counts
    b_first: Counts
    source: Source = WANG_BUSEMEYER_2013

    @property
    def counts(self) -> tuple[Counts, Counts]:
        return self.a_first, self.b_first


# The paper lists answers in the order given, so its B-first tables are transposed here.
CLINTON_GORE = Poll(
    "Clinton / Gore", "Clinton", "Gore", ((219, 20), (79, 129)), ((243, 11), (86, 92))
)
GINGRICH_DOLE = Poll(
    "Gingrich / Dole", "Gingrich", "Dole", ((172, 36), (140, 89)), ((130, 24), (129, 94))
)
RACIAL_HOSTILITY = Poll(
    "Racial hostility", "White", "Black", ((183, 8), (74, 194)), ((195, 67), (29, 195))
)
ROSE_JACKSON = Poll(
    "Rose / Jackson", "Rose", "Jackson", ((171, 164), (9, 162)), ((192, 57), (31, 182))
)
LABORATORY_HOSTILITY = Poll(
    "Racial hostility (lab)", "White", "Black", ((29, 7), (34, 46)), ((35, 23), (7, 43))
)
AFFIRMATIVE_ACTION = Poll(
    "Affirmative action (lab)", "Minorities", "Women", ((57, 5), (19, 37)), ((60, 3), (14, 29))
)
POLLS = (
    CLINTON_GORE,
    GINGRICH_DOLE,
    RACIAL_HOSTILITY,
    ROSE_JACKSON,
    LABORATORY_HOSTILITY,
    AFFIRMATIVE_ACTION,
)

ABORTION = Poll(
    "Abortion", "Specific", "General", ((138, 108), (3, 44)), ((175, 78), (10, 42)), SCHUMAN_1981
)
# The Pew Research Center's polls, in the order of Dzhafarov and colleagues' table.
_PEW = (
    (((171, 82), (15, 150)), ((157, 82), (37, 180))),
    (((192, 71), (19, 136)), ((203, 64), (27, 148))),
    (((108, 30), (9, 59)), ((119, 36), (15, 74))),
    (((155, 81), (23, 237)), ((164, 75), (30, 225))),
    (((177, 68), (15, 176)), ((210, 52), (28, 171))),
    (((164, 60), (15, 203)), ((184, 59), (19, 172))),
    (((215, 89), (17, 263)), ((213, 84), (34, 251))),
    (((114, 67), (18, 224)), ((128, 49), (16, 198))),
    (((142, 60), (16, 207)), ((145, 55), (29, 208))),
    (((189, 88), (19, 283)), ((156, 97), (29, 295))),
    (((104, 55), (20, 222)), ((111, 56), (40, 188))),
    (((99, 149), (4, 115)), ((81, 139), (8, 103))),
    (((131, 148), (6, 141)), ((118, 117), (9, 156))),
    (((116, 111), (11, 141)), ((130, 110), (10, 142))),
    (((158, 146), (11, 204)), ((159, 118), (15, 229))),
    (((93, 108), (5, 135)), ((91, 110), (15, 160))),
    (((125, 153), (7, 237)), ((141, 131), (17, 214))),
    (((70, 118), (2, 158)), ((65, 112), (14, 165))),
    (((77, 100), (8, 159)), ((77, 115), (15, 172))),
    (((138, 92), (9, 166)), ((108, 93), (17, 191))),
    (((204, 203), (14, 387)), ((185, 207), (29, 369))),
    (((75, 90), (5, 159)), ((67, 89), (21, 165))),
    (((81, 108), (6, 208)), ((72, 112), (20, 179))),
    (((85, 100), (7, 168)), ((90, 114), (14, 153))),
    (((90, 123), (5, 196)), ((91, 114), (19, 197))),
    (((33, 78), (77, 29)), ((30, 67), (63, 40))),
    (((37, 62), (71, 47)), ((33, 56), (56, 47))),
    (((67, 127), (95, 81)), ((59, 120), (103, 114))),
    (((72, 97), (82, 109)), ((50, 95), (88, 119))),
    (((69, 86), (80, 149)), ((70, 90), (90, 135))),
    (((74, 93), (109, 107)), ((49, 89), (105, 104))),
    (((57, 95), (95, 142)), ((48, 89), (113, 145))),
    (((54, 68), (116, 75)), ((50, 49), (136, 96))),
    (((59, 76), (131, 131)), ((49, 71), (133, 125))),
    (((41, 58), (104, 135)), ((43, 67), (96, 149))),
    (((48, 74), (118, 101)), ((46, 100), (100, 121))),
    (((42, 68), (106, 119)), ((58, 71), (112, 128))),
    (((35, 78), (94, 146)), ((28, 70), (118, 142))),
    (((44, 114), (134, 158)), ((68, 122), (133, 165))),
    (((22, 92), (108, 158)), ((33, 98), (125, 133))),
    (((19, 84), (94, 190)), ((19, 85), (119, 170))),
    (((82, 19), (11, 79)), ((96, 12), (21, 80))),
    (((137, 18), (20, 146)), ((161, 20), (16, 146))),
    (((132, 18), (23, 190)), ((113, 17), (18, 151))),
    (((89, 55), (115, 19)), ((100, 47), (141, 20))),
    (((163, 233), (46, 121)), ((194, 171), (70, 94))),
    (((95, 14), (23, 69)), ((94, 10), (35, 54))),
    (((72, 21), (4, 65)), ((110, 18), (6, 84))),
    (((110, 27), (5, 56)), ((119, 13), (6, 75))),
    (((38, 22), (82, 157)), ((30, 20), (91, 155))),
    (((47, 15), (11, 54)), ((37, 17), (7, 64))),
    (((66, 58), (27, 209)), ((60, 57), (27, 275))),
    (((103, 140), (96, 66)), ((136, 151), (96, 54))),
    (((165, 104), (59, 22)), ((166, 100), (61, 14))),
    (((21, 75), (70, 214)), ((23, 71), (85, 207))),
    (((95, 30), (13, 96)), ((100, 26), (9, 95))),
    (((97, 71), (14, 79)), ((97, 65), (15, 70))),
    (((6, 22), (17, 245)), ((11, 38), (22, 239))),
    (((86, 51), (23, 48)), ((79, 47), (12, 48))),
    (((25, 42), (179, 146)), ((19, 61), (199, 117))),
    (((50, 61), (18, 119)), ((73, 69), (12, 100))),
    (((72, 55), (118, 31)), ((86, 50), (143, 18))),
    (((388, 196), (44, 299)), ((369, 162), (48, 313))),
    (((25, 73), (7, 124)), ((26, 83), (2, 109))),
    (((96, 87), (167, 193)), ((89, 94), (145, 171))),
    (((79, 73), (140, 105)), ((56, 58), (120, 120))),
)
# WANG_2014 left out Rose and Jackson, where people were given information between the questions.
SEVENTY_TWO_POLLS = (
    *(Poll(f"Pew poll {n}", "A", "B", *tables, WANG_2014) for n, tables in enumerate(_PEW, 1)),
    *(poll for poll in POLLS if poll is not ROSE_JACKSON),
    ABORTION,
)

# MOORE_2002: yes to Clinton asked first and second, then to Gore asked first and second.
# "Don't know" stays in the total, so these are not the margins of CLINTON_GORE.
CLINTON_GORE_WHOLE_POLL = (0.50, 0.57, 0.68, 0.60)

# BOYER_KASSEM_2016: data sets that fail the reciprocity which rays require, and those tested.
RECIPROCITY_FAILURES = (65, 72)
