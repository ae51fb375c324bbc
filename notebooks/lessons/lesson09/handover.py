"""Handing over an analysis: the memo's rubric, a model memo, and a folder for the files."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import count
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import kmeanslib as km
from kmeansaudit.present.numbers import percent_reached

from .exercises import LATENESS
from .routes import BAND_NAMES, back_test, routes_in

RUBRIC = {
    "The answer": (
        "Opens with the finding and a recommendation, in words that a manager could repeat."
    ),
    "Data and choices": (
        "Names the rows, the columns and the scaling, and gives the reason for them. "
        "Accounts for every row corrected or left out, and for other choices that were tried."
    ),
    "Groups, bands or neither": (
        "Says which, on evidence that could have said none. Does not offer a silhouette, "
        "stability or a difference between segments as proof of groups."
    ),
    "The segments": (
        "Gives each one's name, size and profile in the original units, with its stability and "
        "the count of borderline rows. With no segments, describes the range of the rows."
    ),
    "Use and limits": (
        "Compares the segments with a simpler rule, or says that this is still to do. "
        "Claims no cause, and proposes a randomised pilot for any action."
    ),
    "Upkeep": "Says what was saved, how later rows will be placed, and what would prompt a refit.",
}


def rubric_table() -> str:
    """The rubric, in Markdown."""
    lines = [f"| **{criterion}** | {answer} |" for criterion, answer in RUBRIC.items()]
    return "\n".join(["| Criterion | A full-marks memo |", "|:--|:--|", *lines])


def model_memo() -> str:
    """A full-marks memo on June's routes, in Markdown, with its numbers computed afresh.

    >>> model_memo().splitlines()[0]
    '### Which New York routes should we review for lateness?'
    """
    report = km.audit(routes_in(6), LATENESS, k=3).rename(BAND_NAMES)
    everyone, band, sort = back_test(range(1, 6)).mean()
    bands = "\n".join(
        f"| {name} | {size} | {delay:.0f} minutes | {late:.0f}% | {percent_reached(stability)} |"
        for (name, delay, late), size, stability in zip(
            report.profile.itertuples(), report.sizes, report.stability, strict=True
        )
    )
    return f"""\
### Which New York routes should we review for lateness?

**Answer.** We found no distinct kinds of route: lateness runs smoothly from low to high. We drew
three bands for the monthly report. To choose routes for review, sorting by arrival delay does as
well and is simpler, so we recommend that.

**Data and choices.** We used all {report.fitted.sum()} routes with at least 15 flights
in June 2013, and corrected nothing. We compared their mean departure delay and
their share of late arrivals, standardised to count equally. Size, distance and cancellations were
left out because the review concerns lateness, and July's delay because it is not known in June.
Our one other try, on all the amounts, found no groups either. It used July's
delay, so we set it aside.

**Evidence.** The routes bunch no more than chance would make one population bunch, judged
against simulated tables with the same skew and correlation. Small groups could have been missed.
The number of bands was our choice.

| Band | Routes | Median departure delay | Median late arrivals | Stability |
|:--|--:|--:|--:|--:|
{bands}

Stability is a band's overlap with itself when the routes are resampled, and does not make it a
natural group. Routes on either side of a border are alike, and
{report.rows["borderline"].sum()} could go either way.

**Use and limits.** From January to May, the most delayed band arrived {band:.1f} minutes late on
average in the following month, against {everyone:.1f} for all routes and {sort:.1f} for as many
routes from the top of the sort. The bands do not say why a route is late, or whether a review would
help. Routes picked in a bad month tend to move back towards the average unaided, so review a random
half of the list, and compare the halves a month later.

**Upkeep.** The report, the routes' bands and the record are saved with this memo. Each month we
will place routes with June's record, and check those out of range. We will consider a refit if a
band's share halves or doubles, as it may when the season changes.
"""


@contextmanager
def new_folder(parent: str | PathLike[str] | None, example: bool) -> Iterator[Path]:
    """An empty folder inside `parent`, or a temporary one. Says afterwards what was saved there.

    >>> with new_folder(None, example=True) as folder:
    ...     (folder / "memo.md").touch()
    Files for the example: memo.md.
    They were not kept. To keep them, set my_folder.
    """
    with TemporaryDirectory() as scratch:
        stem = f"{'example' if example else 'audit'}_{date.today()}"
        folders = (Path(parent or scratch).expanduser() / f"{stem}_{run}" for run in count(1))
        folder = next(each for each in folders if not each.exists())
        folder.mkdir(parents=True)
        try:
            yield folder
        finally:
            files = ", ".join(sorted(file.name for file in folder.iterdir())) or "none"
            print(f"Files for {'the example' if example else 'your table'}: {files}.")
            lost = "They were not kept. To keep them, set my_folder."
            print(f"They are in {folder.resolve()}" if parent else lost)
