"""Each column by segment, whether it was clustered or not."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from kmeanslib.base.arrays import Matrix

from ..choose.columns import Decision
from ..choose.kinds import words
from ..choose.values import as_numbers, has_long_tail
from ..read.amounts import unit_of
from .findings import Findings
from .numbers import writer

MOST_LEVELS = 5  # of a category that are shown; the rest are pooled
ROWS_A_LEVEL = 5  # text with fewer, on average, names rows and does not classify them
EPOCH = pd.Timestamp("1970-01-01")
BEYOND_CHANCE = 4.0  # standard errors, since a report makes hundreds of comparisons
# Words in a heading. Orders per day add up over sites, but cost per order does not.
QUANTITY = re.compile(
    r"\b(total|amount|count|number|quantity|qty|volume|spend|spending|spent|sales|revenue|turnover"
    r"|profit|cost|staff|order|visit|purchase|unit|item|customer|transaction)s?\b"
)
RATE = re.compile(
    r"\b(pct|perc|percent\w*|prc|rate|ratio|share|margin|frequency|score|rating|index|rank|price|age"
    r"|average|avg|mean|median|min|max|since|per(?! (day|week|month|year)))\b"
)


@dataclass(frozen=True)
class Amounts:
    """A column of numbers. Each array has a row for each segment, and last one for all rows.

    Attributes
    ----------
    quartiles
        Of the rows fitted.
    shares
        Of their total, so that no typing error decides it. None unless the values add up.
    contrast
        How far each segment stands from the average row: see `_contrast`.
    """

    name: str
    quartiles: Matrix
    shares: Matrix | None
    contrast: Matrix
    writer: Callable[[Matrix], Callable[[float], str]]

    @cached_property
    def write(self) -> Callable[[float], str]:
        """Writes a value with enough digits to tell the segments' medians apart."""
        return self.writer(self.medians[:-1])

    def between(self, low: float, high: float) -> str:
        """A range, with enough digits to tell its ends apart."""
        write = self.writer(np.array([low, high]))
        return f"{write(low)} to {write(high)}"

    @property
    def medians(self) -> Matrix:
        """The middle quartile."""
        return self.quartiles[:, 1]

    @property
    def places(self) -> Matrix:
        """The quartiles on a scale from 0 to 1, for drawing."""
        known = self.quartiles[~np.isnan(self.quartiles)]
        return (self.quartiles - known.min()) / (np.ptp(known) or 1)


@dataclass(frozen=True)
class Categories:
    """A column of kinds: `counts` and `contrast` have a column for each of the `levels`.

    A column with two values has the rarer one alone as its level, and `of` counts the rows known.
    """

    name: str
    levels: list[str]
    counts: Matrix
    of: Matrix
    contrast: Matrix

    @property
    def rates(self) -> Matrix:
        """The share of each segment's rows that are at each level."""
        return self.counts / np.where(self.of > 0, self.of, np.nan)[:, None]


Profile = Amounts | Categories


def clustered(found: Findings) -> list[Amounts]:
    """The columns on which the segments were drawn."""
    columns = zip(found.amounts.items(), found.segments.centroids.T, strict=True)
    return [_amounts(found, column, contrast) for (_, column), contrast in columns]


def described(found: Findings) -> list[Profile]:
    """The other columns that can be summed up, those that differ most between segments first."""
    profiles = [_profile(found, decision) for decision in found.decisions if not decision.used]
    return sorted(filter(None, profiles), key=lambda profile: -np.abs(profile.contrast).max())


def _profile(found: Findings, decision: Decision) -> Profile | None:
    column, role = found.table[decision.name], decision.role
    if (numbers := as_numbers(column)) is not None:
        known = np.isfinite(numbers) & ~np.isin(numbers, decision.placeholders)
        column = column.where(known)
    if role in ("identifier", "other") or column[found.fitted].astype("str").nunique() < 2:
        return None
    if pd.api.types.is_datetime64_any_dtype(column):
        days = (column.dt.tz_localize(None) - EPOCH) / pd.Timedelta(days=1)
        return replace(
            _amounts(found, days, _contrast(found, days.rank()), True), writer=lambda _: _date
        )
    if numbers is not None and role != "category" and column.nunique() > MOST_LEVELS:
        values = pd.Series(np.where(known, numbers, np.nan), name=decision.name)
        # Ranks, so that one wild value does not make a segment stand out.
        return _amounts(found, values, _contrast(found, values.rank()), dated=role == "date")
    return None if role == "date" and numbers is None else _categories(found, column)


def _amounts(found: Findings, column: pd.Series, contrast: Matrix, dated: bool = False) -> Amounts:
    name, values, quarters = str(column.name), column.to_numpy(), [0.25, 0.5, 0.75]
    fitted = pd.Series(values[found.fitted])
    by_segment = fitted.groupby(found.labels[found.fitted]).quantile(quarters).unstack()
    quartiles = np.vstack([by_segment.reindex(range(found.k)), fitted.quantile(quarters)])
    totals = _sums(found, np.nan_to_num(values) * found.fitted)
    unit = unit_of(found.reading.cells[name])
    adds_up = not dated and totals[-1] > 0 and _adds_up(name, unit, fitted.dropna().to_numpy())
    shares = totals / totals[-1] if adds_up else None
    return Amounts(
        name, quartiles, shares, contrast, partial(writer, unit=unit, comma="" if dated else ",")
    )


def _adds_up(heading: str, unit: str, values: Matrix) -> bool:
    """Whether a total means something. That takes a sign of a quantity, and none of a rate."""
    said = words(heading)
    if "%" in heading + unit or RATE.search(said) or values.min() < 0:
        return False
    return bool(unit or QUANTITY.search(said)) or (values.max() > 1 and has_long_tail(values))


def _date(days: float) -> str:
    return "–" if np.isnan(days) else str(np.datetime64(int(np.floor(days)), "D"))


def _categories(found: Findings, column: pd.Series) -> Categories | None:
    text = column.convert_dtypes().astype("str").where(column.notna())
    counts = text.value_counts()
    if len(counts) > max(MOST_LEVELS, counts.sum() / ROWS_A_LEVEL):
        return None
    levels = list(counts.index[:MOST_LEVELS])
    if len(counts) == 2:
        levels = ["1" if set(levels) == {"0", "1"} else levels[-1]]
    elif as_numbers(column) is not None and column.dtype.kind != "O":
        levels.sort(key=float)
    flags = [(text == level).astype(float).where(text.notna()) for level in levels]
    return Categories(
        str(column.name),
        levels,
        np.column_stack([_sums(found, flag.fillna(0).to_numpy()) for flag in flags]),
        _sums(found, text.notna().to_numpy()),
        np.column_stack([_contrast(found, flag) for flag in flags]),
    )


def _sums(found: Findings, values: Matrix) -> Matrix:
    """Over each segment, then over all of them."""
    sums = np.bincount(found.labels + 1, values, found.k + 1)[1:]
    return np.append(sums, sums.sum())


def _contrast(found: Findings, values: pd.Series) -> Matrix:
    """Each segment's mean less the mean of all, in standard deviations; 0 if it could be chance."""
    known = values.notna().to_numpy() & (found.labels >= 0)
    deviations = np.where(known, values - values[known].mean(), 0) / (values[known].std() or 1)
    sums, counts = _sums(found, deviations)[:-1], _sums(found, known)[:-1]
    error = np.sqrt(counts * (1 - counts / max(known.sum(), 1)))
    # A rare flag is far from normal: a few rows that have it prove nothing about a segment.
    carried = _sums(found, deviations * np.sign(np.append(sums, 0))[found.labels] > 0)[:-1]
    clear = (np.abs(sums) > BEYOND_CHANCE * error) & (error > 0) & (carried >= 2 * ROWS_A_LEVEL)
    return np.where(clear, sums / counts.clip(1), 0)
