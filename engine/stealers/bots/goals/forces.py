"""Fluents that count pieces, wherever they stand: the dead, the living, those brought in, and blips to come."""

from typing import Final, cast, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, NEVER, TURN, Atom, Fluent
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import UNBOUNDED
from engine.stealers.bots.geometry import Geometry
from engine.stealers.bots.obstacles import Terrain
from engine.stealers.bots.roster import Group, Roster
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import FAR, NONE
from engine.stealers.rules.position import Position
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES, MAX_VALUE, STEALERS
from engine.stealers.rules.triggers import PieceCount

_STEPS_A_TURN: Final[i64] = 5  # at which two forces close in
_KILLS_A_BLIP: Final[i64] = 2
_MOST_KILLS_A_TURN: Final[i64] = 3
_MARINE_FALLS: Final[i64] = 850  # the chance that the Stealers kill one more
_EVEN_SHARE: Final[i64] = 450  # hundredths of a kill for each Marine, which a squad makes as often as not


def position_of(state: State) -> Position:
    return cast(GameState, state).position


def amount_of(atom: Atom, group: Group) -> str:
    """As in "no Marine", "at least 1 Marine", "at most 2 Marines"."""
    if atom.high == 0:
        return f"no {group.noun(False)}"
    return f"{atom.amount()} {group.noun(atom.is_plural())}"


def _steps_to_prey(geometry: Geometry, position: Position, prey: Group) -> i64:
    """Between the prey and its enemies, counting Stealers that are yet to come. `FAR` if they can never meet.

    Only a certain Stealer is worth measuring the way to: any others come to the Marines.
    """
    if len(position.undeployed) > 0:
        return _STEPS_A_TURN
    is_certain = prey.side == STEALERS and not prey.has_blips
    least = FAR
    for marine in position.marines:
        if prey.side == MARINES and not prey.selection.takes(marine):
            continue
        walk = geometry.walk_from(marine.square)
        for piece in position.swarm:
            if not is_certain or prey.selection.takes(piece):
                least = min(least, i64(walk[piece.square]))
        if least == FAR or is_certain:
            for square in prey.arrival_squares:
                least = min(least, i64(walk[square]))
        if least < FAR and not is_certain:
            return _STEPS_A_TURN
    return least


def _time_to_kill_stealers(position: Position, kills: i64) -> i64:
    """They come no faster than their blips."""
    at_large: i64 = len(position.swarm) + len(position.lurkers)
    flow = min(max(position.blips_per_turn, 1) * _KILLS_A_BLIP, _MOST_KILLS_A_TURN)
    return min(kills, at_large) * TURN // _MOST_KILLS_A_TURN + min(max(kills - at_large, 0), 1000) * TURN // flow


def _chance_of_kills(position: Position, kills: i64) -> i64:
    """It falls steeply with each Marine's share of them."""
    share = min(kills, 1000) * 100 // max(len(position.marines) + len(position.undeployed), 1)
    even = _EVEN_SHARE * _EVEN_SHARE * _EVEN_SHARE
    return max(CERTAIN * even // (even + share * share * share), 1)


class Casualties(Fluent):
    """A count that moves as pieces of one group die."""

    def __init__(self, key: str, most: i64, raised_by: i64, lowered_by: i64, group: Group, terrain: Terrain) -> None:
        super().__init__(key, 0, most, raised_by, lowered_by)
        self.group = group
        self.geometry = terrain.geometry
        self.way_in: Blocker | None = None  # to the group, where gates stand in the way

    def deaths_needed(self, state: State, atom: Atom) -> i64:
        """0 if deaths cannot make the atom true, or it is so."""
        raise NotImplementedError

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        position, deaths, group = position_of(state), self.deaths_needed(state, atom), self.group
        if deaths == 0:
            return TURN
        if side == group.side or (group.is_fixed and deaths > group.in_play(position)):
            return NEVER
        steps = _steps_to_prey(self.geometry, position, group)
        if steps == FAR or not group.has_enemies:
            return NEVER
        if side == STEALERS:
            return TURN // 2 + deaths * TURN // 4
        return steps * TURN // _STEPS_A_TURN + _time_to_kill_stealers(position, deaths)

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        chance = CERTAIN
        if side == STEALERS and self.group.side == MARINES:
            for _ in range(min(self.deaths_needed(state, atom), 20)):
                chance = chance * _MARINE_FALLS // CERTAIN
        elif side == MARINES and self.group.side == STEALERS and self.group.has_blips:
            chance = _chance_of_kills(position_of(state), self.deaths_needed(state, atom))
        return chance

    def how_withheld(self, state: State, side: i64, atom: Atom) -> str:
        position, group = position_of(state), self.group
        if side != STEALERS or group.side != STEALERS or position.tables.ambush is not None:
            return ""
        if any(recruit.square != NONE for recruit in group.arrivals):
            return ""
        exposed: i64 = 0
        for piece in position.swarm:
            exposed += MAX_VALUE if piece.is_blip and group.has_blips else i64(group.selection.takes(piece))
        return "never coming in, since a lurker cannot be killed" if self.deaths_needed(state, atom) > exposed else ""

    def is_blocked(self, state: State, atom: Atom) -> bool:
        way_in = self.way_in
        if self.group.in_play(position_of(state)) < self.deaths_needed(state, atom):
            return True
        return way_in is not None and way_in.is_shut(state, 1)


class Blocker:
    """Tells whether gates now keep a group from a place."""

    def is_shut(self, state: State, needed: i64) -> bool:
        raise NotImplementedError


@final
class Dead(Casualties):
    def __init__(self, group: Group, terrain: Terrain) -> None:
        super().__init__(f"dead {group.key}", group.most, 1 - group.side, NOBODY, group, terrain)

    def value(self, state: State) -> i64:
        return self.group.dead(position_of(state))

    def deaths_needed(self, state: State, atom: Atom) -> i64:
        return max(atom.low - self.value(state), 0)

    def clause(self, atom: Atom) -> str:
        group = self.group
        if atom.low == group.most:
            return f"{group.counted(1)} is dead" if group.most == 1 else f"every {group.noun(False)} is dead"
        return f"{amount_of(atom, group)} {'are' if atom.is_plural() else 'is'} dead"

    def command(self, side: i64, atom: Atom) -> str:
        group = self.group
        if not atom.has_floor():
            verb = "lose" if side == group.side else "kill"
            return f"{verb} {amount_of(atom, group)}"
        whom = f"every {group.noun(False)}" if atom.low == group.most and atom.low > 1 else group.counted(atom.low)
        return f"{'lose' if side == group.side else 'kill'} {whom}"


@final
class Kills(Casualties):
    """S30: a burnt blip counts all that it hid."""

    def __init__(self, group: Group, terrain: Terrain, most: i64) -> None:
        super().__init__("kills", most, MARINES, NOBODY, group, terrain)

    def value(self, state: State) -> i64:
        return position_of(state).kills

    def deaths_needed(self, state: State, atom: Atom) -> i64:
        return max(atom.low - self.value(state), 0)

    def clause(self, atom: Atom) -> str:
        return f"the Marines have {atom.amount()} kill{'s' if atom.is_plural() or atom.high == 0 else ''}"

    def command(self, side: i64, atom: Atom) -> str:
        if side == MARINES and atom.has_floor():
            return f"kill {self.group.counted(atom.low)}"
        return f"{'kill' if side == MARINES else 'lose'} {amount_of(atom, self.group)}"


@final
class Living(Casualties):
    """Those of a group that are in play, and also those that have left if it `counts_exited`."""

    def __init__(self, group: Group, terrain: Terrain, counts_exited: bool) -> None:
        has_own_way = group.selection.armed or group.has_blips or (group.side == MARINES and not counts_exited)
        raised_by = STEALERS if group.has_blips else NOBODY
        key = f"{'alive' if counts_exited else 'in play'} {group.key}"
        super().__init__(key, group.most, raised_by, ANYONE if has_own_way else 1 - group.side, group, terrain)
        self.counts_exited = counts_exited
        self.start = group.start
        self.way_out: Fluent | None = None  # how the group can leave, if that lowers the count

    def value(self, state: State) -> i64:
        position = position_of(state)
        return self.group.in_play(position) + (self.group.exited(position) if self.counts_exited else i64(0))

    def deaths_needed(self, state: State, atom: Atom) -> i64:
        return max(self.value(state) - atom.high, 0)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        way_out = self.way_out
        if side == self.group.side and way_out is not None and self.deaths_needed(state, atom) > 0:
            out = way_out.value(state) + self.deaths_needed(state, atom)
            return way_out.cost(state, side, Atom(way_out, out, UNBOUNDED))
        return super().cost(state, side, atom)

    def clause(self, atom: Atom) -> str:
        where = "alive" if self.counts_exited else "left"
        return f"{amount_of(atom, self.group)} {'are' if atom.is_plural() else 'is'} {where}"

    def command(self, side: i64, atom: Atom) -> str:
        group = self.group
        if not atom.has_ceiling():
            return f"keep {group.counted(atom.low)} alive"
        if group.selection.armed:
            return f"leave {amount_of(atom, group)}"
        whom = group.counted(1) if group.most == 1 else f"every {group.noun(False)}"
        if atom.high > 0:
            whom = f"all but {group.counted(atom.high)}"
        if side != group.side:
            return f"kill {whom}"
        return f"lose {whom}" if self.way_out is None else f"get {whom} off the board"


@final
class Brought(Fluent):
    """All of a group that have ever been in play."""

    def __init__(self, group: Group) -> None:
        super().__init__(f"brought {group.key}", group.start, UNBOUNDED, NOBODY, NOBODY)
        self.group = group

    def value(self, state: State) -> i64:
        position, group = position_of(state), self.group
        return group.in_play(position) + group.dead(position) + group.exited(position)

    def clause(self, atom: Atom) -> str:
        return f"{amount_of(atom, self.group)} {'have' if atom.is_plural() else 'has'} arrived"


@final
class BlipsToCome(Fluent):
    def __init__(self, roster: Roster) -> None:
        numbers = roster.tables.numbers
        is_steady = not roster.changes_flow and (numbers.blips_per_turn == 0 or roster.has_endless_blips())
        steady = numbers.reinforcements if numbers.blips_per_turn > 0 else i64(0)
        mover = NOBODY if is_steady else ANYONE
        super().__init__(
            "blips to come", steady if is_steady else i64(0), steady if is_steady else UNBOUNDED, mover, mover
        )

    def value(self, state: State) -> i64:
        return blips_to_come(position_of(state))

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        position = position_of(state)
        blips = blips_to_come(position) - atom.high
        if blips <= 0:
            return TURN
        return min(blips, 1000) * TURN // position.blips_per_turn + _time_to_kill_stealers(position, 1)

    def clause(self, atom: Atom) -> str:
        if atom.high == 0:
            return "no blip is still to come"
        return f"{atom.amount()} {'blips are' if atom.is_plural() else 'blip is'} still to come"

    def command(self, side: i64, atom: Atom) -> str:
        return f"last until {self.clause(atom)}" if atom.has_ceiling() else f"finish while {self.clause(atom)}"


@final
class OtherCount(Fluent):
    """A count that no plan can be sure to move, such as of lurkers, or of both sides together. It may come about."""

    def __init__(self, key: str, count: PieceCount, noun: str, predicate: str) -> None:
        super().__init__(key, 0, UNBOUNDED, ANYONE, ANYONE)
        self.count = count
        self.noun = noun
        self.predicate = predicate

    def value(self, state: State) -> i64:
        return self.count.value(state)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        value = self.value(state)
        return min(max(atom.low - value, value - atom.high), 1000) * TURN

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        return CERTAIN // 2 if atom.holds(state) else CERTAIN // 10

    def clause(self, atom: Atom) -> str:
        return f"the number of {self.noun} {self.predicate} is {atom.amount()}"
