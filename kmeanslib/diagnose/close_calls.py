"""What could change a verdict: the seed, or one column."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..base.arrays import Matrix
from ..base.checks import as_matrix
from ..core.result import Result
from .leads import USUAL, quick_leads
from .search import Search

# Correlations at which being in some clusters is much the same as having one value in a column.
# The lower is enough once the answer is known to rest on one column.
SAME, SIMILAR = 0.9, 0.7
COLUMNS_TRIED = 4


def close_calls(
    search: Search, verdict: str, names: Sequence[str] | None, amounts: Matrix | None = None
) -> tuple[str, ...]:
    """A sentence for each thing that decides the answer, and the answer that it would give.

    `amounts` are the searched rows as the reader knows them, if they have since been logged.
    """
    if verdict not in ("groups", "overlapping"):  # the search's own k may have been overruled
        return tuple(_seed(search)) if verdict == "none" and search.k == 1 else ()
    amounts, width = as_matrix(search.X) if amounts is None else amounts, search.scaled.shape[1]
    columns = [f"“{name}”" for name in names] if names else [f"column {j}" for j in range(width)]
    one_column = tuple(_column(search, columns))
    heap = _heap(amounts, search.fits[search.k], columns, SIMILAR if one_column else SAME)
    return (*_seed(search), *one_column, *heap)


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
    """The first, of the columns that part the clusters most, without which no lead clears a bar."""
    X, result = search.scaled, search.fits[search.k]
    if (X.std(axis=0) > 0).sum() <= 2:  # it is no news that an answer rests on half the table
        return
    parting = result.sizes @ (result.scaled_centroids - X.mean(axis=0)) ** 2
    ks = np.union1d(range(2, min(search.k + 2, USUAL)), [search.k])
    for j in np.argsort(-parting, kind="stable")[:COLUMNS_TRIED]:
        rest = np.delete(search.smooth, j, axis=1)
        leads = quick_leads(rest, ks, 8, np.random.default_rng([search.seed, 4]))
        if (leads.lead <= leads.bar).all():
            between = f"{in_words(search.k)} and {in_words(1)}"
            yield f"It is a close call between {between}: without {columns[j]}, none show."
            return


def _heap(amounts: Matrix, result: Result, columns: list[str], least: float) -> Iterator[str]:
    """Whether some clusters are just the rows with a column's commonest value, such as zero."""
    found = []
    for name, column in zip(columns, amounts.T, strict=True):
        values, which, counts = np.unique(column, return_inverse=True, return_counts=True)
        heap = which == counts.argmax()
        theirs = np.bincount(result.labels, heap) > result.sizes / 2
        if counts.max() > 1 and 0 < theirs.sum() < result.k:
            match = np.corrcoef(heap, theirs[result.labels])[0, 1]
            found.append((match, f"{name} is {values[counts.argmax()]:,.10g}"))
    if found and max(found)[0] >= least:
        yield f"The main divide may be only between the rows where {max(found)[1]} and the rest."
