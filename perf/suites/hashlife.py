"""Far generations: the hash engine against bgolly's, and the choice of engine against each forced one."""

import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import oracle
from bench import Bench, as_command
from suites.sparse import BREEDER, gun
from targets import Ratio, Skip, Target, Total
from timing import Run, touch_memory

PATTERNS = Path("/usr/share/golly/Patterns")

# Each runs for 2 to this power.
WORKLOADS = {
    "HashLife/metapixel-galaxy.mc.gz": 20,
    "HashLife/metapixel-p216-gun.mc.gz": 16,
    "Life/Signal-Circuitry/Turing-Machine-3-state.rle": 16,
    "HashLife/metacatacryst.mc": 30,
    "HashLife/demonoid-c512-hashlife-friendly.mc.gz": 18,
    "HashLife/linear-propagator-p237228340.mc.gz": 22,
    "Life/Miscellaneous/twinprimes.rle": 18,
    "Life/Methuselahs/lidka-predecessor.rle": 30,
    "HashLife/unlimited-novelty.mc": 16,
}

# bgolly is timed with a step of the whole run, halved so many times, and its fastest time counts.
STEP_HALVINGS = (0, 1, 3, 6, 10)
FRESH_BYTES = 400 * 2**20
SLOW_SECONDS = 2  # A forced engine that takes longer is not the best one.


def label_of(source: Path, power: int) -> str:
    return f"{source.name.split('.')[0][:28]}, 2^{power}"


def far_run(bench: Bench, source: Path, power: int) -> Run:
    """All results of the job, from any program, must have the same cells in the same places."""
    results: set[str] = set()

    def check(out: Path) -> None:
        lines = bench.lifesimd("-g", 0, "--to", "mc", out).splitlines()
        results.add("\n".join(line for line in lines if not line.startswith("#") or line.startswith("#G")))
        oracle.expect(len(results) == 1, f"{label_of(source, power)}: two results differ")

    run = bench.run(["-t", 1, "-g", f"2^{power}", source], "out.mc", check)
    return replace(run, prepare=partial(touch_memory, FRESH_BYTES))


def against_bgolly(bench: Bench, source: Path, power: int) -> Ratio:
    run = far_run(bench, source, power)
    command = ["bgolly", "-q", "-q", "-a", "HashLife", "-M", 4000, "-m", 2**power, "-o", run.out]
    golly = [
        replace(as_command(run, *command, "-i", 2 ** (power - halvings), source), slow=True)
        for halvings in STEP_HALVINGS
    ]
    return Ratio(label_of(source, power), run, "bgolly", golly, 1.2, 3)


def hashlife(bench: Bench) -> list[Target]:
    if not shutil.which("bgolly") or not PATTERNS.exists():
        return [Skip("HashLife", "Debian's golly is not installed")]
    rows = [against_bgolly(bench, PATTERNS / name, power) for name, power in WORKLOADS.items()]
    return [*rows, Total("  all nine", Run([]), "bgolly", [], 2.5, 5, parts=rows)]


def against_forced(bench: Bench, source: Path, power: int, *engines: str) -> Target:
    if not source.exists():
        return Skip(label_of(source, power), "Debian's golly is not installed")
    run = far_run(bench, source, power)
    forced = [
        replace(as_command(run, *run.command, "--engine", engine), most_seconds=SLOW_SECONDS)
        for engine in engines
    ]
    return Ratio(label_of(source, power), run, "the best forced engine", forced, 0.66, 0.9)


def engine_choice(bench: Bench) -> list[Target]:
    """The other engines take many times longer over the nine workloads, if they can hold them at all."""

    def soup(side: int, rule: str) -> Path:
        path = bench.scratch / f"soup-{side}-{rule.replace('/', '')}.rle"
        bench.lifesimd("--random", 0.5, "-s", side, "-e", "infinite", "-r", rule, "-g", 0, path)
        return path

    acorn = bench.scratch / "acorn.rle"
    acorn.write_text("bo$3bo$2o2b3o!")
    life, large = soup(512, "B3/S23"), soup(2048, "B3/S23")
    tiled = [
        *((life, power) for power in (14, 16, 20)),
        (large, 16),
        (soup(512, "B36/S23"), 12),
        *((gun(bench), power) for power in (12, 16)),
        (BREEDER, 12),
        *((acorn, power) for power in (13, 16)),
        (PATTERNS / "Life/Methuselahs/lidka-predecessor.rle", 15),
    ]
    busy = [(life, 12), (large, 12), (soup(64, "B34/S34"), 12)]
    return [
        *(against_forced(bench, PATTERNS / name, power, "hash") for name, power in WORKLOADS.items()),
        *(against_forced(bench, source, power, "dense", "sparse", "hash") for source, power in busy),
        *(against_forced(bench, source, power, "sparse", "hash") for source, power in tiled),
    ]
