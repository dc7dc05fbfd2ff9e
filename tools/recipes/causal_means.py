"""Rehder and Waldmann's mean ratings. The `causal` topic fits them, so renew it after this one."""

import numpy as np

from qcog_widgets import datasets

# (target, given, the file's pooled query), with a direct neighbour of the target first.
RATINGS = {
    "common cause": [
        ("Z", {"Y": True}, "Ei|Ej=1"),
        ("Z", {"Y": False}, "Ei|Ej=0"),
        ("Z", {"X": True, "Y": True}, "Ei|C=1,Ej=1"),
        ("Z", {"X": True}, "Ei|C=1"),
        ("Z", {"X": True, "Y": False}, "Ei|C=1,Ej=0"),
        ("Z", {"X": False, "Y": True}, "Ei|C=0,Ej=1"),
        ("Z", {"X": False}, "Ei|C=0"),
        ("Z", {"X": False, "Y": False}, "Ei|C=0,Ej=0"),
        ("X", {"Y": True, "Z": True}, "C|EA=1,EB=1"),
        ("X", {"Y": True, "Z": False}, "C|Ei=0,Ej=1"),
        ("X", {"Y": False, "Z": False}, "C|EA=0,EB=0"),
    ],
    "common effect": [
        ("Y", {"X": True}, "Ci|Cj=1"),
        ("Y", {"X": False}, "Ci|Cj=0"),
        ("Y", {"Z": True, "X": True}, "Ci|E=1,Cj=1"),
        ("Y", {"Z": True}, "Ci|E=1"),
        ("Y", {"Z": True, "X": False}, "Ci|E=1,Cj=0"),
        ("Y", {"Z": False, "X": True}, "Ci|E=0,Cj=1"),
        ("Y", {"Z": False}, "Ci|E=0"),
        ("Y", {"Z": False, "X": False}, "Ci|E=0,Cj=0"),
        ("Z", {"X": True, "Y": True}, "E|CA=1,CB=1"),
        ("Z", {"X": True, "Y": False}, "E|Ci=0,Cj=1"),
        ("Z", {"X": False, "Y": False}, "E|CA=0,CB=0"),
    ],
}


def summaries():
    trials, records = datasets.causal_ratings(), {}
    for structure, ratings in RATINGS.items():
        table = trials[trials.net == structure].pivot_table("rating", "person", "pooled")
        points = 100 * table[[pooled for *_, pooled in ratings]].to_numpy()
        covariance = np.cov(points.T) / len(points)
        errors = np.sqrt(covariance.diagonal())
        records[structure] = {
            "people": len(points),
            "ratings": [
                {"target": target, "given": given, "mean": mean, "error": error}
                for (target, given, _), mean, error in zip(
                    ratings, points.mean(axis=0), errors, strict=True
                )
            ],
            "covariance": covariance / 100**2,
        }
    return records
