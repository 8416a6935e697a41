"""Effects on the crew, links, the Intruder and the score, as they run (I24)."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.state import State
from engine.core.runtime.triggers import RuleEffect
from engine.intruder.rules import house_narration, narration, terms
from engine.intruder.rules.crew import kill, relocate
from engine.intruder.rules.intruders import check_prods, grow, reveal_power
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ABOARD, ANY_ROLE, NO_ONE, NOWHERE, THE_DRAWN

ALL: Final[i64] = 1 << 20


@final
class Chosen:
    """Whom an effect befalls: `count` of those aboard who fit all that is given."""

    def __init__(self, person: i64, beside: i64, room: i64, role: i64, count: i64) -> None:
        self.person = person
        self.beside = beside
        self.room = room
        self.role = role
        self.count = count

    def takes_anyone(self) -> bool:
        """In its room, if it names one."""
        return self.person == NO_ONE and self.beside == NO_ONE and self.role == ANY_ROLE

    def takes_all(self, crew: i64) -> bool:
        """Wherever they are, of a crew of this size."""
        return self.takes_anyone() and self.room == NOWHERE and self.count >= crew

    def eligible(self, position: Position, drawn: i64) -> list[Member]:
        """If the secret person is `drawn`."""
        person = drawn if self.person == THE_DRAWN else self.person
        beside = drawn if self.beside == THE_DRAWN else self.beside
        return [
            member
            for member in position.crew
            if member.status == ABOARD
            and (person == NO_ONE or member.number == person)
            and (beside == NO_ONE or (member.number != beside and member.room == position.crew[beside].room))
            and (self.room == NOWHERE or member.room == self.room)
            and (self.role == ANY_ROLE or member.role == self.role)
        ]

    def _could_give(self, position: Position, drawn: i64, chosen: list[Member]) -> bool:
        eligible = self.eligible(position, drawn)
        return min(self.count, len(eligible)) == len(chosen) and all(member in eligible for member in chosen)

    def draw(self, state: GameState) -> list[Member]:
        """Whom it befalls tells something of the secret person, so that narrows the suspects (I32)."""
        position = state.position
        chosen = self.eligible(position, state.secrets.drawn)
        if len(chosen) > self.count:
            rest, chosen = chosen, []
            for _ in range(self.count):
                chosen.append(rest.pop(state.chance.between(0, len(rest) - 1)))
        if self.person == THE_DRAWN or self.beside == THE_DRAWN:
            position.suspects = vec[i64](
                [each for each in position.suspects if self._could_give(position, each, chosen)]
            )
        return chosen


@final
class KillCrew(RuleEffect):
    def __init__(self, chosen: Chosen) -> None:
        self.chosen = chosen

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        for member in self.chosen.draw(game):
            kill(game, member, terms.BY_EVENT)
        check_prods(game)


@final
class MoveCrew(RuleEffect):
    def __init__(self, chosen: Chosen, room: i64) -> None:
        self.chosen = chosen
        self.room = room

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        for member in self.chosen.draw(game):
            if member.room != self.room:
                narration.walks(game, member, self.room, "is taken")
                relocate(game.position, member, self.room)
                member.has_boarded = False
        check_prods(game)


@final
class AddCrew(RuleEffect):
    """He comes only once. In crew movement he has his points at once."""

    def __init__(self, person: i64, room: i64, items: list[int]) -> None:
        self.person = person
        self.room = room
        self.items = items

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        position = game.position
        member = position.crew[self.person]
        if member.status != terms.ABSENT:
            return
        member.status, member.room = ABOARD, self.room
        member.points = member.profile.points if position.phase == terms.CREW_MOVEMENT else 0
        for item in self.items:
            member.gain(item, 1)
        position.crowd[self.room] += 1
        position.absent -= 1
        house_narration.joins(game, member)


@final
class Unmask(RuleEffect):
    def do(self, state: State) -> None:
        game = cast(GameState, state)
        position, drawn = game.position, game.secrets.drawn
        if position.unmasked == NO_ONE and drawn != NO_ONE:
            position.unmasked, position.suspects = drawn, vec[i64]([drawn])
            house_narration.unmasked(game)


@final
class SetLinks(RuleEffect):
    def __init__(self, links: list[int], to: i64) -> None:
        self.links = links
        self.to = to

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        if any(game.position.links[link] != self.to for link in self.links):
            for link in self.links:
                game.position.set_link(link, self.to)
            house_narration.link_changes(game, game.position.tables.links[self.links[0]], self.to)


@final
class Grow(RuleEffect):
    def __init__(self, stages: i64) -> None:
        self.stages = stages

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        for _ in range(min(self.stages, len(game.position.tables.stages) - game.position.stage)):
            grow(game, 0)


@final
class GrantPower(RuleEffect):
    """As if it had been drawn."""

    def __init__(self, power: i64) -> None:
        self.power = power

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        if not game.position.has_power(self.power):
            reveal_power(game, self.power)


@final
class AddScore(RuleEffect):
    def __init__(self, amount: i64) -> None:
        self.amount = amount

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        game.position.extra_score += self.amount
        house_narration.score_changes(game, self.amount)
