"""Fit the rows that can be fitted, and gather the evidence for and against the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from kmeanslib.base.arrays import Labels, Matrix
from kmeanslib.core.fit import fit
from kmeanslib.core.result import Result
from kmeanslib.diagnose.agreement import adjusted_rand
from kmeanslib.diagnose.close_calls import close_calls, in_words
from kmeanslib.diagnose.rows import EVIDENCE_ROWS
from kmeanslib.diagnose.stability import Stability, stability
from kmeanslib.diagnose.verdict import FEW_ROWS, Verdict, verdict

from ..choose.values import SMALLEST_SEGMENT, find_extremes, logged
from .shape import shape_signs

PLACED = 4  # a k nearly won if it contends, and is among this many best
ALIKE = 0.95  # the adjusted Rand index at which a restart counts as the same answer


@dataclass(frozen=True)
class Repeats:
    """A column in which `sites` values recur, and whether the rows of each `huddle` together."""

    column: str
    sites: int
    huddle: bool

    @property
    def thinned(self) -> bool:
        """Whether one row a site gives the evidence. Huddles alone can pass for groups."""
        return self.huddle and self.sites >= FEW_ROWS


@dataclass(frozen=True)
class Evidence:
    """What speaks for and against the segments.

    Attributes
    ----------
    verdict
        As in `choose_k`: "groups", "overlapping", "partial" or "none". A k that was given is
        "partial" if there are groups but not these, and "banding" if there is no evidence of any.
    suggested, given
        The k that the audit would choose, and whether k was given.
    close_calls
        A sentence for each thing that could change the answer, such as the seed or a log.
    agreeing, restarts, resamples
        How many restarts found much the same segments, out of how many; the bootstrap's size.
    signs, repeats
        Keys of `shape.SIGNS`, and any sites that fill several rows.
    """

    verdict: str
    suggested: int
    given: bool
    close_calls: tuple[str, ...]
    agreeing: int
    restarts: int
    resamples: int
    signs: tuple[str, ...]
    repeats: Repeats | None


@dataclass(frozen=True, eq=False)
class Hearing:
    """The verdict on some `amounts`, before any k is fitted to them.

    `fitted` numbers the rows that are not extreme, and `witnesses` those that gave the verdict.
    """

    amounts: Matrix
    offsets: tuple[float | None, ...]
    fitted: Labels
    witnesses: Labels
    repeats: Repeats | None
    found: Verdict


def hear(
    amounts: Matrix, offsets: tuple[float | None, ...], sites: pd.Series | None, seed: int
) -> Hearing:
    """Set extreme rows aside, and reach a verdict on the others."""
    fitted = witnesses = np.delete(np.arange(len(amounts)), find_extremes(amounts, offsets))
    X, repeats = logged(amounts, offsets), None
    if sites is not None and (repeats := _repeats(X, sites, fitted)) and repeats.thinned:
        shuffled = np.random.default_rng([seed, 4]).permutation(fitted)
        witnesses = np.sort(shuffled[~sites.iloc[shuffled].duplicated().to_numpy()])
    found = verdict(X[witnesses], seed=seed, min_size=SMALLEST_SEGMENT, scale="standard")
    fitted = np.setdiff1d(fitted, witnesses[found.set_aside])
    return Hearing(amounts, offsets, fitted, witnesses, repeats, found)


def examine(
    hearing: Hearing, k: int | None, seed: int, names: Sequence[str]
) -> tuple[Result, Stability | None, Evidence]:
    """The fit at k, or at the verdict's own k; its stability; and the evidence."""
    amounts, offsets, witnesses = hearing.amounts, hearing.offsets, hearing.witnesses
    X, found = logged(amounts, offsets), hearing.found
    X, heard = X[hearing.fitted], X[np.delete(witnesses, found.set_aside)]
    result = fit(X, k or found.k, scale="standard", seed=seed)
    kind, calls = judge(found, result.k), tuple[str, ...]()
    if result.k == found.k:
        logs = [name for name, offset in zip(names, offsets, strict=True) if offset]
        calls = (
            *close_calls(found.search, found.verdict, names, amounts[witnesses][found.rows]),
            *_log(found, amounts[witnesses], logs, seed),
        )
    resamples, restarts = (100, 10) if len(X) * result.k <= 4 * EVIDENCE_ROWS else (20, 4)
    stable = stability(X, result, resamples, restarts, seed) if result.k > 1 else None
    runs = result.sample_runs or result.runs
    labels = result.labels if result.sample is None else result.labels[result.sample]
    evidence = Evidence(
        verdict=kind,
        suggested=found.k,
        given=k is not None,
        close_calls=calls,
        agreeing=sum(adjusted_rand(run.labels, labels) >= ALIKE for run in runs),
        restarts=len(runs),
        resamples=resamples,
        signs=shape_signs(
            result.scaling.apply(heard), result.assign(heard), kind == "groups", seed
        ),
        repeats=hearing.repeats,
    )
    return result, stable, evidence


def judge(found: Verdict, k: int) -> str:
    """The verdict on k segments. A k that nearly won is judged as the winner is."""
    search = found.search
    if k == found.k:
        return found.verdict
    if found.k > 1 and k in search.contenders(search.leads, search.allowed)[:PLACED]:
        return "groups" if search.separate(k) else "overlapping"
    return "banding" if found.verdict == "none" else "partial"


def _log(found: Verdict, amounts: Matrix, logs: list[str], seed: int) -> Iterator[str]:
    """A close call, if the same rows without their logs give another answer."""
    if logs and found.verdict != "partial":
        ks = range(1, max(found.fits) + 1)
        other = verdict(amounts[found.rows], ks, seed, SMALLEST_SEGMENT, "standard").k
        if other != found.k:
            which = f"“{logs[0]}” is" if len(logs) == 1 else f"{len(logs)} skewed columns are"
            yield (
                f"It is a close call between {in_words(found.k)} and {in_words(other)}: the second "
                f"is what shows if {which} not compared by ratio."
            )


def _repeats(X: Matrix, sites: pd.Series, rows: np.ndarray) -> Repeats | None:
    """Rows huddle if some column varies far less within a site than across the table."""
    table, site = pd.DataFrame(X[rows]), sites.iloc[rows].to_numpy()
    count = pd.Series(site).nunique()
    if not 1 < count <= 0.9 * pd.notna(site).sum():
        return None
    huddle = (table.groupby(site).var().mean() < 0.1 * table.var()).any()
    return Repeats(str(sites.name or "the index"), count, bool(huddle))
