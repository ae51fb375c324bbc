"""Two signs that clusters are only pieces of a shape, which no look-alike could copy."""

from statistics import median_low

import numpy as np

from ..base.arrays import Labels, Matrix
from ..core.steps import assign
from .leads import USUAL
from .search import Search
from .valleys import Pair

EVEN = 0.68  # the `crowding` below which clusters are evenly filled
LEEWAY = 7  # and this, over the number of rows, comes off it: small samples can look even by luck


def crowding(X: Matrix, labels: Labels) -> float:
    """How far clusters have a crowded centre and thin outskirts: 1 for bells, 0.4 for even boxes.

    It is a kurtosis: the variance of the rows' squared distances from their centroid, as a share
    of what a bell-shaped cloud with the same covariance would give.

    Examples
    --------
    >>> round(crowding(np.arange(1000.0)[:, None], np.zeros(1000, int)), 1)
    0.4
    """
    shares, sizes = [], []
    for j in np.flatnonzero(np.bincount(labels) > 3):
        rows = X[labels == j] - X[labels == j].mean(axis=0)
        squares, pairs = np.square(rows).sum(axis=1), len(rows) * (len(rows) - 1)
        # In a bell, a row's dot product with itself varies twice as much as one with another row.
        others = (np.square(rows.T @ rows).sum() - squares @ squares) / pairs
        if (spread := others - (squares.sum() / pairs) ** 2) > 0:
            shares.append(squares.var(ddof=1) / (2 * spread))
            sizes.append(len(rows))
    return float(np.average(shares, weights=sizes)) if sizes else 1.0


def evenly_filled(search: Search, k: int) -> bool:
    """Whether k clusters lack the crowded centres of groups, as slices of an arc or a box do."""
    X = search.smooth
    even = crowding(X, assign(X, search.fits[k].scaled_centroids)) < EVEN - LEEWAY / len(X)
    return even and islands(search, k) == islands(search) == 1


def islands(search: Search, k: int | None = None) -> int:
    """How many sets of clusters have a sure valley all round; by default, of the most clusters."""
    k = k or max(search.leads.ks[search.allowed].tolist(), default=1)
    return median_low(len(deal.parted_by(Pair.surely_apart)) for deal in search.votes(k))


def only_tiles(search: Search, k: int) -> bool:
    """Whether many clusters merely pave a few long or curved shapes.

    Groups make the lead peak. Along a band or a ring it stays high however many clusters
    there are, and they run into each other with no valleys between.
    """
    leads = search.leads
    persists = k > USUAL and leads.lead[-1] > 0.85 * leads.lead[leads.ks == k][0]
    return bool(persists and 3 * len(search.votes(k)[0].groups) <= k)
