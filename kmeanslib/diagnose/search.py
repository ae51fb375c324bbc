"""The search behind a verdict: fit each k, set it against look-alikes, and pick one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Data
from ..core.fit import fit
from ..core.scaling import fit_scaling
from .leads import USUAL, Leads, ks_worth_trying, looseness, score_lookalikes
from .lookalikes import LOOKALIKE_ROWS, lookalikes
from .rows import as_evidence, without_copies
from .sweep import sweep_k
from .valleys import Valleys, may_part, valleys

NEAR = 0.75  # a k contends with this share of the best merit
FIRST_LOOKALIKES, MOST_LOOKALIKES = 12, 96
LOOKALIKE_BUDGET = 24_000  # rows, over all look-alikes; fewer if the search goes past k = 8
DEALS = 7  # of the rows into folds, when a valley is a near thing
WOBBLE = 0.02  # about the share of a lead that the seed moves, by the sample and the unrounding


class Search:
    """The `fits` of some rows at each k, their `leads`, and the `k` that they favour."""

    def __init__(
        self, X: Data, ks: Sequence[int] | None, seed: int, min_size: float, scale: str | None
    ) -> None:
        self.X, self.seed = X, seed
        self._votes: dict[int, list[Valleys]] = {}
        self._may_part: dict[int, bool] = {}
        rng = np.random.default_rng([seed, 3])
        self.scaled = fit_scaling(X, scale).apply(X)
        self.smooth = as_evidence(self.scaled, rng)
        tables = lookalikes(self.smooth, rng, without_copies(self.scaled))
        distinct = len(np.unique(self.scaled, axis=0))
        tried = [k for k in ks or ks_worth_trying(self.smooth, rng) if k <= distinct]
        self.fits = sweep_k(X, [1, *tried], seed=seed, scale=scale)

        tested = np.array([k for k in self.fits if 1 < k <= len(self.smooth) / 2], int)
        self.allowed = np.array([self.fits[k].sizes.min() >= min_size for k in tested], bool)
        ours = np.array([self._looseness(k) for k in tested])
        rows = min(len(self.smooth), LOOKALIKE_ROWS)
        work = rows * max(1, max(self.fits) // USUAL)
        most = np.clip(LOOKALIKE_BUDGET // work, FIRST_LOOKALIKES, MOST_LOOKALIKES)
        self.leads = Leads(tested, ours, np.zeros((0 if len(tested) else 2, len(tested))), rows)
        # Draw more look-alikes only while more could change the answer.
        while len(tested) and len(theirs := self.leads.theirs) < most:
            count = min(max(len(theirs), FIRST_LOOKALIKES), most - len(theirs))
            more = score_lookalikes(tables, count, tested, rng)
            self.leads = replace(self.leads, theirs=np.concatenate([theirs, more]))
            if len(self._within_reach(3, 0)) == 1:
                break
        self.k = self.choose(self.leads, self.allowed)

    def _looseness(self, k: int) -> float:
        X = self.smooth
        settled = fit(X, k, start=self.fits[k].scaled_centroids)
        return looseness(X, settled.centroids[settled.labels]) - looseness(X, X.mean(axis=0))

    def contenders(self, leads: Leads, allowed: NDArray[np.bool_]) -> list[int]:
        """The ks whose merit is near the best, best first; none, if no lead clears its bar."""
        merit = leads.merit * allowed * (allowed & (leads.lead > leads.bar)).any()
        order = np.argsort(-merit, kind="stable")
        return leads.ks[order[merit[order] > NEAR * merit.max(initial=0)]].tolist()

    def choose(self, leads: Leads, allowed: NDArray[np.bool_], flip: int = 0) -> int:
        """The k with the most merit, or 1; but a larger k with valleys comes first.

        So does a smaller contender with valleys, if the best k cuts where there is no dip at all.
        To see what hangs on the valleys at one k, `flip` takes them to have gone the other way.
        """
        best, *others = self.contenders(leads, allowed) or [1]
        least = best if best == 1 or self._dips(best) else min([best, *others])
        ks = leads.ks[allowed & (leads.ks >= least)][::-1].tolist()
        return next((k for k in ks if self.separate(k) != (k == flip)), best)

    def _dips(self, k: int) -> bool:
        if k not in self._may_part:
            self._may_part[k] = may_part(self.smooth, self.fits[k].scaled_centroids)
        return self._may_part[k]

    def votes(self, k: int) -> list[Valleys]:
        """The valley test on two deals of the rows into folds, or seven if it is a near thing."""
        if k not in self._votes:
            deals = (valleys(self.X, self.fits[k], DEALS * self.seed + j) for j in range(DEALS))
            votes = [next(deals), next(deals)]
            if len({deal.separated_with(luck) for deal in votes for luck in (-1, 1)}) > 1:
                votes += deals
            most = 2 * sum(deal.separated for deal in votes) > len(votes)
            self._votes[k] = sorted(votes, key=lambda deal: deal.separated != most)
        return self._votes[k]  # those with the majority come first

    def separate(self, k: int) -> bool:
        """Whether most deals show a valley between every two clusters."""
        return k > 1 and self._dips(k) and self.votes(k)[0].separated

    def doubtful(self) -> list[int]:
        """The ks, of those looked at for valleys, at which two deals or more were outvoted."""
        looked_at = {k: self.votes(k) for k, may in self._may_part.items() if may}
        return [k for k, votes in looked_at.items() if votes[-2].separated != votes[0].separated]

    def rivals(self) -> list[int]:
        """The other values of k that another seed could well give."""
        found = self._within_reach(2, WOBBLE)
        found |= {self.choose(self.leads, self.allowed, flip=k) for k in self.doubtful()}
        return sorted(found - {self.k})

    def _within_reach(self, errors: float, wobble: float) -> set[int]:
        """The answers, if every gap or any one were out by so many standard errors."""
        ks, gaps = self.leads.ks, self.leads.gaps
        error = errors * gaps.std(axis=0) / np.sqrt(len(gaps)) + wobble * np.abs(gaps.mean(axis=0))
        # All move together by twice as much, since the bars are estimates too.
        nudges = [sign * nudge for nudge in (2, *np.eye(len(ks))) for sign in (-1, 1)]
        moved = (replace(self.leads, ours=self.leads.ours + nudge * error) for nudge in nudges)
        return {self.choose(leads, self.allowed) for leads in moved}
