"""A position of Stealers as the set-up of a new scenario."""

from collections.abc import Collection, Iterator

from engine.core.continuation import Snapshot
from engine.core.edits import unused_id
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.core.objectives import Compared, Condition
from engine.core.references import references
from engine.core.remainder import Past, Remainder
from engine.core.stages import Proviso, Step
from engine.core.text import listed
from engine.stealers.edits.removals import without_door
from engine.stealers.edits.rows import rows_of, tiles_of
from engine.stealers.rules import position as play
from engine.stealers.rules.board import CLOSED_DOOR as IS_CLOSED
from engine.stealers.rules.board import DOOR, LOCKED, LOCKED_EXIT, NONE
from engine.stealers.rules.interface import StealersState
from engine.stealers.rules.objects import whereabouts
from engine.stealers.rules.tables import ENDLESS, MARINES, SIDE_IDS
from engine.stealers.scenario import templates
from engine.stealers.scenario.equipment_objectives import ObjectIs, PlaceObject
from engine.stealers.scenario.model import Blips, Object, Piece, StealersScenario
from engine.stealers.scenario.objectives import BringIn, Count, Kills, SetBlipsPerTurn, Trigger
from engine.stealers.scenario.squares import CLOSED_DOOR, FACINGS, OPEN_DOOR, Square

# The moments of a turn that have come by each phase.
_MOMENTS_PAST = {
    play.SET_UP: (),
    play.MARINES_PHASE: ("set-up", "turn-start"),
    play.REINFORCE_PHASE: ("set-up", "turn-start", "marines-end"),
    play.STEALERS_PHASE: ("set-up", "turn-start", "marines-end"),
}


def _is_counted(count: Count, piece: play.Piece) -> bool:
    """Of a piece that is out of play."""
    has_fate = piece.is_dead if count.where == "dead" else piece.has_exited and count.where in ("exited", "alive")
    wanted = (count.side, count.kind, count.squad, count.piece)
    own = (SIDE_IDS[piece.side], piece.kind.name, piece.squad, piece.name)
    is_meant = all(want in (None, has) for want, has in zip(wanted, own, strict=True))
    return has_fate and is_meant and (piece.has_ammo() or not count.has_ammo)


def _placed_by_triggers(scenario: StealersScenario) -> set[str]:
    return {part.object for _, part in walk(triggers_of(scenario)) if isinstance(part, PlaceObject)}


class _Remainder(Remainder[StealersScenario]):
    vocabulary = templates.Step.vocabulary

    def __init__(self, scenario: StealersScenario, state: StealersState, names: Collection[str]) -> None:
        """`names` are those of the pieces that are in play or may yet come."""
        self._position, self._names = state.position, names
        moments = ("set-up",) if state.position.stage == play.STARTING_TURN else _MOMENTS_PAST[state.position.phase]
        super().__init__(scenario, state.position.tables.triggers, state, moments)

    def past(self, condition: Compared) -> Past:
        if not isinstance(condition, Count):
            return Past(self._position.kills if isinstance(condition, Kills) else 0)
        gone = sum(_is_counted(condition, piece) for piece in self._position.pieces)
        return Past(gone) if condition.piece in (None, *self._names) else Past(gone, most=0)

    def is_settled(self, step: Step) -> bool | None:
        if (is_done := super().is_settled(step)) is not None:
            return is_done
        return None if all(name in self._names for name in references(step.replace(effects=()), "piece")) else False

    def verdict(self, condition: Condition) -> bool | None:
        """A scenario cannot say that an object is destroyed or carried out, only that it is not there."""
        if not isinstance(condition, ObjectIs):
            return None
        thing = next(thing for thing in self._position.objects if thing.rules.id == condition.object)
        if thing.status not in (play.EXITED, play.DESTROYED) or condition.object in _placed_by_triggers(self.scenario):
            return None
        fate = "exited" if thing.status == play.EXITED else "destroyed"
        return not condition.region and (condition.state == fate or (condition.state == "harmed" and thing.is_harmed()))

    def step_left(self, step: Step, so_far: int, visited: Collection[int]) -> Step:
        match step:
            case templates.KillQuota():
                return step.replace(kills=step.kills - so_far)
            case templates.Escape():
                return step.replace(marines=step.marines - so_far)
            case templates.HoldPlace() | templates.Survive():
                return step.replace(turns=step.turns - so_far)
            case templates.Visit():
                places = enumerate(dict.fromkeys(step.regions))
                return step.replace(regions=tuple(region for number, region in places if number not in visited))
        return step

    def proviso_left(self, proviso: Proviso) -> Proviso | None:
        if isinstance(proviso, templates.LoseNoMore):
            return proviso.replace(deaths=max(0, proviso.deaths - self._position.marines_dead()))
        return proviso if all(name in self._names for name in references(proviso, "piece")) else None


def _with_doors(scenario: StealersScenario, position: play.Position) -> StealersScenario:
    for door in scenario.doors():
        if not position.holds(position.board.numbers[door], DOOR):
            scenario = without_door(scenario, door)
    doors = {
        door: CLOSED_DOOR if position.holds(position.board.numbers[door], IS_CLOSED) else OPEN_DOOR
        for door in scenario.doors()
    }
    locked = tuple(door for door in doors if position.holds(position.board.numbers[door], LOCKED))
    return scenario.replace(rows=rows_of(tiles_of(scenario) | doors), locked_doors=locked)


def _square(position: play.Position, number: int) -> Square | None:
    return None if number == NONE else (position.board.xs[number], position.board.ys[number])


def _objects(scenario: StealersScenario, position: play.Position) -> Iterator[Object]:
    for before, thing in zip(scenario.objects, position.objects, strict=True):
        taken = 0 if thing.status == play.DESTROYED else thing.rules.hits - thing.hits
        at = _square(position, whereabouts(position, thing))
        yield before.replace(at=at, carried=thing.status == play.CARRIED, hits_taken=taken)


def _piece(scenario: StealersScenario, state: StealersState, piece: play.Piece, is_drawn: bool) -> Piece:
    """A blip that `is_drawn` has no value of its own, but draws one as the new game begins."""
    first, second = play.Stowed(piece.weapon, piece.ammo, piece.fired, piece.reloads, piece.jammed), piece.stowed
    if second is not None and piece.weapon is not piece.kind.weapon:
        first, second = second, first
    before = Piece(kind=piece.kind.name) if piece.recruit == NONE else scenario.pieces[piece.recruit]
    if piece.square == NONE and piece.entry == NONE:
        return before
    return before.replace(
        at=_square(state.position, piece.square),
        entry=None if piece.entry == NONE else scenario.entries[piece.entry].id,
        zone=None,
        facing="N" if piece.is_blip else FACINGS[piece.facing],
        value=state.values[piece.number] if piece.is_blip and not is_drawn else None,
        ammo=None if first.ammo in (ENDLESS, first.weapon.ammo) else first.ammo,
        second_ammo=None if second is None or second.ammo in (ENDLESS, second.weapon.ammo) else second.ammo,
        reloads=None if first.reloads == first.weapon.reloads else first.reloads,
        fired=0 if first.weapon.bursts_after == ENDLESS else first.fired,
        psi=None if piece.psi == piece.kind.psi else piece.psi,
        name=piece.name,
        squad=piece.squad or None,
    )


def _blips(blips: Blips, state: StealersState, returned: list[play.Piece]) -> Blips:
    """The `returned` blips, those that found no room, and one that waits to be placed go back into the bag."""
    position = state.position
    in_hand = [position.pieces[position.subject]] if position.decision == play.TO_REINFORCE else []
    is_set_up = position.phase == play.SET_UP
    total = None if position.reserve == ENDLESS else position.reserve + (0 if is_set_up else len(in_hand))
    if not blips.put_back:
        back = [*(state.values[blip.number] for blip in returned + in_hand if blip.from_bag), *state.lost_values]
        blips = blips.replace(bag={value: state.bag[value] + back.count(value) for value in blips.bag})
        if not any(blips.bag.values()):
            total = 0
        elif len(state.lost_values):
            total = min(position.in_bag + len(in_hand), ENDLESS if total is None else total)
    start = position.blips_due + len(in_hand) if is_set_up else 0
    return blips.replace(start=start, per_turn=position.blips_per_turn, total=total)


def _unplaced(scenario: StealersScenario, position: play.Position) -> Iterator[BringIn]:
    """The rest of a blip that is converting."""
    if position.unplaced:
        at = _square(position, position.origin)
        yield BringIn(kind=scenario.blips.become, count=position.unplaced, at=at, secrecy="known")


def _blips_come(position: play.Position) -> int:
    """Of this turn's. One that waits to be placed has not."""
    if position.phase not in (play.REINFORCE_PHASE, play.STEALERS_PHASE):
        return 0
    return max(0, position.blips_per_turn - position.blips_due - (position.decision == play.TO_REINFORCE))


def _changes_blips(scenario: StealersScenario) -> bool:
    return any(isinstance(part, SetBlipsPerTurn) for _, part in walk(triggers_of(scenario)))


def _with_fewer_blips_at_first(made: StealersScenario, come: int) -> StealersScenario:
    """So that those which have come this turn do not come twice."""
    names = [trigger.name for trigger in made.objectives]
    triggers = (
        Trigger(name=unused_id(name, names), when=when, turn=1, effects=(SetBlipsPerTurn(change="by", n=n),))
        for name, when, n in (("blips-have-come", "marines-end", -come), ("blips-as-usual", "turn-end", come))
    )
    return made.replace(objectives=(*triggers, *made.objectives))


def _caveats(scenario: StealersScenario, position: play.Position, is_dealt_again: bool) -> Iterator[str]:
    pieces = position.marines + position.swarm + position.lurkers
    if position.phase in (play.REINFORCE_PHASE, play.STEALERS_PHASE):
        yield "The turn begins again with the Marines' phase, so they act once more."
    if any(piece.ap < piece.kind.ap or piece.finished for piece in pieces):
        yield "Every piece has its full AP again."
    if position.phase != play.SET_UP:
        yield "Command points are drawn afresh."
    if position.unplaced:
        yield "The rest of the converting blip takes the nearest free squares."
    gone = {thing.rules.id for thing in position.objects if thing.status in (play.EXITED, play.DESTROYED)}
    lost = {
        "overwatch": any(piece.overwatch for piece in pieces),
        "guard": any(piece.guard for piece in pieces),
        "a second weapon's place in hand, reloads and wear": any(piece.stowed for piece in pieces),
        "the close combat under way": position.decision in (play.TO_DEFEND, play.TO_SPEND_PSI),
        "the fate of an object that a trigger can place again": not gone.isdisjoint(_placed_by_triggers(scenario)),
        "jams": any(piece.jammed for piece in pieces),
        "sustained fire": any(piece.aim != NONE for piece in pieces),
        "flames": len(position.fires) > 0,
        "a lurker's wait": any(piece.waiting for piece in pieces),
    }
    if things := [thing for thing, is_lost in lost.items() if is_lost]:
        yield f"Left out: {listed(things)}."
    if is_dealt_again and any(piece.is_blip for piece in pieces):
        yield "The blips' values are drawn again, since the Marines do not know them."


def snapshot_of(scenario: StealersScenario, state: StealersState, viewer: int) -> Snapshot[StealersScenario]:
    is_dealt_again = viewer == MARINES
    if is_dealt_again:
        state = state.resample(MARINES, 0)
    position = state.position
    in_play = position.marines + position.undeployed + position.swarm + position.lurkers
    draws_freely = scenario.blips.put_back and position.in_bag > 0
    unseen = [piece for piece in in_play if is_dealt_again and piece.is_blip]
    drawn = [blip for blip in unseen if blip.from_bag or blip.kind.is_ambush or draws_freely]
    numbers = position.board.numbers
    board = scenario.replace(
        exits=tuple(way.replace(locked=position.holds(numbers[way.at], LOCKED_EXIT)) for way in scenario.exits),
        entries=tuple(
            entry.replace(shut=bool(shut)) for entry, shut in zip(scenario.entries, position.shut, strict=True)
        ),
        pieces=tuple(_piece(scenario, state, piece, piece in drawn) for piece in in_play),
        objects=tuple(_objects(scenario, position)),
        blips=_blips(scenario.blips, state, drawn),
    )
    # Which pieces may yet come depends on which triggers are left, and that in turn on which pieces there are.
    names = {piece.name for piece in board.named_pieces()}
    while True:
        remainder = _Remainder(scenario, state, names)
        made = remainder.applied_to(board, *_unplaced(scenario, position))
        if names <= (left := {piece.name for piece in made.named_pieces()}):
            break
        names &= left
    made = _with_doors(made, position)
    objectives = tuple(trigger for trigger in made.objectives if trigger.effects)
    zones = made.zones if position.undeployed else ()
    made = made.replace(objectives=objectives, zones=zones)
    caveats = [*_caveats(scenario, position, is_dealt_again), *remainder.caveats]
    come = 0 if made.blips.total == 0 else _blips_come(position)
    if come and _changes_blips(made):
        caveats.append("This turn's blips come once more.")
    elif come:
        made = _with_fewer_blips_at_first(made, come)
    return Snapshot(made, tuple(caveats))
