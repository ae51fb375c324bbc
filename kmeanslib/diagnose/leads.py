"""The look-alike test: does k-means fit the table better than it fits one population?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..base.arrays import Labels, Matrix
from ..base.threads import each
from ..core.lloyd import Rules
from ..core.steps import squared_gap
from ..fast.descent import best_of, descend
from ..fast.distances import RowDistances
from ..fast.stack import PreparedRows
from ..fast.starts import draw_starts
from .lookalikes import LOOKALIKE_ROWS, lookalikes

LUCK, MOST_LUCK = 1.3, 3  # spreads of lead put down to chance: for each doubling of k, and at most
ALLOWANCE = 0.02  # of lead, since no real population is exactly like its look-alikes
FEW = 0.7  # more for few rows, whose look-alikes are too peaked: this share of their gain / √rows
TOLL = 1.1  # what each doubling of k must multiply the lead by, to be worth it
USUAL, LARGEST = 8, 50  # the largest k that is always tried, and the largest tried unasked
SCOUTED, PROMISING = (12, 18, 30, LARGEST), 0.025  # and the merit that sends the search there


@dataclass(frozen=True, eq=False)
class Leads:
    """At each of `ks`, how much better than its look-alikes the table is fitted.

    `ours` is the table's `looseness` at each k, less that at 1. `theirs` has a row of the same
    for each look-alike. The lead, bar and merit are our own.
    """

    ks: Labels
    ours: Matrix
    theirs: Matrix
    rows: int

    @property
    def gaps(self) -> Matrix:
        """Theirs less ours. The mean is a gap statistic (Tibshirani, Walther and Hastie, 2001)."""
        return self.theirs - self.ours

    @property
    def lead(self) -> Matrix:
        """The gap for each doubling of k."""
        return self.gaps.mean(axis=0) / np.log2(self.ks)

    @property
    def spread(self) -> Matrix:
        """The standard deviation of the lead from one look-alike to the next."""
        return self.gaps.std(axis=0, ddof=1) / np.log2(self.ks)

    @property
    def bar(self) -> Matrix:
        """The lead that counts as evidence. Each k is another try, so larger ones must do more."""
        gain = -self.theirs.mean(axis=0) / np.log2(self.ks)
        allowance = np.maximum(ALLOWANCE, FEW * gain / np.sqrt(self.rows))
        return allowance + np.minimum(LUCK * np.log2(self.ks), MOST_LUCK) * self.spread

    @property
    def merit(self) -> Matrix:
        """The lead, less a toll on k, so that of two equal leads the smaller k wins."""
        return self.lead / TOLL ** np.log2(self.ks / 2)


def looseness(X: Matrix, centres: Matrix) -> float:
    """The log of the mean distance from each row to its centre.

    Inertia would square the distances, and so let a few far rows outvote the crowd.
    """
    return float(np.log(max(np.sqrt(squared_gap(X, centres)).mean(), 1e-300)))


def quick_fits(X: Matrix, ks: Labels, rng: np.random.Generator) -> Matrix:
    """`looseness` at each k less that at 1, from a few restarts that take their steps together."""
    table, distances, scores = PreparedRows(X), RowDistances(X), []
    for some, restarts in ((ks[ks <= USUAL], 6 if len(X) <= 300 else 2), (ks[ks > USUAL], 1)):
        if len(some):
            # The first k of a k-means++ start are a start for k. The rest wait out of reach.
            drawn = X[draw_starts(distances, some[-1], restarts, "k-means++", rng)]
            spare = np.arange(some[-1])[:, None] >= some[:, None, None, None]
            starts = np.where(spare, X.max(axis=0) + 3 * np.ptp(X, axis=0), drawn)
            runs = descend(table, np.concatenate(starts), Rules("keep", max_iter=25))
            best = (best_of(runs[j : j + restarts]) for j in range(0, len(runs), restarts))
            scores += [looseness(X, run.centroids[run.labels]) for run in best]
    return np.array(scores) - looseness(X, X.mean(axis=0))


def score_lookalikes(
    tables: Iterator[Matrix], count: int, ks: Labels, rng: np.random.Generator
) -> Matrix:
    """`quick_fits` for the next `count` tables (down) at each k (across)."""
    # With no groups to find, looseness falls smoothly, so among many large ks a few are enough.
    large = ks[ks > USUAL]
    fitted = np.union1d(ks[ks <= USUAL], np.r_[large[:: 1 + len(large) // 5], large[-1:]])
    scores = each(lambda _: quick_fits(next(tables), fitted, rng), range(count), "Look-alikes")
    return np.array([np.interp(np.log(ks), np.log(fitted), score) for score in scores])


def quick_leads(X: Matrix, ks: Labels, count: int, rng: np.random.Generator) -> Leads:
    """Rough `Leads`, from a sample of the rows, quick fits and `count` look-alikes."""
    X = X[rng.permutation(len(X))[:LOOKALIKE_ROWS]]
    theirs = [quick_fits(Y, ks, rng) for Y in islice(lookalikes(X, rng), count)]
    return Leads(ks, quick_fits(X, ks, rng), np.array(theirs), len(X))


def ks_worth_trying(X: Matrix, rng: np.random.Generator) -> range:
    """Up to 8; and on, as far as 50 or 8 rows a cluster, if a quick look shows merit out there."""
    most = len(np.unique(X, axis=0)) // 8
    ks = np.unique(np.minimum([*range(2, USUAL + 1), *SCOUTED], most))
    if ks[-1] > USUAL:
        merit = quick_leads(X, ks, 2, rng).merit
        if ks[best := int(merit.argmax())] >= USUAL and merit[best] > PROMISING:
            return range(1, ks[min(best + 1, len(ks) - 1)] + 1)
    return range(1, USUAL + 1)
