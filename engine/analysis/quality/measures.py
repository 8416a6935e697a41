"""How good a game is, in figures. Each is a share, and `AIMS` lists those that Suggest can work on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

from engine.analysis.quality.chances import Arc, arcs_of
from engine.analysis.quality.routes import Route, routes_of
from engine.analysis.running.batch import Sample
from engine.analysis.running.summary import Count
from engine.analysis.statistics import Rate
from engine.core.measures import Measure

# A place counts as used if something happens there in this share of games.
USED = 0.05


class PieceUse(NamedTuple):
    """`idle` is the share of its turns in which it did nothing. `start` is where it began the first game."""

    name: str
    start: str
    idle: float


class Quality:
    """Of a tallied sample. A game is early if settled by `early_turn`: by default a third of the median length."""

    def __init__(self, sample: Sample, measures: Sequence[Measure], early_turn: int | None = None) -> None:
        self.trial, self.summary, self._measures = sample.trial, sample.summary, measures
        self.courses = sample.summary.courses
        lengths = [played.ending.turns for played, _ in self.courses] or [0]
        self.early_turn = round(median(lengths) / 3) if early_turn is None else early_turn

    @cached_property
    def arcs(self) -> list[Arc]:
        return arcs_of(self.courses)

    @property
    def early(self) -> list[Arc]:
        return [arc for arc in self.arcs if arc.settled_in <= self.early_turn]

    @property
    def close(self) -> list[Arc]:
        """A game that is over at once has no finish to speak of."""
        return [arc for arc in self.arcs if arc.ends_close and arc.settled_in > self.early_turn]

    @property
    def comebacks(self) -> list[Arc]:
        return [arc for arc in self.arcs if arc.is_comeback]

    def share(self, arcs: Sequence[Arc]) -> Rate:
        return Rate(len(arcs), len(self.arcs))

    @cached_property
    def routes(self) -> list[Route]:
        return routes_of(self.trial.game.floor_plan(self.trial.scenario), self.courses)

    @property
    def leading_route(self) -> Rate:
        """Its share of the first side's wins."""
        return Rate(len(self.routes[0].games) if self.routes else 0, sum(len(route.games) for route in self.routes))

    @cached_property
    def use_of_places(self) -> dict[str, int]:
        """The games in which the commonest thing that happens there did. A place where a piece starts is in use."""
        games, slot = dict[str, int](), 0
        for measure in self._measures:
            for key, place in enumerate(measure.places if measure.style == "map" else ()):
                games[place] = max(games.get(place, 0), self.summary.slots.get(slot + key, Count()).games)
            slot += len(measure.labels)
        starts = {trail[0] for _, course in self.courses for trail in course.trails if trail}
        return games | dict.fromkeys(starts & games.keys(), self.summary.games)

    @property
    def unused_places(self) -> list[str]:
        return [place for place, games in self.use_of_places.items() if games < USED * self.summary.games]

    @cached_property
    def pieces(self) -> list[PieceUse]:
        """The idlest first. A piece's last turn is not seen to its end, and does not count."""
        found = []
        for number, name in enumerate(self.trial.game.observer(self.trial.scenario).pieces):
            courses = [course for _, course in self.courses if course.trails and course.trails[number]]
            if turns := sum(len(course.trails[number]) - 1 for course in courses):
                idle = sum(course.idle_turns[number] for course in courses)
                found.append(PieceUse(name, courses[0].trails[number][0], idle / turns))
        return sorted(found, key=lambda piece: -piece.idle)

    def _over_games(self, share: float) -> Rate:
        """A mean over the games is at least as sure as a rate over as many."""
        return Rate(round(share * len(self.courses)), len(self.courses))

    @property
    def unused_floor(self) -> Rate:
        share = len(self.unused_places) / max(1, len(self.use_of_places))
        return Rate(round(share * self.summary.games), self.summary.games)

    @property
    def idlest_piece(self) -> Rate:
        return self._over_games(self.pieces[0].idle if self.pieces else 0)


@dataclass(frozen=True)
class Aim:
    """`what` names its figure, as in "close finishes"."""

    id: str
    title: str
    what: str
    measure: Callable[[Quality], Rate]
    more_is_better: bool = False


_AIMS = (
    Aim("early", "Fewer games settled early", "games settled early", lambda found: found.share(found.early)),
    Aim("close", "More close finishes", "close finishes", lambda found: found.share(found.close), True),
    Aim("comebacks", "More comebacks", "comebacks", lambda found: found.share(found.comebacks), True),
    Aim("routes", "A choice of routes", "wins by the leading route", lambda found: found.leading_route),
    Aim("floor", "Less unused floor", "unused floor", lambda found: found.unused_floor),
    Aim("idle", "Work for every piece", "idle turns of the idlest piece", lambda found: found.idlest_piece),
)
AIMS = {aim.id: aim for aim in _AIMS}
