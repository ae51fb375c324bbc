"""Evidence for clusters: do the rows thin out between one centroid and the next?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from ..base.arrays import Data, Labels, Matrix
from ..base.checks import check_count
from ..base.summary import Summary
from ..core.fit import as_result, fit
from ..core.result import Result
from ..core.steps import squared_distances
from .agreement import overlaps
from .bridge import bridged
from .rows import as_evidence, originals, sample

FOLDS = 5
LEVEL = 0.05
DEPTH = 0.75  # a valley holds at most this share of the rows at its thinner end
# Stretches of equal width along the line from one centroid (at 0) to the other (at 1).
STRETCHES = np.array([0.0, 0.4, 0.5, 0.6, 1.0])[:, None] + [-0.2, 0.2]


@dataclass(frozen=True)
class Pair:
    """Rows counted in equal stretches of the line between the centroids of clusters a and b.

    Attributes
    ----------
    end, middle
        The count at the thinner end, and in the emptiest of three stretches between the ends.
    neighbours
        False if a third centroid is nearer to both than they are to each other.
    bridged
        True if the two run into each other away from the line, as the halves of a horseshoe do.
    """

    a: int
    b: int
    end: int
    middle: int
    neighbours: bool
    bridged: bool = False

    @property
    def p(self) -> float:
        """The chance of so empty a middle, if a fair coin sent each row to middle or end."""
        from scipy.special import bdtr

        return float(bdtr(self.middle, self.middle + self.end, 0.5)) if self.end else 1.0

    def apart(self) -> bool:
        """Whether there is a valley. Between neighbours it must also be too deep for chance."""
        deep = self.middle <= DEPTH * self.end and (not self.neighbours or self.p < LEVEL)
        return deep and not self.bridged

    def surely_apart(self) -> bool:
        """Whether the valley is one that luck seldom gives, even among many pairs."""
        sure = not self.neighbours or 3 * self.middle <= self.end or self.p < LEVEL / 10
        return sure and self.apart()


@dataclass(frozen=True, eq=False, repr=False)
class Valleys(Summary):
    """The evidence for a valley between each `Pair` of the clusters of `result`."""

    result: Result
    pairs: tuple[Pair, ...]

    @cached_property
    def separated(self) -> bool:
        """Whether there are several clusters, and every pair of them is apart."""
        return bool(self.pairs) and all(pair.apart() for pair in self.pairs)

    def separated_with(self, luck: float) -> bool:
        """The same, with so many standard errors fewer rows between each two neighbours."""
        fewer = (round(luck * pair.neighbours * pair.end**0.5) for pair in self.pairs)
        pairs = zip(self.pairs, fewer, strict=True)
        nudged = tuple(replace(pair, middle=max(pair.middle - rows, 0)) for pair, rows in pairs)
        return replace(self, pairs=nudged).separated

    @property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """The clusters, joined into groups wherever no valley parts them."""
        return self.parted_by(Pair.apart)

    def parted_by(self, valley: Callable[[Pair], bool]) -> tuple[tuple[int, ...], ...]:
        """The same, by another test of whether a pair has a valley."""
        group = np.arange(self.result.k)
        for pair in self.pairs:
            if not valley(pair):
                group[group == group[pair.b]] = group[pair.a]
        return tuple(sorted(tuple(np.flatnonzero(group == g).tolist()) for g in set(group)))

    def _summary(self) -> tuple[str, Sequence[str], Sequence[Sequence[object]]]:
        rows = [
            [
                f"{pair.a} and {pair.b}",
                pair.end,
                pair.middle,
                "<0.001" if pair.p < 0.001 else f"{pair.p:.3f}",
                "yes" if pair.apart() else "bridged" if pair.bridged else "not shown",
            ]
            for pair in self.pairs
            if pair.neighbours or not pair.apart()
        ]
        shown = sum(row[-1] == "yes" for row in rows)
        caption = f"Neighbouring pairs of clusters with a valley between: {shown} of {len(rows)}."
        return caption, ["clusters", "rows at thinner end", "rows between", "p", "valley"], rows


def valleys(X: Data, k: int | Result, seed: int = 0, scale: str | None = None) -> Valleys:
    """Test each pair of clusters for a valley: fewer rows between the centroids than at either.

    One population with a single peak has no valley, however skewed it is. K-means picks the line
    that looks most divided, so each row is counted against centroids fitted without it. Copies of
    a row count once, rounding is undone, and at most 5,000 rows are used.

    Parameters
    ----------
    k, scale
        As in `stability`: a number of clusters, or a `Result` fitted on `X`.

    Examples
    --------
    >>> valleys([[value] for value in [*range(30), *range(100, 130)]], 2).separated
    True
    >>> valleys([[value] for value in range(60)], 2).separated
    False
    """
    check_count("seed", seed, least=0)
    result = as_result(X, k, scale=scale, seed=seed)
    rows = sample(len(result.labels), seed)
    scaled, labels = result.scaling.apply(X)[rows], result.labels[rows]
    pairs = np.array(list(combinations(range(result.k), 2)))
    if len(pairs) == 0:
        return Valleys(result, ())

    near = _neighbours(result.scaled_centroids)[*pairs.T]
    counts = np.zeros((len(pairs), len(STRETCHES)), int)
    for centroids, partner, seen, unseen in _folds(scaled, labels, result.k, seed):
        before, after = (_count(part, centroids, partner[pairs], near) for part in (seen, unseen))
        # Turn each line to end at its thinner end, so that adding up folds cannot fake a valley.
        counts += np.where(before[:, :1] < before[:, -1:], after[:, ::-1], after)
    fields = (*pairs.T, *_thinnest(counts), near)
    found = [Pair(*values) for values in zip(*(field.tolist() for field in fields), strict=True)]
    for j, pair in enumerate(found):
        if pair.neighbours and pair.apart():
            ours, theirs = scaled[labels == pair.a], scaled[labels == pair.b]
            found[j] = replace(pair, bridged=bridged(ours, theirs))
    return Valleys(result, tuple(found))


def may_part(X: Matrix, centroids: Matrix) -> bool:
    """A quick look, which flatters valleys: is no middle fuller than the thinner of its ends?"""
    pairs = np.argwhere(np.triu(_neighbours(centroids), 1))
    ends, middles = _thinnest(_count(X, centroids, pairs, np.ones(len(pairs), bool)))
    return bool((middles <= ends).all())


def _thinnest(counts: Labels) -> tuple[Labels, Labels]:
    """For each pair, the count at its thinner end, and in its emptiest middle stretch."""
    return counts[:, [0, -1]].min(axis=1), counts[:, 1:-1].min(axis=1)


def _folds(X: Matrix, labels: Labels, k: int, seed: int) -> Iterator[tuple[Data, ...]]:
    """Fresh centroids, the one that took most of each cluster, and the rows seen and unseen."""
    rng = np.random.default_rng([seed, 1])
    original = originals(X)
    counted = original == np.arange(len(X))
    smooth = as_evidence(X, rng)
    fold = rng.permutation(len(smooth)) % FOLDS
    fold_of_row = fold[counted.cumsum()[original] - 1]
    for held in np.unique(fold):
        seen = fold_of_row != held
        if len(np.unique(labels[seen])) == k:  # else a whole cluster is held out
            refit = fit(X[seen], k, restarts=5, refine=False, seed=seed)
            partner = overlaps(labels[seen], refit.labels).argmax(axis=1)
            yield refit.centroids, partner, smooth[fold != held], smooth[fold == held]


def _neighbours(centroids: Matrix) -> Data:
    """For each two centroids, whether no third is nearer to both than they are to each other."""
    between = squared_distances(centroids, centroids)
    return between <= np.maximum(between[:, None], between[None]).min(axis=2)


def _count(X: Matrix, centroids: Matrix, pairs: Labels, near: Data) -> Labels:
    """For each pair (down), the rows in each stretch (across) of the line between them."""
    counts = np.zeros((len(pairs), len(STRETCHES)), int)
    distances, between = squared_distances(X, centroids), squared_distances(centroids, centroids)
    labels = distances.argmin(axis=1)
    for j, (a, b) in enumerate(pairs):
        if a == b:  # this refit did not part them
            continue
        along = 0.5 + (distances[:, a] - distances[:, b]) / (2 * between[a, b])
        owner = labels
        if near[j]:
            # Two clusters narrow where they meet, which would look like a valley. So count in a
            # straight corridor: the rows that would be theirs if slid along the line to halfway.
            owner = (distances + np.outer(along - 0.5, between[a] - between[b])).argmin(axis=1)
        along = along[(owner == a) | (owner == b)]
        counts[j] = ((STRETCHES[:, :1] <= along) & (along < STRETCHES[:, 1:])).sum(axis=1)
    return counts
