"""The chart of an object's damage over time."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple


class DamageChart(NamedTuple):
    """`areas` has an SVG path for each status. Coordinates are percentages of the chart's size.

    `levels` has the y of each state, and `limit` that of the object's own limit.
    """

    areas: Mapping[str, str]
    levels: Sequence[float]
    limit: float


def chart_of(
    wear: Sequence[float], statuses: Iterable[str], edges: Iterable[int], unit: float
) -> DamageChart:
    """A step for each state, between two of the `edges`. They count in `unit` percent."""
    x = [f"{each * unit:.4g}" for each in edges]
    most = max([1, *wear])
    levels = [round(100 - 100 * each / most, 1) for each in wear]
    areas: dict[str, str] = {}
    for status, run in groupby(enumerate(statuses), lambda each: each[1]):
        indexes = [index for index, _ in run]
        steps = "".join(f"V{levels[n]:g}H{x[n + 1]}" for n in indexes)
        areas[status] = f"{areas.get(status, '')}M{x[indexes[0]]} 100{steps}V100"
    return DamageChart(areas, levels, round(100 - 100 / most, 1))
