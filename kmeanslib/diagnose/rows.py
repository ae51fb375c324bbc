"""Getting rows ready to serve as evidence: samples, copies, rounding and extreme values."""

import numpy as np

from ..base.arrays import Data, Labels, Matrix
from ..base.checks import as_frame
from ..core.steps import squared_distances, squared_gap

EVIDENCE_ROWS = 5_000
FAR = 3.0  # times the distance from the median within which nine rows in ten lie


def take(X: Data, rows: Labels) -> Data:
    """Some rows of `X`. A DataFrame keeps its names."""
    X = as_frame(X)
    return X.iloc[rows] if hasattr(X, "iloc") else np.asarray(X)[rows]


def sample(count: int, seed: int) -> Labels:
    """The numbers of all the rows, or of 5,000 drawn at random if there are more."""
    return np.sort(np.random.default_rng(seed).permutation(count)[:EVIDENCE_ROWS])


def originals(X: Matrix) -> Labels:
    """For each row, the number of the first row that it is a copy of, or else its own.

    Where the columns allow so few values that rows would be equal by chance, none is a copy.
    """
    gaps = [np.diff(np.unique(column)) for column in X.T]
    log_cells = sum(np.log(gap.sum() + gap.min()) - np.log(gap.min()) for gap in gaps if len(gap))
    _, first, which = np.unique(X, axis=0, return_index=True, return_inverse=True)
    by_chance = log_cells < np.log(20 * len(first))
    return np.arange(len(X)) if by_chance else first[which.ravel()]


def without_copies(X: Matrix) -> Matrix:
    """The rows that are their own `originals`."""
    return X[np.unique(originals(X))]


def unround(column: Matrix, rng: np.random.Generator) -> Matrix:
    """Spread each repeated value over the stretch that would round to it.

    This closes the empty space between 2 and 3, or between no and yes. A gap over three times
    as wide as the next one is not put down to rounding, and stays open.
    """
    values, which, counts = np.unique(column, return_inverse=True, return_counts=True)
    if len(values) == 1:
        return column
    gaps = np.pad(np.diff(values), 1, mode="edge")
    below, above = np.minimum(gaps[:-1], 3 * gaps[1:]), np.minimum(gaps[1:], 3 * gaps[:-1])
    turn = (
        np.lexsort([rng.random(len(column)), which]).argsort() - (counts.cumsum() - counts)[which]
    )
    share = (turn + 0.5) / counts[which]  # evenly, so that only who goes where is left to chance
    return column + (counts > 1)[which] * (share * (below + above)[which] - below[which]) / 2


def as_evidence(X: Matrix, rng: np.random.Generator) -> Matrix:
    """The rows without their copies, and with rounding undone: neither is a sign of groups."""
    return np.column_stack([unround(column, rng) for column in without_copies(X).T])


def principal_axes(X: Matrix) -> Matrix:
    """The rows, centred and turned so that the first column has the most spread, and so on."""
    centred = X - X.mean(axis=0)
    return centred @ np.linalg.svd(centred, full_matrices=False).Vh.T


def extreme_rows(X: Matrix, min_size: int) -> Labels:
    """The rows that lie far out, with too few others near them to make a cluster."""
    reach = squared_gap(X, np.median(X, axis=0))
    farthest = np.argsort(-reach, kind="stable")[:1000]
    far = farthest[reach[farthest] > FAR**2 * np.quantile(reach, 0.9, method="lower")]
    if len(far) == 0:
        return far
    company = (squared_distances(X[far], X[farthest]) < reach[far, None] / 9).sum(axis=1)
    return np.sort(far[company < min_size])
