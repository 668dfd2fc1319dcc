"""The rows of the table, and the interleaved rounds that decide them."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from timing import Run

# Each round puts a ratio above its floor or below it. Noise seldom gives the wrong side a long lead.
PASSING_LEAD = 3
FAILING_LEAD = 8
MANY_ROUNDS = 7  # After these, any lead passes.
MOST_ROUNDS = 24
CLOSE = 0.97  # After all those, a median below this share of the floor fails too.


class Verdict(Enum):
    MET = "met"
    UNCLEAR = "too close to tell"
    MISSED = "MISSED"


@dataclass
class Ratio:
    """The speed of a run, as a multiple of the fastest of its yardsticks in the same round."""

    label: str
    run: Run
    against: str
    yardsticks: Sequence[Run]
    floor: float | None = None  # Missing it fails the run.
    goal: float | None = None  # It is only shown.
    samples: list[float] = field(default_factory=list)

    def runs(self) -> list[Run]:
        return [*self.yardsticks, self.run]

    def add_sample(self) -> None:
        fastest = max(run.work / run.seconds[-1] for run in self.yardsticks)
        self.samples.append(self.run.work / self.run.seconds[-1] / fastest)

    def value(self) -> float:
        return statistics.median(self.samples)

    def lead(self) -> int:
        """How many more rounds reached the floor than fell short."""
        return sum(1 if sample >= (self.floor or 0) else -1 for sample in self.samples)

    def in_doubt(self) -> bool:
        rounds = len(self.samples)
        return (
            -FAILING_LEAD < self.lead() < (PASSING_LEAD if rounds < MANY_ROUNDS else 1)
            and rounds < MOST_ROUNDS
        )

    def verdict(self) -> Verdict:
        floor = self.floor or 0
        if self.lead() <= -FAILING_LEAD or self.value() < CLOSE * floor:
            return Verdict.MISSED
        return Verdict.MET if self.value() >= floor else Verdict.UNCLEAR


@dataclass
class Total(Ratio):
    """The ratio of the summed times of other rows. Its own run has no command, and only holds the sums."""

    parts: Sequence[Ratio] = ()

    def runs(self) -> list[Run]:
        return [run for part in self.parts for run in part.runs()]

    def add_sample(self) -> None:
        self.run.seconds.append(sum(part.run.seconds[-1] for part in self.parts))
        theirs = sum(min(run.seconds[-1] for run in part.yardsticks) for part in self.parts)
        self.samples.append(theirs / self.run.seconds[-1])


@dataclass
class Limit:
    """Something that a run takes, and the most that it may."""

    label: str
    run: Run
    unit: str
    value: Callable[[], float]
    most: float
    needs_peak: bool = False

    def verdict(self) -> Verdict:
        return Verdict.MET if self.value() <= self.most else Verdict.MISSED


@dataclass
class Skip:
    label: str
    reason: str


Target = Ratio | Limit | Skip


def peak_limit(label: str, run: Run, most_mib: float) -> Limit:
    return Limit(label, run, "MiB resident", lambda: run.peak_mib, most_mib, needs_peak=True)


def time_limit(label: str, run: Run, most_seconds: float) -> Limit:
    return Limit(label, run, "s", run.median, most_seconds)


def runs_of(targets: Sequence[Target]) -> list[Run]:
    """Each once, and each close to what it is compared with."""
    runs: list[Run] = []
    for target in targets:
        if not isinstance(target, Skip):
            runs += target.runs() if isinstance(target, Ratio) else [target.run]
    return list(dict.fromkeys(runs))


def measure(targets: Sequence[Target], scratch: Path, least_rounds: int = PASSING_LEAD) -> None:
    watched = {target.run for target in targets if isinstance(target, Limit) and target.needs_peak}
    done = 0
    while targets:
        # Every other round goes backwards, so that a drift in the machine's speed favours nobody.
        for run in runs_of(targets)[:: -1 if done % 2 else 1]:
            if not run.slow or done == 0 or done >= PASSING_LEAD:
                run.seconds.append(run.time(scratch / "peak" if run in watched else None))
        for target in targets:
            if isinstance(target, Ratio):
                target.add_sample()
        done += 1
        if done >= least_rounds:
            targets = [target for target in targets if isinstance(target, Ratio) and target.in_doubt()]
