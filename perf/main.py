"""make perf and make perf-long. docs/performance.md describes the variables that it reads."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import baseline
import chart
import table
from bench import Bench
from oracle import WrongResult
from suites import (
    batches,
    census,
    cliffs,
    dense,
    files,
    formats,
    frames,
    functions,
    hashlife,
    large,
    parallel,
    shapes,
    sparse,
    worlds,
)
from targets import PASSING_LEAD, Limit, Skip, Target, Verdict, measure, runs_of

Suite = Callable[[Bench], list[Target]]

SUITES: dict[str, list[Suite]] = {
    "perf": [
        dense.main_run,
        shapes.shapes,
        functions.functions,
        batches.batches,
        census.census,
        parallel.threads,
        files.files,
        formats.formats,
        frames.frames,
        sparse.sparse,
        hashlife.hashlife,
        hashlife.engine_choice,
        worlds.other_rules,
        worlds.grids,
        cliffs.cliffs,
    ],
    "perf-long": [
        dense.kernels,
        dense.rules,
        parallel.ranks,
        files.wide_files,
        formats.format_sizes,
        sparse.long_patterns,
        large.cold_file,
        large.beyond_memory,
        large.through_pipes,
    ],
}


def chosen_suites(goal: str) -> list[Suite]:
    named = {suite.__name__: suite for suites in SUITES.values() for suite in suites}
    wanted = os.environ.get("ONLY", "").replace(",", " ").split()
    if not set(wanted) <= set(named):
        sys.exit(f"make {goal}: ONLY takes some of {', '.join(named)}")
    return [named[name] for name in wanted] or SUITES[goal]


def number(goal: str, name: str) -> float | None:
    text = os.environ.get(name)
    if text and not text.replace(".", "", 1).isdecimal():
        sys.exit(f"make {goal}: {name} takes a number")
    return float(text) if text else None


def measurable(target: Target) -> Target:
    if isinstance(target, Limit) and target.needs_peak and not shutil.which("time"):
        return Skip(target.label, "GNU time is not installed")
    return target


def run_suites(goal: str, build: Path, revision: str | None) -> list[Target]:
    suites, peer_floor = chosen_suites(goal), number(goal, "PEER_FLOOR")
    rounds = int(number(goal, "ROUNDS") or PASSING_LEAD)
    base = baseline.built(revision, build, build / "perf-builds/base") if revision else None
    if revision and not base:
        sys.exit(f"make {goal}: git does not know the revision that BASE names")

    @cache
    def release() -> Path | None:
        # With BASE, no yardstick is run.
        return base or baseline.built(baseline.RELEASE, build, build / "perf-builds/release")

    print(f"{table.machine()}. Keep the machine idle.\n\n{table.HEADING}", flush=True)
    results: list[Target] = []
    checksums: dict[object, int] = {}
    for suite in suites:
        with tempfile.TemporaryDirectory(prefix="perf-", dir=os.environ.get("SCRATCH") or build) as folder:
            scratch = Path(folder).resolve()
            targets = suite(Bench(build, scratch, release, os.environ.get("PEER", ""), peer_floor, checksums))
            targets = baseline.against_base(targets, base) if base else list(map(measurable, targets))
            # Against BASE no run is shared, so each pair is timed back to back.
            for group in [[target] for target in targets] if base else [targets]:
                measure(group, scratch, rounds)
                print(*map(table.line, group), sep="\n", flush=True)
            results += targets
    return results


def main(goal: str) -> bool:
    start, revision = time.monotonic(), os.environ.get("BASE") or None
    results = run_suites(goal, Path.cwd(), revision)
    records = {"machine": table.machine(), "base": revision, "targets": list(map(table.record, results))}
    Path(f"{goal}.json").write_text(json.dumps(records, indent=1, ensure_ascii=False) + "\n")
    Path(f"{goal}.svg").write_text(chart.draw(results, table.machine()))
    verdicts = [target.verdict() for target in results if not isinstance(target, Skip)]
    print(
        f"\nNo result was wrong. Of {len(results)} rows, {verdicts.count(Verdict.MISSED)} missed their floor, "
        f"{verdicts.count(Verdict.UNCLEAR)} were too close to it to tell, and {len(results) - len(verdicts)} were skipped.\n"
        f"That took {time.monotonic() - start:.0f} s. See {goal}.json and {goal}.svg."
    )
    spread = table.spread(runs_of(results))
    if spread > 1.25:
        print(f"Timings of one command differed by up to {spread:.1f} times: this machine is shared or busy.")
    return Verdict.MISSED not in verdicts


if __name__ == "__main__":
    try:
        sys.exit(0 if main(sys.argv[1]) else 1)
    except WrongResult as error:
        sys.exit(f"WRONG RESULT: {error}")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error}\n{error.stderr[-2000:]}")
    except OSError as error:
        sys.exit(f"make {sys.argv[1]}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
