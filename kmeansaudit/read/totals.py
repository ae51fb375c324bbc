"""Tell totals and other summaries from data by their arithmetic; a sign only lowers the proof.

Proof is counted in digits that agree: three digits agree by chance once in a thousand tries.
"""

import re
from collections.abc import Collection

import numpy as np

from kmeanslib.base.arrays import Matrix

TOTAL = re.compile(
    r"\b((sub|grand)?tota(l|ls|le|les|al|ux|lt)|sum|summ[ae]|suma|soma|overall|razem|celkem|toplam"
    r"|(ins)?gesamt|(zwischen|gesamt)(summe|ergebnis)|yhteensä|итого|всего)\b|合計|合计|总计|小計|小计|합계",
    re.IGNORECASE,
)
STATISTIC = re.compile(
    r"(average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|m[eé]dian[ae]?|m[aá]x(imum|imo)?"
    r"|m[ií]n(imum|imo)?|(std?|standard)\W*dev(iation)?(\.[sp])?|std|variance|count)[.:]?",
    re.IGNORECASE,
)

WITH_A_SIGN = 1.5  # digits, for a row called Total, left unnamed, or set apart by a blank row
AT_THE_END = 3.0  # for the last rows, where summaries usually are
ANYWHERE = 5.0
IN_DOUBT = 2.0  # for an alert about last rows that all could be statistics
A_COPY = 1.0  # the most from a row that repeats one of the data, as a second row of zeros does
FEWEST_PARTS = 3  # a named row that is the sum of two others may be a coincidence
LONGEST_FOOT = 12  # rows of statistics under a table
OUTDATED = 0.8  # a total that was not brought up to date is still this share of the true one
PLACES = 7  # the most decimals to which a figure is taken to be rounded
FLOAT_ERROR = 1e-9
HUGE = 1e150  # the square of more would overflow


def find_summaries(
    amounts: Matrix, labels: list[str] | None, after_blank: Collection[int] = ()
) -> tuple[list[int], list[int], list[int]]:
    """The totals, the rows of statistics at the foot, and the rows that only look like either.

    `amounts` has NaN for empty cells. `labels` is each row's text, or None if no column is text.
    `after_blank` holds the rows that follow a blank one.
    """
    amounts = np.where(np.abs(amounts) < HUGE, amounts, np.nan)
    one_column = labels is None and amounts.shape[1] == 1
    labels = labels or [""] * len(amounts)
    if 2 * labels.count("") > len(labels):  # a missing label is a sign only where it is unusual
        labels = [label or "?" for label in labels]
    words = {label for label in set(labels) if TOTAL.search(label)}
    named = np.array([label in words for label in labels])
    totals = _totals_below(amounts, labels, named)
    if named[0]:  # a pivot table may put each total above its group
        backwards = _totals_below(amounts[::-1], labels[::-1], named[::-1])
        totals = max(totals, sorted(len(labels) - 1 - row for row in backwards), key=len)

    rest = np.delete(np.arange(len(labels)), totals)
    last = rest[2:][-LONGEST_FOOT:].tolist()
    called = [r for r in last if STATISTIC.fullmatch(labels[r]) and labels.count(labels[r]) == 1]
    if called != last[-2:] and all(labels[row].lower() in ("min", "max") for row in called):
        called = []  # people have these names too
    foot = [row for row in last if row > rest[len(rest) // 2] or row >= min(called, default=np.inf)]
    # A blank row is a sign only if it is the first: others may divide the table into sections.
    # In a table of one column it may be an empty cell.
    first = min(after_blank, default=-1)
    apart = [row for row in foot if row >= first >= foot[0] and not one_column]
    signed = {*apart[:1], *called, *(row + 1 for row in totals)}
    statistics, unproven = _statistics_at_foot(amounts, rest, foot, signed, called, first)
    doubtful = {*np.flatnonzero(named).tolist(), *apart, *called, *unproven}
    return totals, statistics, sorted(doubtful - {*totals, *statistics})


def _step(values: Matrix) -> float:
    """The grid that the values lie on: 0.01 for money, 50 for 100, 150, 300."""
    for places in range(PLACES):
        scaled = values * 10.0**places
        if np.abs(scaled).max() < 2**53 and np.abs(scaled - scaled.round()).max() < 1e-4:
            return max(int(np.gcd.reduce(scaled.round().astype(np.int64))), 1) / 10.0**places
    return 10.0**-PLACES


def _rounding(value: float) -> float:
    """The most by which a figure was rounded: 0.005 for 29.17."""
    return 10.0 ** -next((p for p in range(PLACES) if round(value, p) == value), PLACES) / 2


def _totals_below(amounts: Matrix, labels: list[str], named: np.ndarray) -> list[int]:
    """The rows that are the sum of their group, their section or the whole table."""
    present, values = ~np.isnan(amounts), np.nan_to_num(amounts)
    steps = np.array([_step(column) for column in values.T])
    size, last = np.abs(values), len(values) - 1

    def sums_up(row: int, tally: Matrix) -> bool:
        (total, count, parts), label = tally, labels[row]
        usable = present[row] & (parts >= (1 if named[row] else FEWEST_PARTS if label else 2))
        gap = np.abs(values[row] - total)
        rounding = np.minimum(steps, 1) * np.sqrt(count + 1) / 2  # each part may have been rounded
        match = usable & (values[row] != 0) & (gap <= rounding + FLOAT_ERROR * np.abs(total))
        if not match.any():
            return False
        digits = np.log10((size[row] / np.maximum(steps, 4 * gap)).clip(1)[match]).sum()
        most = 2 * match.sum() >= usable.sum()
        if named[row]:
            exact = 2 * (match & (gap < steps / 2)).sum() > usable.sum()
            bare = TOTAL.fullmatch(label.rstrip(":").split()[-1])  # not "total loss"
            return bool(digits >= (WITH_A_SIGN if most else AT_THE_END) or (exact and bare))
        if row == last or not label:
            return bool(digits >= (ANYWHERE if not most else AT_THE_END if label else WITH_A_SIGN))
        return bool(most and match.sum() > 1 and digits >= ANYWHERE)

    # Beyond rows with a sign and the last, a total is mostly as large as the two rows above it.
    large = (size > 0) & (size + steps >= np.roll(size, 1, axis=0) + np.roll(size, 2, axis=0))
    suspect = (large.sum(axis=1) > 1) & (2 * large.sum(axis=1) >= present.sum(axis=1))
    suspect |= named | [not label for label in labels]
    suspect[last] = True

    tallies = np.stack([values, present, values != 0], axis=1)
    above = tallies.cumsum(axis=0) - tallies
    totals: list[int] = []
    removed = np.zeros_like(tallies[0])
    starts = [removed.copy()] * 3  # the tallies where this group, its section and the table began
    if named[0]:  # a grand total on top belongs to no group
        starts[0] = tallies[0]
    for row in np.flatnonzero(suspect).tolist():
        tally = above[row] - removed
        for level, start in enumerate(starts if totals or named[0] else starts[:1]):
            if sums_up(row, tally - start):
                totals.append(row)
                removed += tallies[row]
                starts[: min(level, 1) + 1] = [tally] * (min(level, 1) + 1)
                break
    return [0] * sums_up(0, tallies[1:].sum(axis=0) - removed) + totals


def _statistics_at_foot(
    amounts: Matrix,
    rows: np.ndarray,
    foot: list[int],
    signed: set[int],
    called: list[int],
    after_blank: int,
) -> tuple[list[int], list[int]]:
    """The rows of the `foot` that hold a statistic of the data, wherever the data best ends.

    The second list has the longest run of last rows that may well be statistics, unless a sign
    shows where the proven ones begin. Two rows `called` by a statistic's name are proof enough.
    """
    best, found, unproven = 0.0, [], []
    slack = {row: np.array(list(map(_rounding, amounts[row].tolist()))) for row in foot}
    for end in reversed(foot):
        data, run = amounts[rows[rows < end]], foot[foot.index(end) :]
        statistics = _statistics(data)
        proofs = {row: _proof(amounts[row], slack[row], data, statistics) for row in run}
        digits = {row: proof for row, proof in proofs.items() if proof is not None}
        unnamed = {amounts[row].tobytes(): digits[row] for row in digits if row not in called}
        total = sum(max(digits[row], 0) + WITH_A_SIGN / 2 for row in digits.keys() & called)
        total += sum(unnamed.values())  # the same figures count once
        whole = len(digits) == len(run)
        if end in signed:
            proven = total >= WITH_A_SIGN and (total > best or (whole and end in called))
        else:  # a last row of data may equal a statistic, so a repeated row begins no run
            repeated = (amounts[run[1:]] == amounts[end]).all(axis=1).any()
            proven = whole and not repeated and total >= max(AT_THE_END, best + A_COPY)
        if proven:
            best, found = total, list(digits)
        elif whole and total >= IN_DOUBT and (len(run) > 1 or end == after_blank):
            unproven = run
    return found, [] if signed.intersection(found[:1]) else unproven


def _statistics(data: Matrix) -> Matrix:
    """What a spreadsheet's user puts under each column, a row for each statistic."""
    ranked, count = np.sort(data, axis=0), (~np.isnan(data)).sum(axis=0).clip(1)
    below, part = np.divmod(np.linspace(0, 1, 5)[:, None] * (count - 1), 1)
    low, high = (np.take_along_axis(ranked, r.astype(int), 0) for r in (below, below + (part > 0)))
    quartiles, total = low + part * (high - low), np.nansum(data, axis=0)
    variances = np.nansum((data - total / count) ** 2, axis=0) / [count, (count - 1).clip(1)]
    extent = quartiles[-1] - quartiles[0]
    return np.vstack([variances**0.5, variances, quartiles, extent, total, total / count, count])


def _proof(row: Matrix, slack: Matrix, data: Matrix, statistics: Matrix) -> float | None:
    """The digits by which the row is likelier one of the statistics than data, if it can be one.

    They are negative for figures that are common in the data.
    """
    filled, slack = ~np.isnan(row), slack + FLOAT_ERROR * np.abs(row)
    fitting = (np.abs(statistics - row) <= slack)[:, filled].all(axis=1)
    if not (filled.any() and fitting.any()):
        return None
    alike = np.abs(data - row) <= slack
    if copies := alike[:, filled].all(axis=1).sum():
        return min(A_COPY, float(np.log10(fitting.mean() * len(data) / copies)))
    # Data seldom has a figure with more decimals than any other, or one far outside the rest.
    steps = np.array([min(_step(column), 1) for column in np.nan_to_num(data).T])
    width = np.where(3 * slack < steps, slack / len(data), np.maximum(slack, steps / 2))
    spread = np.maximum(statistics[0], np.maximum(slack, width))
    outside = np.abs(row - row.clip(np.fmin.reduce(data), np.fmax.reduce(data))) / spread
    chance = width / spread / (1 + np.fmin(outside, len(data))) ** 2
    chance = np.maximum(chance, alike.mean(axis=0))[filled]
    return float(-np.log10(chance).sum() - np.log10(len(statistics)))


def dwarfs_the_rest(amounts: Matrix) -> bool:
    """Whether the last row is nearly the sum of the others or more, as an outdated total is."""
    last, rest = np.abs(amounts[-1]), np.abs(np.nansum(amounts[:-1], axis=0))
    most = 2 * (last > OUTDATED * rest).sum() > np.isfinite(last).sum()
    return len(amounts) > FEWEST_PARTS and bool(most)
