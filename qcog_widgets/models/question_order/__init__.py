"""Two yes/no questions, A and B, asked in both orders: tests on the counts, and rival models.

Every table is [answer to A][answer to B], yes first, whichever question came first.
"""

from qcog_widgets.models.question_order.predictions import (
    AXES,
    CLASSICAL_REPEAT,
    COMPLEX_3D,
    COMPLEX_PLANE,
    FAMILIES,
    NO_ORDER_EFFECT,
    REAL_3D,
    REAL_4D,
    REAL_PLANE,
    classical_repeat,
    four_dimensions,
    interrupted,
    plane,
    three_dimensional_family,
    three_dimensions,
)
from qcog_widgets.models.question_order.statistics import (
    OrderEffects,
    QQTest,
    count_tables,
    disagreement,
    equal_repeats_test,
    order_effects,
    qq_contrast,
    qq_test,
    reciprocity_test,
    shares,
    yes_effects,
    yes_rates,
)
