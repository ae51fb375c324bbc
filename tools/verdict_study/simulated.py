"""Simulated tables whose truth is known."""

from collections.abc import Callable
from functools import partial

import numpy as np

import kmeanslib as km

Maker = Callable[[int], np.ndarray]
shapes = km.datasets
KINDS = ("gaussian", "correlated", "uniform", "lognormal", "heavy-tailed")
RANDOM_KINDS = ("gamma", "mixed Gaussian", "rotated box", "correlated lognormal", "Laplace")
FACTOR_KINDS = ("survey answers", "counts", "funnel", "shared heavy tails")
SIZES = ((50, 3), (100, 8), (150, 2), (300, 4))  # the seeds take these in turn


def noise(kind: str, rows: int, columns: int, seed: int) -> np.ndarray:
    """One population."""
    return shapes.no_clusters(kind, rows, columns, seed=seed)[0]


def random_noise(kind: str, rows: int, columns: int, seed: int) -> np.ndarray:
    """One population, whose shape is itself drawn at random."""
    rng = np.random.default_rng([7331, RANDOM_KINDS.index(kind), seed])
    mixing, size = rng.normal(size=(columns, columns)), (rows, columns)
    if kind == "gamma":
        return rng.gamma(rng.uniform(0.7, 3, columns), size=size)
    if kind == "rotated box":
        return (rng.random(size) * rng.uniform(1, 4, columns)) @ np.linalg.qr(mixing)[0]
    if kind == "correlated lognormal":
        return np.exp(0.6 * rng.normal(size=(rows, 1)) + 0.6 * rng.normal(size=size))
    return (rng.laplace if kind == "Laplace" else rng.normal)(size=size) @ mixing


def one_factor(kind: str, rows: int, columns: int, seed: int) -> np.ndarray:
    """One population, whose columns share a factor but are not joined as a look-alike's are."""
    rng = np.random.default_rng([7332, FACTOR_KINDS.index(kind), seed])
    shared, factor = rng.uniform(0.3, 0.85), rng.normal(size=(rows, 1))
    own = rng.normal(size=(rows, columns))
    bell = np.sqrt(shared) * factor + np.sqrt(1 - shared) * own
    if kind == "survey answers":
        return np.clip(np.round(3.6 + 1.2 * bell), 1, 5)
    if kind == "counts":
        return rng.poisson(np.exp(1 + bell / 2)).astype(float)
    if kind == "funnel":
        return np.exp(factor / 2) * (1 + 0.3 * own)
    return bell / np.sqrt(rng.chisquare(4, (rows, 1)) / 4)


def zero_inflated(seed: int) -> np.ndarray:
    """Skewed amounts, of which six in ten are zero."""
    return noise("lognormal", 300, 3, seed) * (noise("uniform", 300, 3, seed + 1000) > 0.6)


def arc(turn: float, seed: int) -> np.ndarray:
    """One population, spread evenly along this share of a circle."""
    rng = np.random.default_rng(seed)
    angles = rng.uniform(0, 2 * np.pi * turn, 300)
    return np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, 0.1, (300, 2))


def sized(make: Callable[[int, int, int], np.ndarray]) -> Maker:
    """A maker whose rows and columns depend on the seed."""
    return lambda seed: make(*SIZES[seed % len(SIZES)], seed)


def blobs(rows: int, apart: float, seed: int) -> np.ndarray:
    """Three round groups of SD 1."""
    return shapes.blobs(rows, 3, separation=apart, seed=seed)[0]


# The name of a case: its true number of groups, and its maker.
ONE_POPULATION: dict[str, tuple[int, Maker]] = {
    **{kind: (1, sized(partial(noise, kind))) for kind in KINDS},
    **{kind: (1, sized(partial(random_noise, kind))) for kind in RANDOM_KINDS},
    **{kind: (1, sized(partial(one_factor, kind))) for kind in FACTOR_KINDS},
    "ratings 1 to 5": (1, sized(lambda *size: np.ceil(5 * noise("uniform", *size)))),
    "mostly zeros": (1, zero_inflated),
    "half a ring": (1, partial(arc, 0.5)),
}
GROUPS: dict[str, tuple[int, Maker]] = {
    **{
        f"3 groups {apart} SDs apart, {rows} rows": (3, partial(blobs, rows, apart))
        for apart, rows in [(6, 45), (4, 60), (3, 150), (3, 600), (2, 600)]
    },
    **{
        f"500 and 20 rows, {apart} SDs apart": (
            2,
            lambda s, d=apart: shapes.unequal_size(500, 20, separation=d, seed=s)[0],
        )
        for apart in (6, 10)
    },
    "16 groups, 320 rows": (16, lambda s: shapes.grid_blobs(320, side=4, seed=s)[0]),
}
