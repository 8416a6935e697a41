"""The pieces that a scenario has or can come to have, and the groups of them that its conditions count."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.triggers import UNBOUNDED, RuleEffect
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import NONE
from engine.stealers.rules.narration import kind_noun, singled_out
from engine.stealers.rules.position import SET_UP, Piece, Position
from engine.stealers.rules.tables import ENDLESS, MARINES, MAX_VALUE, STEALERS, Kind, Recruit, Tables
from engine.stealers.rules.triggers import Arrive, ChangeBlipsPerTurn, Rearm, Selection


@final
class Group:
    """A selection of one side's pieces, wherever they are. Selections that always agree have the same `key`."""

    def __init__(self, roster: "Roster", selection: Selection) -> None:
        tables = roster.tables
        side, kind, armed = selection.side, selection.kind, selection.armed
        kinds = [each for each in roster.kinds if selection.takes_kind(each.side, each.number)]
        recruits = [each for each in tables.recruits if _takes(selection, each)]
        arrivals = [each.recruit for each in roster.arrivals if _takes(selection, each.recruit)]
        if selection.singles_out:
            kinds = [each for each in kinds if each in [recruit.kind for recruit in recruits + arrivals]]
        has_blips = roster.has_blips and not selection.singles_out and (tables.blip in kinds or tables.hidden in kinds)
        self.side = side
        self.most_cp = roster.most_cp
        self.selection = selection
        self.kinds = kinds
        self.recruits = recruits
        self.arrivals: list[Recruit] = arrivals
        self.has_enemies: bool = len(roster.kinds_of(1 - side)) > 0
        # Where the Stealers appear that it may have to fight, or that may join it.
        comers = [each.recruit for each in roster.arrivals if each.recruit.kind.side == STEALERS]
        squares = [each.square for each in comers if each.square != NONE and (side == MARINES or each in arrivals)]
        self.arrival_squares = vec[i64](squares + [entry.square for entry in tables.entries])
        self.has_blips: bool = has_blips  # blips add to it, or convert out of it
        self.is_fixed: bool = not has_blips and len(arrivals) == 0
        self.can_be_rearmed: bool = any(
            effect.ammo > 0 and effect.selection.takes_kind(side, each.number)
            for effect in roster.rearmings
            for each in kinds
        )
        self.start: i64 = len([each for each in recruits if each.ammo > 0 or not armed])
        self.most: i64 = UNBOUNDED if has_blips or len(arrivals) > 0 else i64(len(recruits))
        self.key = f"{side} {kind}{' armed' if armed else ''}{singled_out('', selection.squad, selection.name)}"
        self.name = tables.kinds[kind].name if kind != NONE else "marine" if side == MARINES else "stealer"

    def noun(self, many: bool) -> str:
        noun = singled_out(kind_noun(self.name, many), self.selection.squad, self.selection.name)
        return noun + (" with ammunition" if self.selection.armed else "")

    def counted(self, number: i64) -> str:
        """As a task names them: "the flamer", "a Marine", "3 Marines"."""
        if number != 1:
            return f"{number} {self.noun(True)}"
        if self.most == 1 and self.selection.name and not self.selection.armed:
            return self.selection.name
        noun = self.noun(False)
        return f"the {noun}" if self.most == 1 else f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"

    def can_shoot(self) -> bool:
        """Whether any of an armed group ever has a shot."""
        return self.start > 0 or self.can_be_rearmed or not self.is_fixed

    def in_play(self, position: Position) -> i64:
        """On the board, lurking, or yet to be deployed."""
        selection = self.selection
        if self.side == MARINES:
            return selection.among(position.marines) + selection.among(position.undeployed)
        return selection.among(position.swarm) + selection.among(position.lurkers)

    def dead(self, position: Position) -> i64:
        return self.selection.dead(position)

    def exited(self, position: Position) -> i64:
        return self.selection.exited(position)

    def is_special(self) -> bool:
        """Whether it is only a part of its side."""
        return self.selection.kind != NONE or self.selection.singles_out

    def includes(self, other: "Group") -> bool:
        """Whether every piece of `other` is one of these, ammunition aside."""
        if not self.selection.singles_out:
            return all(kind in self.kinds for kind in other.kinds)
        members = self.recruits + self.arrivals
        return not other.has_blips and all(each in members for each in other.recruits + other.arrivals)


def _takes(selection: Selection, recruit: Recruit) -> bool:
    kind = recruit.kind
    return selection.takes_kind(kind.side, kind.number) and selection.takes_member(recruit.squad, recruit.name)


def pieces_in_play(position: Position, side: i64) -> list[Piece]:
    if side == STEALERS:
        return position.swarm + position.lurkers
    if len(position.undeployed) == 0:
        return position.marines
    return position.marines + [one for one in position.undeployed if len(position.tables.recruits[one.recruit].zone)]


def _has_reinforcements(tables: Tables, effects: list[RuleEffect]) -> bool:
    numbers = tables.numbers
    raised = [effect for effect in effects if isinstance(effect, ChangeBlipsPerTurn) and effect.amount > 0]
    flows = numbers.reinforcements > 0 and (numbers.blips_per_turn > 0 or len(raised) > 0)
    return len(tables.entries) > 0 and (flows or numbers.starting_blips > 0)


@final
class Roster:
    def __init__(self, tables: Tables) -> None:
        effects = [effect for rules in tables.triggers.by_moment for rule in rules for effect in rule.effects]
        arrivals = [effect for effect in effects if isinstance(effect, Arrive)]
        listed = [recruit.kind for recruit in tables.recruits] + [effect.recruit.kind for effect in arrivals]
        if tables.ambush is not None:
            listed.append(tables.ambush)
        has_blips = any(kind.is_blip for kind in listed) or _has_reinforcements(tables, effects)
        if has_blips:
            listed += [tables.blip, tables.hidden]
        self.tables = tables
        self.effects = effects
        self.arrivals: list[Arrive] = arrivals
        self.rearmings: list[Rearm] = [effect for effect in effects if isinstance(effect, Rearm)]
        extra_cp: i64 = sum([int(recruit.kind.extra_cp) for recruit in tables.recruits])
        may_gain_cp = any(effect.recruit.kind.extra_cp > 0 for effect in arrivals)
        self.most_cp: i64 = UNBOUNDED if may_gain_cp else tables.numbers.most_cp + extra_cp
        self.has_blips: bool = has_blips
        self.kinds = [kind for kind in tables.kinds if kind in listed]
        self.has_stealers: bool = STEALERS in [kind.side for kind in listed]
        self.changes_flow: bool = any(isinstance(effect, ChangeBlipsPerTurn) for effect in effects)
        self._brings_stealers: bool = any(effect.recruit.kind.side == STEALERS for effect in arrivals)
        self.groups: dict[str, Group] = {}

    def kinds_of(self, side: i64) -> list[Kind]:
        return [kind for kind in self.kinds if kind.side == side]

    def can_fight(self, position: Position) -> bool:
        """Whether there is any Stealer in play, or may yet be."""
        if len(position.swarm) + len(position.lurkers) > 0 or self._brings_stealers:
            return True
        return self.has_blips and (self.changes_flow or blips_to_come(position) > 0 or position.phase == SET_UP)

    def blips(self) -> list[Recruit]:
        return [
            each for each in self.tables.recruits + [effect.recruit for effect in self.arrivals] if each.kind.is_blip
        ]

    def most_kills(self) -> i64:
        """No fewer than the Stealers that can ever come. A placed blip's value is a secret, so it may be any."""
        numbers = self.tables.numbers
        if self.changes_flow or any(effect.recruit.kind.side == STEALERS for effect in self.arrivals):
            return UNBOUNDED
        placed = [each.kind for each in self.tables.recruits if each.kind.side == STEALERS]
        drawn = numbers.starting_blips + min(numbers.reinforcements, numbers.blips_per_turn * numbers.turn_limit)
        highest: i64 = max([0] + [value for value in range(len(numbers.bag)) if numbers.bag[value] > 0])
        return drawn * highest + sum([int(MAX_VALUE) if kind.is_blip else 1 for kind in placed])

    def has_endless_blips(self) -> bool:
        numbers = self.tables.numbers
        return (
            numbers.put_back and numbers.reinforcements == ENDLESS and len([held for held in numbers.bag if held]) > 0
        )

    def group(self, side: i64, kind: i64, armed: bool, squad: str = "", name: str = "") -> Group:
        """Without a kind that is the side's only one, and without a need for ammunition that is always met."""
        if [each.number for each in self.kinds_of(side)] == [kind]:
            kind = NONE
        group = Group(self, Selection(side, kind, False, vec[i64](), squad, name))
        if armed and not self._is_always_armed(group):
            group = Group(self, Selection(side, kind, True, vec[i64](), squad, name))
        return self.groups.setdefault(group.key, group)

    def _is_always_armed(self, group: Group) -> bool:
        shots = [int(kind.weapon.ammo) for kind in group.kinds] + [int(each.ammo) for each in group.recruits]
        return len(shots) == 0 or min(shots) >= ENDLESS
