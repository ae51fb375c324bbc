"""Look-alikes: tables with the columns and correlations of a real one, and no groups.

They follow Helgeson, Vock and Bair (2021): a Gaussian copula, with a single-peaked distribution
for each column. They smooth each column with a kernel, where we use isotonic regression.
"""

from collections.abc import Iterator

import numpy as np

from ..base.arrays import Matrix

LOOKALIKE_ROWS = 2_000  # the most that a look-alike has
PEAKS_TRIED = 21


def lookalikes(
    X: Matrix, rng: np.random.Generator, rounded: Matrix | None = None
) -> Iterator[Matrix]:
    """Endless tables of one population, with the rank correlations and spreads of `X`.

    Undoing rounding adds noise, which weakens correlations and would make the table seem tighter
    than its look-alikes. So give the same rows as they were `rounded`, to measure those on.

    Examples
    --------
    >>> X = np.r_[0:30, 100:130].reshape(-1, 1) * 1.0
    >>> Y = next(lookalikes(X, np.random.default_rng(0)))
    >>> bool(((Y > 40) & (Y < 90)).any())  # the empty middle has been filled
    True
    """
    from scipy.special import ndtri

    steps = ndtri((np.arange(len(X)) + 0.5) / len(X))  # where each rank falls on a bell curve
    ranked = X if rounded is None else rounded
    bell = np.column_stack([_on_a_bell(column, steps) for column in ranked.T])
    _, lengths, axes = np.linalg.svd(bell, full_matrices=False)
    mix = (axes.T * lengths) @ axes
    columns = [one_peak(column) for column in X.T]
    rows = min(len(X), LOOKALIKE_ROWS)
    while True:
        # Noise with exactly no correlation, so that mixing it gives exactly that of X.
        noise = rng.standard_normal((rows, X.shape[1]))
        left, _, right = np.linalg.svd(noise - noise.mean(axis=0), full_matrices=False)
        mixed = left @ (right @ mix) if rows > X.shape[1] else left @ (lengths[:, None] * axes)
        drawn = zip(mixed.T * np.sqrt(rows), columns, strict=True)
        Y = np.column_stack([np.interp(z, steps, values) for z, values in drawn])
        yield X.mean(axis=0) + (Y - Y.mean(axis=0)) * (X.std(axis=0) / Y.std(axis=0).clip(1e-300))


def _on_a_bell(column: Matrix, steps: Matrix) -> Matrix:
    """Each value's step, scaled to length 1. Tied values share the mean of their steps."""
    _, which, counts = np.unique(column, return_inverse=True, return_counts=True)
    means = np.add.reduceat(steps, counts.cumsum() - counts) / counts
    return means[which] / np.linalg.norm(means[which]) if len(means) > 1 else 0 * steps


def one_peak(column: Matrix) -> Matrix:
    """The sorted values, moved as little as will leave their histogram with a single peak.

    With one peak, the spaces between sorted values shrink and then grow. Isotonic regression
    makes them do so. Of the places tried for the peak, the one that shifts ranks least is kept.

    Examples
    --------
    >>> one_peak(np.array([0.0, 1, 2, 6, 7, 8])).round(1).tolist()
    [0.0, 1.0, 2.0, 4.0, 6.0, 8.0]
    """
    from scipy.optimize import isotonic_regression

    values = np.sort(column)
    spaces = np.diff(values)

    def peaked_at(peak: int) -> Matrix:
        shrinking = isotonic_regression(spaces[:peak], increasing=False).x if peak else []
        growing = isotonic_regression(spaces[peak:]).x if peak < len(spaces) else []
        return np.r_[values[0], shrinking, growing].cumsum()

    def shift(moved: Matrix) -> float:
        return np.abs(np.interp(moved, values, ranks) - ranks).max().round(6)

    ranks = np.arange(len(values))
    return min(map(peaked_at, np.linspace(0, len(spaces), PEAKS_TRIED).astype(int)), key=shift)
