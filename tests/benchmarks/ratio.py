"""What a benchmark reports: a figure beside a baseline from the same run, so that the machine cancels out."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Literal


@dataclass(frozen=True)
class Ratio:
    """`measured / baseline` should be at most, or at least, `target`. With no target it is only reported."""

    what: str
    measured: float
    baseline: float
    unit: str  # of both figures; "s" is shown in whichever of s, ms and µs reads best
    target: float | None = None
    bound: Literal["most", "least"] = "most"

    @property
    def value(self) -> float:
        return self.measured / self.baseline

    @property
    def met(self) -> bool:
        if self.target is None:
            return True
        return self.value <= self.target if self.bound == "most" else self.value >= self.target


def best_of(times: int, work: Callable[[], object]) -> float:
    """The seconds that `work` takes. The quickest run is the one that other programs disturbed least."""
    runs = []
    for _ in range(times):
        start = perf_counter()
        work()
        runs.append(perf_counter() - start)
    return min(runs)
