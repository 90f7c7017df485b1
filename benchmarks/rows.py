"""What a benchmark reports."""

from collections.abc import Sequence
from statistics import median, quantiles

Row = tuple[str, float, float, str]  # What, Moonwarden's figure, the floor's, and their unit.


def latency_rows(label: str, ours: Sequence[float], floor: Sequence[float]) -> list[Row]:
    p99 = (quantiles(times, n=100)[-1] for times in (ours, floor))
    return [(f"{label}, median", median(ours), median(floor), "ms"), (f"{label}, p99", *p99, "ms")]
