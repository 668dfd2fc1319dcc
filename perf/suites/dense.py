"""Many generations of a soup: the kernels, threads, edges, rules and the C functions."""

import os
import shlex
import shutil
import subprocess
from dataclasses import replace

from bench import Bench, Soup
from timing import Ratio, Run, Skip, Target

SIDE = 16384
GENERATIONS = 512
BUSY_RULE = "B1357/S0248"
RULES = ("B36/S23", "B3678/S34678", BUSY_RULE)


def life(bench: Bench, *options: object) -> Run:
    return bench.stepping(bench.soup(SIDE, SIDE), GENERATIONS, *options)


def as_command(run: Run, *command: object) -> Run:
    """The same job and check, by another program."""
    return replace(run, command=list(map(str, command)), seconds=[], ours=False)


def call(bench: Bench, function: str, soup: Soup, generations: int) -> Run:
    run = bench.stepping(soup, generations)
    bits = bench.soup(soup.width, soup.height, "bits").path
    run = as_command(run, "perf/calls", function, soup.width, generations, bits, run.out)
    return replace(run, prints_seconds=True, ours=True)


def kernels(bench: Bench) -> list[Target]:
    best, *others = bench.kernels()
    one, ceiling = life(bench), bench.ceiling(best)
    targets: list[Target] = [Ratio(f"16384², 512 generations, {best}", one, "its ceiling", [ceiling], 0.40)]
    if bench.peer:
        peer = as_command(one, *shlex.split(bench.peer), bench.soup(SIDE, SIDE).path, one.out, GENERATIONS)
        targets.append(Ratio("  against the peer", one, "PEER", [peer], bench.peer_floor))
    targets += [
        Ratio(
            "  lifesimd_evolve_bits",
            call(bench, "evolve", bench.soup(SIDE, SIDE), GENERATIONS),
            "command line",
            [one],
            0.95,
        ),
        Ratio("  --stats", life(bench, "--stats", os.devnull), "without", [one], 0.6),
        Ratio("  --until-stable", life(bench, "--until-stable"), "without", [one], 0.9),
        Ratio(
            "  torus",
            bench.stepping(bench.soup(SIDE, SIDE), GENERATIONS, torus=True),
            "dead edges",
            [one],
            0.85,
        ),
        Ratio(
            "1,000,003 x 2048, 512 generations",
            replace(bench.stepping(bench.soup(1000003, 2048), GENERATIONS), slow=True),
            "the square",
            [one],
            0.8,
        ),
    ]
    for kernel in others:
        floor = 0.40 if kernel == "avx2" else None
        run = replace(life(bench, "--kernel", kernel), slow=floor is None)
        targets.append(
            Ratio(f"16384², 512 generations, {kernel}", run, "its ceiling", [bench.ceiling(kernel)], floor)
        )
    step = call(bench, "step", bench.soup(1024, 1024), 64)
    # Not every BASE has these calls.
    edits, frames = (
        replace(call(bench, name, bench.soup(200, 200), 1000), ours=False) for name in ("edits", "frames")
    )
    return targets + [
        Ratio("lifesimd_step_bits, 1024²", step, "its ceiling", [ceiling], 0.2),
        Ratio("lifesimd_board, 200², edit and step", edits, "lifesimd_evolve_bits", [frames], 0.5),
    ]


def rules(bench: Bench) -> list[Target]:
    one = life(bench)
    large = {rule: bench.stepping(bench.soup(SIDE, SIDE), GENERATIONS, rule=rule) for rule in RULES}
    small = [
        bench.stepping(bench.soup(1024, 1024), 100000, "-t", threads, rule=BUSY_RULE) for threads in (1, 2)
    ]
    return [
        *(Ratio(f"16384², {rule}", run, "Life", [one], 0.5) for rule, run in large.items()),
        Ratio(f"1024², 100,000 of {BUSY_RULE}", small[0], "16384²", [large[BUSY_RULE]], 0.7),
        Ratio(
            "  two threads", small[1], "one", [small[0]], 1.0 if len(os.sched_getaffinity(0)) > 1 else None
        ),
    ]


def on_two_cores(run: Run) -> Run:
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))
    return replace(run, command=["taskset", "-c", cores, *run.command])


def threads(bench: Bench) -> list[Target]:
    cpus = len(os.sched_getaffinity(0))
    if cpus < 2:
        return [Skip("threads", "there is one CPU")]
    one, two, eight = (on_two_cores(life(bench, "-t", count)) for count in (1, 2, 8))
    targets: list[Target] = [
        Ratio("16384², two threads", two, "one", [one], 1.75),
        Ratio("  --threads 8 on two cores", eight, "two", [two], 0.95),
    ]
    if cpus > 2:
        targets.append(Ratio(f"  {cpus} threads", life(bench, "-t", cpus), "one", [one], None))
    return targets


def ranks(bench: Bench) -> list[Target]:
    label = "16384², two MPI ranks"
    # MPI listens on every address, so it gets a network of its own.
    isolated = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if not (bench.build / "lifesimd-mpi").exists() or not shutil.which("mpirun"):
        return [Skip(label, "lifesimd-mpi is not built")]
    if len(os.sched_getaffinity(0)) < 2:
        return [Skip(label, "there is one CPU")]
    if subprocess.run([*isolated, "true"], capture_output=True).returncode:
        return [Skip(label, "a network namespace was refused")]
    # Listing devices and displays would take a third of each start.
    mpirun = "env HWLOC_COMPONENTS=-gl,-opencl,-pci,-linuxio "
    mpirun += (
        "mpirun --allow-run-as-root --bind-to none --mca plm isolated --mca pml ob1 --mca btl self,vader"
    )
    job = life(bench)
    one, two = (
        as_command(job, *isolated, *mpirun.split(), "-n", n, "./lifesimd-mpi", *job.command[1:])
        for n in (1, 2)
    )
    return [Ratio(label, two, "one", [one], 1.7)]
