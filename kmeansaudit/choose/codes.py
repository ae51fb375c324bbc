"""Values that may stand for "unknown", such as -9 or 999, and how sure that is."""

import re
from typing import NamedTuple

import numpy as np

from kmeanslib.base.arrays import Data, Matrix

from .values import SMALLEST_SEGMENT

NINES = [sign * (10.0**digits - 1) for digits in range(2, 13) for sign in (1, -1)]
CUSTOMARY = re.compile(r"-[1-9]|-?(9+[6-9]|9{2,}\.9+|77+|88+)")
MOST_CODES = 5  # at one end of a column


class Codes(NamedTuple):
    """Values taken for unknown, for `sure` or as `likely`; and `possible` codes, taken as real."""

    sure: tuple[float, ...] = ()
    likely: tuple[float, ...] = ()
    possible: tuple[float, ...] = ()


def is_customary(value: float) -> bool:
    """Whether people often write this value for "unknown"."""
    return bool(CUSTOMARY.fullmatch(f"{value:.15g}"))


def find_codes(values: Matrix) -> Codes:
    """The values at either end of a column that are customary codes or heaps, and stand apart."""
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    if len(distinct) < 3 or np.mean(distinct % 100 == 99) > 0.5:  # 999 is a price among 199 and 499
        return Codes()
    below = above = 0
    for _ in range(2):  # a code at one end stretches the range by which the other end is judged
        above = _apart(distinct[below:][::-1], counts[below:][::-1])
        below = _apart(distinct[: len(distinct) - above], counts[: len(distinct) - above])
    outer = np.r_[:below, len(distinct) - above : len(distinct)]
    rest = np.repeat(np.delete(distinct, outer), np.delete(counts, outer))
    low, high = rest[0], rest[-1]
    sure, likely, possible = [], [], []
    for value in distinct[outer].tolist():
        far = not low - (high - low) <= value <= high + (high - low)
        if not is_customary(value) or not (far or value < 0 <= low):
            possible.append(value)
        elif abs(value) > 10 * max(-low, high) or (
            value < 0 <= low and (value < -90 or np.quantile(rest, 0.05) > 10)
        ):
            sure.append(value)
        else:
            likely.append(value)
    if np.isin(values, likely).sum() < SMALLEST_SEGMENT:  # too few rows to sway a verdict
        sure, likely = sorted(sure + likely), []
    enough = np.isin(values, possible).sum() >= SMALLEST_SEGMENT
    return Codes(tuple(sure), tuple(likely), tuple(possible) * bool(enough))


def _apart(distinct: Matrix, counts: Data) -> int:
    """How many of the first values could all be codes, and have a gap between them and the rest."""
    found = 0
    for count in range(1, min(MOST_CODES, len(distinct) - 2) + 1):
        value, rows, rest = distinct[count - 1], counts[count - 1], distinct[count:]
        tall = len(rest) > 10 and rows >= 5 * np.median(counts[count:])
        heap = rows >= SMALLEST_SEGMENT and (tall or value in (8, 9))  # 9, on a scale of 1 to 5
        repeated = counts[:count].sum() > count or value in NINES
        if not heap and not is_customary(value):
            break
        gap = abs(rest[0] - value) > max(0.2 * np.ptp(rest), 2 * abs(rest[1] - rest[0]))
        # Real negatives thin out below zero. Codes pile up, or keep away from it.
        piled = counts[:count].sum() > 1 + counts[np.isin(distinct, (0, 1, 2))].sum()
        signed = value < 0 <= rest.min() and (value <= -5 or (piled and rest.max() > 20))
        # Several values with a few rows each are a tail, if whole numbers thin out towards them.
        thin = 0 < counts[count:][np.isin(rest, range(6))].sum() < 0.2 * counts.sum()
        tail = count > 1 and counts[:count].max() < SMALLEST_SEGMENT and thin
        if (heap or repeated) and (gap or (signed and not tail)):
            found = count
    return found


def stands_in(values: Data, low: Data, high: Data) -> Data:
    """Whether each value is all nines, and has no business in a column of this range."""
    far = (values > high + (high - low)) | (values < low - (high - low))
    return np.isin(values, NINES) & (far | ((values < 0) & (low >= 0)))
