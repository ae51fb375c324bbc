"""What the reader hands on: the table, its cells as written, and what was done to get it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import numpy as np
import pandas as pd

from .totals import find_summaries

NAMED = 5  # rows in an alert


class ReadOptions(TypedDict, total=False):
    """The options of `read_table`, which every function that takes a file passes on."""

    sheet: str | None
    header: int | None
    decimal: str | None
    text: Collection[str] | Callable[[str], bool]
    encoding: str


@dataclass(frozen=True, eq=False)
class Reading:
    """A table and its origin.

    Attributes
    ----------
    table, cells
        The values, and the same rows as the user wrote them: "1.10" and "7%", not 1.1 and 0.07.
    notes
        Everything that was skipped, renamed or assumed.
    alerts
        In brief, the rows that were skipped and those that may not be data. A result says these
        in its first lines.
    path
        The file, which no save may replace.
    lines
        Each row's line in the file, or row in the sheet. None for a DataFrame.
    """

    table: pd.DataFrame
    cells: pd.DataFrame
    notes: tuple[str, ...] = ()
    alerts: tuple[str, ...] = ()
    path: Path | None = None
    lines: tuple[int, ...] | None = None

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Reading":
        """A DataFrame as it stands, with what `read_table` said of it if it came from there."""
        notes, alerts = (tuple(table.attrs.get(key, ())) for key in ("notes", "alerts"))
        path = table.attrs.get("path")
        alerts += () if "alerts" in table.attrs else _summary_rows(table)
        return cls(table, table, notes, alerts, Path(path) if isinstance(path, str) else None)


def in_brief(fate: str, rows: list[str], count: int) -> str:
    """An alert, which names the first few of `count` rows."""
    more = f" and {count - NAMED:,} more" * (count > NAMED)
    return f"{fate[0].upper()}{fate[1:]}: {', '.join(rows[:NAMED])}{more}."


def _summary_rows(table: pd.DataFrame) -> tuple[str, ...]:
    """A DataFrame's rows are the user's choice, so those that sum up others are only named."""
    amounts = table.select_dtypes(["integer", "floating"], exclude="timedelta")
    if amounts.empty:
        return ()
    words = table.select_dtypes(["str", "object"]).iloc[:, :1]
    names = words.iloc[:, 0] if words.size and table.index.dtype.kind == "i" else table.index
    labels = pd.Series(list(names), dtype=object).fillna("").astype("str").tolist()
    blank = np.flatnonzero(table.isna().all(axis=1)) + 1
    text = None if names.dtype.kind == "i" else labels
    found = find_summaries(amounts.to_numpy(float, na_value=np.nan), text, blank.tolist())
    rows = sorted(row for kind in found for row in kind)
    named = [f"row {row + 1} ({labels[row][:30] or 'no name'})" for row in rows]
    fate = "kept as data, though it may be a summary of other rows"
    return (in_brief(fate, named, len(rows)),) if rows else ()
