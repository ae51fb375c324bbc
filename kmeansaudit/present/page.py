"""Fill the templates: the page that is saved, and the shorter view in a notebook.

The charts are HTML, CSS and SVG, so the browser's own fonts draw headings in any script.
"""

import re
from collections import defaultdict

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from matplotlib.colors import to_rgb

from kmeanslib.base.arrays import Matrix
from kmeanslib.base.summary import as_html
from kmeanslib.display.plots import colour

from . import figure, highlights, numbers, profiles, wording
from .findings import Findings

# How every saved page has begun since release 0.1.0.
SIGNATURE = re.compile(r"(?s)\s*<!doctype html>.{0,400}<title>Segment audit")
RIGHT_TO_LEFT = re.compile("“([^“”]*[\u0590-\u08ff][^“”]*)”")
CANVAS = np.array([600, 380])
MARGIN = 0.04  # of the canvas


def _as_text(value: object) -> Markup:
    """Escape text, and keep a name that runs right to left from reordering the words around it."""
    if isinstance(value, Markup):
        return value
    return Markup(RIGHT_TO_LEFT.sub(r"“<bdi>\1</bdi>”", as_html(str(value))))


def _breakable(name: str) -> Markup:
    """Let a narrow screen break `ordersPerDay` and `orders_per_day` between their words."""
    return Markup("<wbr>").join(map(_as_text, re.split(r"(?<=_)|(?<=[a-z])(?=[A-Z])", name)))


def _tint(paint: str, opacity: float = 0.4) -> str:
    """A see-through colour, which suits a light page and a dark one."""
    return "rgba({:.0f},{:.0f},{:.0f},{})".format(*255 * np.array(to_rgb(paint)), opacity)


def _on_canvas(view: figure.View) -> Matrix:
    """Each point from 0 to 1, with y downwards. Blends of columns share one scale."""
    low, high = view.points.min(axis=0), view.points.max(axis=0)
    span = np.where(high > low, high - low, 1)
    if len(view.columns) > 2:
        span = CANVAS * (span / CANVAS).max()
    return 0.5 + (view.points - (low + high) / 2) / span * (1 - 2 * MARGIN) * [1, -1]


TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    finalize=_as_text,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(np=np, words=wording, colour=colour, on_canvas=_on_canvas, canvas=CANVAS)
TEMPLATES.globals.update(traits=highlights.traits, asides=highlights.asides, view=figure.view)
TEMPLATES.globals.update(tint=_tint)
TEMPLATES.filters.update(
    breakable=_breakable,
    counted=numbers.counted,
    percent=numbers.percent,
    percent_reached=numbers.percent_reached,
    css=lambda share: f"{share:.1%}",
    dots=lambda points: "".join(f"M{x:.0f} {y:.0f}h0" for x, y in points * CANVAS),
)


def render(found: Findings, template: str) -> str:
    """The report as HTML, in which all of the user's text is escaped."""
    rows, groups = found.rows, defaultdict(list)
    for decision in sorted(found.decisions, key=lambda decision: not decision.used):
        groups[decision.used, decision.offset is not None, decision.reason].append(decision.name)
    attention = {
        "Not placed": rows[rows["label"] < 0],
        "Extreme": rows[rows["extreme"]],
        "In a tiny segment": rows[rows["label"].isin(np.flatnonzero(wording.is_tiny(found)))],
        "Borderline": rows[rows["borderline"]].sort_values("stayed", kind="stable"),
    }
    clustered = profiles.clustered(found)
    described = profiles.described(found) if found.k > 1 else []
    return TEMPLATES.get_template(template).render(
        report=found,
        clustered=clustered,
        described=described,
        highlights=highlights.highlights(found, [*clustered, *described]),
        column_groups=groups,
        attention={title: listed for title, listed in attention.items() if len(listed)},
    )
