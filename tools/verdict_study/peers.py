"""The standard rules for choosing k, each from 1 to 8 on standardised rows."""

import numpy as np
from sklearn.mixture import GaussianMixture

import kmeanslib as km
from kmeanslib.diagnose.gap import gap

FLOORS = (0.25, 0.5)  # the usual silhouettes for weak structure, and for reasonable structure


def peers(X: np.ndarray) -> dict[str, np.ndarray]:
    """The labels that each rule gives."""
    X = km.fit_scaling(X).apply(X)
    some = X[np.random.default_rng(0).permutation(len(X))[:2000]]
    fits = km.sweep_k(some, range(1, 9))
    scores = {k: km.silhouette(some, fits[k].labels).mean() for k in fits.ks[1:]}
    best = max(scores, key=scores.__getitem__)
    gaps, errors = gap(some, fits.ks, fits.inertias)
    by_gap = next((k for k in fits.ks[:-1] if gaps[k - 1] >= gaps[k] - errors[k]), fits.ks[-1])
    mixtures = [GaussianMixture(k, random_state=0).fit(some) for k in fits.ks]
    mixture = min(mixtures, key=lambda fitted: fitted.bic(some))
    floored = {f"Best silhouette, if over {at}": best if scores[best] > at else 1 for at in FLOORS}
    ks = {"Best silhouette": best, **floored, "Gap statistic": by_gap}
    labels = {rule: fits[k].assign(X) for rule, k in ks.items()}
    return labels | {"Gaussian mixture by BIC": mixture.predict(X)}
