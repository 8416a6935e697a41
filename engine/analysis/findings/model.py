"""An answer as a reader meets it. The window, the terminal and every export show the same report."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.analysis.findings.wording import Tone
from engine.analysis.running.summary import Count, Played, Summary
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import Interval, Rate


@dataclass(frozen=True)
class Games:
    """The games behind a figure: how many there are, and the first few."""

    title: str
    trial: Trial
    count: int
    examples: tuple[Played, ...]

    @classmethod
    def of(cls, title: str, trial: Trial, count: Count) -> "Games":
        return cls(title, trial, count.games, count.examples)


@dataclass(frozen=True)
class Mark:
    """A bar, a point, or a cell of a grid. `side` colours it, and a `faint` one is not to be relied on."""

    label: str
    value: float
    tip: str
    x: float = 0
    y: float = 0
    interval: Interval | None = None
    side: int | None = None
    faint: bool = False
    games: Games | None = None
    places: tuple[str, ...] = ()
    # The values that a sweep or a tuning tried here, and whether the scenario has them already.
    values: Mapping[str, Any] = field(default_factory=dict)
    is_present: bool = False


@dataclass(frozen=True)
class Series:
    name: str
    marks: tuple[Mark, ...]
    side: int | None = None


@dataclass(frozen=True)
class Figure:
    """A chart. `bars` lie one under another; `columns` stack their series; a `curve` has a band for its intervals.

    Values are a `share` (0 to 1), `points` (a difference of shares) or a `number`. `reference` is a value to rule a
    line at. Where `x_labels` or `y_labels` are given, a mark's `x` or `y` is an index into them.
    """

    id: str
    title: str
    kind: Literal["bars", "columns", "curve", "grid"]
    series: tuple[Series, ...]
    unit: Literal["share", "points", "number"]
    value_title: str
    x_title: str = ""
    y_title: str = ""
    x_labels: tuple[str, ...] = ()
    y_labels: tuple[str, ...] = ()
    reference: float | None = None
    note: str = ""

    @property
    def marks(self) -> list[Mark]:
        return [mark for series in self.series for mark in series.marks]


@dataclass(frozen=True)
class HeatMap:
    """`counts` has the places where something happened, in `games` games.

    One that is `unused` has those where hardly anything did.
    """

    id: str
    title: str
    what: str
    counts: Mapping[str, Count]
    games: int
    unused: bool = False

    @property
    def total(self) -> int:
        return sum(count.total for count in self.counts.values())


@dataclass(frozen=True)
class Finding:
    """`figure` is the id of the chart or heat map that backs it. `aim` is what Suggest can do about it."""

    text: str
    figure: str
    tone: Tone = ""
    places: tuple[str, ...] = ()
    games: Games | None = None
    aim: str = ""


@dataclass(frozen=True)
class SidePlan:
    """What one side's bots are trying to do, under a `title` such as "The Marines' plan"."""

    side: int
    title: str
    sentences: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    """`basis` names the bots and the number of games. `shares` are the win shares to head the report with.

    `data` is the JSON form, and `rows` the CSV form, headings first.
    """

    title: str
    trial: Trial
    headline: str
    tone: Tone
    basis: str
    shares: Summary | None = None
    findings: tuple[Finding, ...] = ()
    figures: tuple[Figure, ...] = ()
    maps: tuple[HeatMap, ...] = ()
    picks: tuple[Games, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    rows: tuple[tuple[Any, ...], ...] = ()
    plans: tuple[SidePlan, ...] = ()


def rate_cells(rate: Rate) -> tuple[float, float, float]:
    return (rate.value, *rate.interval)
