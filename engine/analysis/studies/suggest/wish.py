"""What the designer asks of Suggest."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from engine.analysis.quality.measures import AIMS
from engine.analysis.studies.target import HALF_OF_ALL, Target
from engine.core.changes import GROUPS, VALUE, Change, ChangeKind
from engine.core.data import unknown
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.games import game_of

BALANCE = "balance"
FEWEST_GAMES, MOST_GAMES = 1000, 10**7
# The usual limit leaves a command time to start and end within a minute.
SECONDS, MOST_SECONDS = 55, 86_400


def kinds_of(scenario: Scenario) -> tuple[ChangeKind, ...]:
    return (*game_of(scenario).change_kinds, VALUE)


@dataclass(frozen=True)
class Wish:
    """An `aim` other than balance may not stray further from the `target`.

    Only the groups in `change` may change, less the kinds and places in `lock`. `allows` is asked about each edited
    scenario. The search plays about `games` games, by default the game's own number, but ends within `seconds`
    by the `clock`.
    """

    target: Target = HALF_OF_ALL
    aim: str = BALANCE
    change: Collection[str] = GROUPS
    lock: Collection[str] = ()
    allows: Callable[[Scenario], bool] | None = None
    games: int | None = None
    seconds: float | None = SECONDS
    expert_games: int = 40
    clock: Callable[[], float] = time.monotonic

    def check(self, scenario: Scenario) -> None:
        if self.aim != BALANCE and self.aim not in AIMS:
            raise DeckplanError(unknown("aim", self.aim, [BALANCE, *AIMS]))
        for group in self.change:
            if group not in GROUPS:
                raise DeckplanError(f"“{group}” is nothing to change; name {', '.join(GROUPS)}")
        if self.games is not None and not FEWEST_GAMES <= self.games <= MOST_GAMES:
            raise DeckplanError(f"a search takes from {FEWEST_GAMES:,} to {MOST_GAMES:,} games, not {self.games:,}")
        if self.seconds is not None and not 1 <= self.seconds <= MOST_SECONDS:
            raise DeckplanError(f"a search may take from 1 to {MOST_SECONDS:,} seconds, not {self.seconds:g}")
        if not 0 <= self.expert_games <= FEWEST_GAMES:
            raise DeckplanError(f"the experts play from 0 to {FEWEST_GAMES:,} games each, not {self.expert_games:,}")
        kinds = kinds_of(scenario)
        if not any(kind.group in self.change and kind.id not in self.lock for kind in kinds):
            raise DeckplanError("every kind of thing is locked, so nothing can change")
        game = game_of(scenario)
        known = {kind.id for kind in kinds}.union(*game.floor_plan(scenario).areas)
        known.update(place for measure in game.prepare(scenario).measures for place in measure.places)
        if strange := [name for name in self.lock if name not in known]:
            names = ", ".join(kind.id for kind in kinds)
            raise DeckplanError(f"“{strange[0]}” cannot be locked: it is no place on the map, and none of {names}")

    def budget(self, scenario: Scenario) -> int:
        return game_of(scenario).suggest_games if self.games is None else self.games

    def permits(self, change: Change[Any]) -> bool:
        touched = (change.kind.id, *(kind.id for kind in change.also), *change.places)
        return change.kind.group in self.change and not any(name in self.lock for name in touched)
