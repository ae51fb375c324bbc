"""The figure of a choice of k: the evidence, and the usual scores beside it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from kmeanslib.diagnose.choice import Choice
from kmeanslib.diagnose.leads import USUAL
from kmeanslib.display.picture import Picture
from kmeanslib.display.style import COLOURS, GREY, INK, figure, show


def choice(found: Choice) -> Picture:
    """Draw what `choose_k` returned, with its k marked in every panel.

    >>> import kmeanslib as km
    >>> choice(km.choose_k([[value] for value in range(60)], ks=[1, 2])).alt[:24]
    'No evidence of clusters.'
    """
    fig, axes = figure(2, 3, size=(8, 3.7), sharex=True, width_ratios=[1.7, 1, 1])
    axes[1, 0].remove()
    axes[0, 0].set_subplotspec(axes[0, 0].get_gridspec()[:, 0])
    _draw_leads(axes[0, 0], found)
    panels = {
        "inertia": found.inertia,
        "mean silhouette": found.silhouette,
        "gap statistic (box)": found.gap,
        "lowest stability": found.stability,
    }
    for ax, (name, values) in zip(axes[:, 1:].flat, panels.items(), strict=True):
        errors = found.gap_error if values is found.gap else None
        ax.errorbar(found.ks, values, errors, color=INK, linewidth=1, marker="o", markersize=3)
        ax.set_title(name.capitalize(), fontsize="medium")
    ticks = USUAL if max(found.fits) <= USUAL else 5  # every k, while each is one digit
    for ax in fig.axes:
        ax.axvline(found.k, color=COLOURS[1], linewidth=9, alpha=0.35, zorder=0)
        ax.locator_params(axis="x", integer=True, nbins=ticks, min_n_ticks=1)
    for ax in axes[1, 1:]:
        ax.set_xlabel("k")
    axes[0, 1].set_ylim(bottom=0)
    axes[0, 2].set_ylim(0, 1)
    axes[1, 2].set_ylim(0, 1.08)

    kind = "separate" if found.verdict == "groups" else "overlapping"
    title = f"Evidence of {found.k} {kind} groups" if found.k > 1 else "No evidence of clusters"
    if found.verdict == "partial":
        title = "Signs of long, curved or unequal groups, which no k matches"
    elif found.k < found.search.k:
        title += f": k = {found.search.k} only slices one even shape"
    title += ", and no larger k was tried" * (found.k == max(found.fits) > 1)
    fig.suptitle(title)
    leads, words = found.leads, [f"{title}."]
    if len(leads.ks):
        j = leads.lead.argmax()
        words.append(
            f"The lead over look-alikes is highest at k = {leads.ks[j]} ({leads.lead[j]:.2f}), "
            f"where its bar is {leads.bar[j]:.2f}."
        )
    words.append(f"Beside it, against k: {'; '.join(panels)}.")
    for name, scores in (("Silhouette", found.silhouette), ("The gap", found.gap)):
        if not np.isnan(scores).all():
            best = np.nanargmax(scores)
            words.append(f"{name} is highest at k = {found.ks[best]} ({scores[best]:.2f}).")
    return show(fig, " ".join(words))


def _draw_leads(ax: Axes, found: Choice) -> None:
    """The panel that decides. A k that `min_size` rules out is hollow."""
    leads, barred = found.leads, ~found.search.allowed
    ax.axhline(0, color=GREY, linewidth=0.6)
    ax.plot(leads.ks, leads.lead, marker="o", markersize=5, label="Lead")
    ax.plot(leads.ks, leads.bar, "_--", color=INK, linewidth=1, label="Bar")
    if barred.any():
        hollow: dict[str, Any] = {"color": COLOURS[0], "markerfacecolor": "white", "markersize": 5}
        ax.plot(leads.ks[barred], leads.lead[barred], "o", label="Tiny cluster", **hollow)
    ax.set_title("Lead over look-alikes", fontsize="medium")
    ax.set(xlabel="k", ylabel="Gap for each doubling of k")
    ax.tick_params(labelbottom=True)
    ax.legend(edgecolor="none", handlelength=1.5)
