"""The course's claims, each with its evidence, computed from the lessons' models and data."""

from functools import cache

from qcog_widgets.claim import Claim
from qcog_widgets.models import (
    conjunction,
    deliberation,
    dynamic_inconsistency,
    entanglement,
    perception,
    polling,
    reciprocity,
    similarity,
    sure_thing,
)
from qcog_widgets.models.causal import people as causal_people
from qcog_widgets.models.judgments import people as judgment_people


@cache
def claims() -> tuple[Claim, ...]:
    """Every claim that the course tests on people, in the order of the lessons."""
    core = conjunction, judgment_people, polling, causal_people, reciprocity, sure_thing
    later = similarity, entanglement, perception, deliberation, dynamic_inconsistency
    rows = [claim for topic in (*core, *later) for claim in topic.claims()]
    return tuple(sorted(rows, key=lambda claim: claim.lesson))


def laws() -> tuple[Claim, ...]:
    """The predictions that no choice of parameters can change."""
    return tuple(claim for claim in claims() if claim.law)


def contests() -> tuple[Claim, ...]:
    """The comparisons between fitted models."""
    return tuple(claim for claim in claims() if not claim.law)


def markdown() -> str:
    """The claims as one table, each row linked to its lesson."""
    # A third column would not fit a phone.
    lines = ["| Claim, and whose model | Verdict and evidence |", "|---|---|"]
    for claim in claims():
        link = f"[{claim.subject}]({claim.lesson}.ipynb)"
        lines.append(
            f"| {link}. *{claim.models}* | **{claim.verdict.capitalize()}.** {claim.evidence} |"
        )
    return "\n".join(lines)
