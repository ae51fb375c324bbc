"""Print how often the verdict is right, beside the silhouette, the gap and a mixture's BIC."""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

import kmeanslib as km
from kmeanslib.diagnose.verdict import verdict
from tools.benchmark.measure import heading, line

from . import real, simulated
from .peers import peers

OURS = "`choose_k` and `audit`"
SMALL = 150  # rows
HALVES = ("earlier", "tuning", "held out", "turned away")


def on_real(title: str, tables: Iterable[real.Table], seeds: int, verbose: bool) -> None:
    """Each rule's record on these tables, and how far the seed moves ours."""
    scores, separate, steady, owned_up = [], 0, [], []
    for table in tables:
        found = [verdict(table.X, seed=seed, scale="standard") for seed in range(seeds)]
        for rule, labels in {OURS: found[0].labels, **peers(table.X)}.items():
            k, small = len(set(labels)), len(table.X) <= SMALL
            if table.truth is None:
                alarm = found[0].verdict != "none" if rule == OURS else k > 1
                scores.append({"rule": rule, "small": small, "alarm": alarm})
            else:
                right, rand = k == len(set(table.truth)), km.adjusted_rand(labels, table.truth)
                score = {"split": k > 1, "right": right, "rand": rand}
                scores.append({"rule": rule, "small": small, **score})
        separate += table.truth is None and any(one.verdict == "groups" for one in found)
        steady.append(Counter(one.k for one in found).most_common(1)[0][1] >= 0.9 * seeds)
        if not steady[-1]:
            owned_up += ["the seed can decide" in repr(one) for one in found]
        if verbose:
            print(table.name, table.X.shape, *(f"{one.k}{one.verdict[0]}" for one in found))
    record = pd.DataFrame(scores, columns=["rule", "small", "split", "right", "rand", "alarm"])
    show(title, record)
    if record["small"].nunique() > 1:
        show(f"{title}: those of {SMALL} rows or fewer", record[record["small"]])
    print(f'\nGroupless tables ever called "groups": {separate}.')
    if seeds > 1:
        print(f"The same k on 9 seeds in 10: {sum(steady)} of {len(steady)} tables.")
        print(f"On the rest, {sum(owned_up)} of {len(owned_up)} verdicts said that it is close.")


def show(title: str, record: pd.DataFrame) -> None:
    """One line for each rule."""
    labelled, groupless = record[record["rule"] == OURS][["split", "alarm"]].count()
    columns = f"Split, of {labelled}", "Right k", "Mean adjusted Rand"
    heading(title, "Rule", *columns, f"False alarms, of {groupless}")
    for rule, its in record.groupby("rule", sort=False):
        split, right, alarms = (int(its[count].sum()) for count in ("split", "right", "alarm"))
        line(rule, split, right, f"{its['rand'].mean():.2f}", alarms)


def on_simulated(sets: int) -> None:
    """The verdicts on each kind of simulated table."""
    kinds = "none", "partial", "overlapping", "groups"
    heading(f"Simulated, {sets} sets of each", "Data", "Right k", *kinds)
    for name, (k, make) in (simulated.ONE_POPULATION | simulated.GROUPS).items():
        found = [verdict(make(seed)) for seed in range(100, 100 + sets)]
        counts = Counter(one.verdict for one in found)
        line(name, sum(one.k == k for one in found), *(counts[kind] for kind in kinds))


def main() -> None:
    """Print the tables that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="real tables, with a manifest.csv")
    parser.add_argument("--rows", type=int, help="take only this many rows of each")
    parser.add_argument("--listed", nargs="+", choices=HALVES, default=[], help="of tables.csv")
    parser.add_argument("--seeds", type=int, default=1, help="for each real table")
    parser.add_argument("--simulated", type=int, default=0, help="sets of each kind")
    parser.add_argument("--verbose", action="store_true", help="show each table's verdicts")
    args = parser.parse_args()
    if not (args.folder or args.listed or args.simulated):
        parser.error("give a folder, --listed or --simulated")
    if args.folder:
        on_real(args.folder.name, real.in_folder(args.folder, args.rows), args.seeds, args.verbose)
    for half in args.listed:
        on_real(f"Listed tables, {half}", real.listed(half), args.seeds, args.verbose)
    if args.simulated:
        on_simulated(args.simulated)


if __name__ == "__main__":
    main()
