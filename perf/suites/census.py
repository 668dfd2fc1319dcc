"""The census of 16 x 16 soups on the plane."""

import csv
from collections import Counter
from dataclasses import replace
from pathlib import Path

import oracle
from bench import Bench, as_command
from targets import Ratio, Skip, Target
from timing import CPUS

SOUPS = 50000
SHARES = {"xs4_33": 0.3089, "xp2_7": 0.2869, "xs6_696": 0.1637, "xq4_153": 0.08791}  # Catagolue's.


def counts_in(path: Path) -> Counter[str]:
    with path.open(newline="") as table:
        return Counter({row["apgcode"]: int(row["count"]) for row in csv.DictReader(table)})


def census(bench: Bench) -> list[Target]:
    other = bench.scratch / "other.csv"
    first: Counter[str] = Counter()

    def check(out: Path) -> None:
        counts = counts_in(out)
        if other.exists():
            counts += counts_in(other)
            other.unlink()
        if not first:
            first.update(counts)
        oracle.expect(counts == first, "two censuses of the same soups differ")
        for code, share in SHARES.items():
            found = counts[code] / sum(counts.values())
            oracle.expect(abs(found / share - 1) < 0.02, f"{code} is {found:.4f} of all objects, not {share}")

    soups: list[object] = ["--random", 0.5, "--size", 16, "--count", SOUPS]
    one = bench.run([*soups, "-t", 1, "--census"], "census.csv", check)
    # The ratio is then soups a second for each G.
    ceiling = replace(bench.ceiling(bench.kernels()[0]), work=1 / SOUPS)
    lifespans = bench.run([*soups, "-t", 1, "--results", "/dev/null", "--census"], "census.csv", check)
    targets: list[Target] = [
        Ratio(f"Census of {SOUPS:,} soups of 16²", one, "a soup/s for each G", [ceiling], 19, 38),
        Ratio("  --results", replace(lifespans, slow=True), "without", [one]),
    ]
    if len(CPUS) < 2:
        return [*targets, Skip("  two threads", "there is one CPU")]
    two = replace(bench.run([*soups, "-t", 2, "--census"], "census.csv", check), cpus=2)
    script = '"${@:2}" "$0" --shard 1/2 & "${@:2}" "$1" --shard 2/2 && wait $!'
    shards = as_command(two, "bash", "-c", script, other, two.out, *one.command[:-1])
    return [*targets, Ratio("  two threads", two, "two processes", [shards], 0.9)]
