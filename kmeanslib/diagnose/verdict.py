"""The verdict: are there groups, how many, and are they separate?"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Data, Labels
from ..base.checks import as_matrix, check_count
from ..base.threads import single_threaded_products
from ..core.fit import fit
from ..core.result import Result
from ..core.scaling import fit_scaling
from .close_calls import close_calls
from .leads import LARGEST, USUAL, Leads
from .pieces import evenly_filled, islands, only_tiles
from .rows import extreme_rows, sample, take
from .search import Search
from .sweep import Sweep, as_ks
from .valleys import Valleys

FEW_ROWS = 40


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """A recommended k, and the evidence for it.

    Attributes
    ----------
    verdict
        "groups": there is a valley between every two clusters. "overlapping": the rows are
        clumpier than one population would be, but no such gap was shown. "partial": there
        are signs of groups that no k matches. "none": no evidence of clusters.
    k, reason
        The recommendation, and why in words. 1 means that no split is supported.
    groups
        How many groups the evidence favours, even if `min_size` or their shape rules out that k.
    result, labels
        The fit at k to every row but those set aside, and a label for every row of `X`.
    set_aside
        The numbers of any extreme rows, which were left out because they capture centroids.
    rows, search
        The numbers of the rows examined, and the search through them.
    """

    verdict: str
    k: int
    reason: str
    groups: int
    result: Result
    labels: Labels
    set_aside: Labels
    rows: Labels
    search: Search

    @cached_property
    def close_calls(self) -> tuple[str, ...]:
        """A sentence for each thing that could change the answer: the seed, or one column."""
        return close_calls(self.search, self.verdict, self.result.columns)

    @property
    def fits(self) -> Sweep:
        """The fit of the rows examined, at each k tried."""
        return self.search.fits

    @property
    def leads(self) -> Leads:
        """How far each of those fits is ahead of the look-alikes, and how far it must be."""
        return self.search.leads

    @property
    def evidence(self) -> dict[int, Valleys]:
        """The `Valleys` of the fit at each k."""
        return {k: self.search.votes(k)[0] for k in self.fits}

    @property
    def matched(self) -> bool:
        """False if the k clusters were not shown to be the groups, or no larger k was tried."""
        cut_short = self.k == max(self.fits) > 1
        return self.verdict != "overlapping" and self.k == self.groups and not cut_short

    def __repr__(self) -> str:
        return " ".join([f"k = {self.k}. {self.reason}", *self.close_calls])


@single_threaded_products()
def verdict(
    X: Data,
    ks: Iterable[int] | None = None,
    seed: int = 0,
    min_size: int = 5,
    scale: str | None = None,
) -> Verdict:
    """The recommendation of `choose_k`, without the slower scores that it shows beside it.

    Examples
    --------
    >>> found = verdict([[value] for value in [*range(30), *range(100, 130)]])
    >>> found.verdict, found.k
    ('groups', 2)
    """
    check_count("seed", seed, least=0)
    check_count("min_size", min_size)
    ks = None if ks is None else as_ks(ks)
    set_aside = extreme_rows(fit_scaling(X, scale).apply(X), min_size)
    kept = np.delete(np.arange(len(as_matrix(X))), set_aside)
    rows = kept[sample(len(kept), seed)]
    part, fewest = take(X, rows), min_size * len(rows) / len(kept)
    search = Search(part, ks, seed, fewest, scale)
    while ks is None and 1 < search.k == max(search.fits) < min(LARGEST, len(search.smooth) // 5):
        search = Search(part, range(min(search.k * 3 // 2, LARGEST), 1, -1), seed, fewest, scale)
    kind, k, groups = _judge(search)

    notes, result = [_reason(kind, k, search)], search.fits[k]
    if kind != "partial" and groups > k:
        notes.append(f"k = {groups} would win, but leaves under {min_size} rows (`min_size`).")
    if count := len(set_aside):
        extreme = "1 extreme row was" if count == 1 else f"{count} extreme rows were"
        notes.append(f"{extreme} set aside, since such rows capture centroids: see `set_aside`.")
    if len(rows) < len(kept):
        notes.append(f"The evidence comes from a random {len(rows):,} of {len(kept):,} rows.")
        result = fit(take(X, kept), k, start=result.centroids, scale=scale, seed=seed)
    labels = result.assign(X)
    return Verdict(kind, k, " ".join(notes), groups, result, labels, set_aside, rows, search)


def _judge(search: Search) -> tuple[str, int, int]:
    """The verdict, its k, and the number of groups that the evidence favours."""
    k, unbarred = search.k, max(search.k, search.choose(search.leads, search.leads.ks > 1))
    tiles = not search.separate(k) and only_tiles(search, k if k > 1 else unbarred)
    if k > 1 and not tiles and not evenly_filled(search, k):
        return "groups" if search.separate(k) else "overlapping", k, unbarred
    # No k will do, but the finest clusters may still fall into separate sets.
    sets = islands(search)
    if sets > 1 or tiles or k > USUAL:
        return "partial", 1, max(2, sets)
    return "none", 1, unbarred if k == 1 else 1


def _reason(kind: str, k: int, search: Search) -> str:
    largest, rows = max(search.fits), len(search.scaled)
    if kind == "partial":
        return (
            "There are signs of groups, but no k matches them: they may be long, curved or very "
            "unequal, so that k-means only cuts them into pieces. Plot the rows, or try HDBSCAN."
        )
    if kind == "none":
        if largest == 1:
            return "No evidence of clusters, but only k = 1 could be tried."
        if search.k > 1:
            return (
                f"No evidence of clusters: {search.k} would beat the look-alikes, but they have no "
                "crowded centres. The rows seem to fill one curved or slanting shape. Plot them."
            )
        if rows < FEW_ROWS:
            return f"No evidence of clusters, but {rows} rows are too few to show most groups."
        return (
            "No evidence of clusters: one population with these columns would be fitted about as "
            "well. Groups that overlap much, or are very small, could still be there."
        )
    reason = (
        f"Separate groups: there are {k} clusters, and the rows thin out between every two."
        if kind == "groups"
        else f"Overlapping groups: {k} clusters fit better than they would fit one population, "
        "but no gap was shown between some of them. Curved shapes can do this too: plot the rows."
    )
    return reason + " It is the largest k tried, so there may be more." * (k == largest)
