"""What could change a verdict: the seed, or one column."""

from collections.abc import Iterator, Sequence

import numpy as np

from .leads import USUAL, quick_leads
from .search import Search

ALIKE = 0.9  # the overlap (rows in both / rows in either) at which two sets are much the same


def close_calls(search: Search, verdict: str, names: Sequence[str] | None) -> tuple[str, ...]:
    """A sentence for each thing that decides the answer, and the answer that it would give."""
    if verdict == "partial":
        return ()
    width = search.scaled.shape[1]
    columns = [f"“{name}”" for name in names] if names else [f"column {j}" for j in range(width)]
    return (*_seed(search), *(_column(search, columns) if search.k > 1 else ()))


def in_words(k: int) -> str:
    """An answer, to follow "between"."""
    return f"{k} groups" if k > 1 else "no evidence of groups"


def _seed(search: Search) -> Iterator[str]:
    if rivals := search.rivals():
        counts = [k for k in rivals if k > 1]
        many = [f"any of {counts[0]} to {counts[-1]} groups"] if len(counts) > 2 else []
        others = " or ".join([*(many or map(in_words, counts)), *[in_words(1)] * (1 in rivals)])
        yield f"It is a close call between {in_words(search.k)} and {others}: the seed can decide."
    if search.k in search.doubtful():
        yield "It is a close call between separate and overlapping groups: the seed can decide."


def _column(search: Search, columns: list[str]) -> Iterator[str]:
    """Only the column that parts the clusters most is put to the test."""
    X, result = search.scaled, search.fits[search.k]
    j = int((result.sizes @ (result.scaled_centroids - X.mean(axis=0)) ** 2).argmax())
    rest = np.delete(search.smooth, j, axis=1)
    for name, column in zip(columns, X.T, strict=True):
        _, which, counts = np.unique(column, return_inverse=True, return_counts=True)
        both = np.bincount(result.labels, which == counts.argmax())
        overlap = both / (result.sizes + counts.max() - both)
        if 1 < counts.max() < len(X) and overlap.max() >= ALIKE:
            yield f"One cluster is little more than the rows that share one value of {name}."
            break
    # Of two columns, either is half the table, and it is no news that the answer rests on it.
    if (rest.std(axis=0) > 0).sum() > 1:
        ks = np.union1d(range(2, min(search.k + 2, USUAL)), [search.k])
        leads = quick_leads(rest, ks, 8, np.random.default_rng([search.seed, 4]))
        if (leads.lead <= leads.bar).all():
            between = f"{in_words(search.k)} and {in_words(1)}"
            yield f"It is a close call between {between}: without {columns[j]}, none show."
