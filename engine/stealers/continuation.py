"""A game of Stealers, carried on in another scenario."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.continuation import Continuation, Snapshot
from engine.core.errors import Unplayable
from engine.core.runtime.state import State
from engine.stealers.edits.geometry import Motion, reflection, rotation
from engine.stealers.edits.relocation import carried
from engine.stealers.edits.renumbering import shift_between
from engine.stealers.edits.rows import rows_of, tiles_of
from engine.stealers.rules import blips
from engine.stealers.rules.board import DOOR, LOCKED, NONE, PIECE
from engine.stealers.rules.consoles import note_ready_consoles
from engine.stealers.rules.interface import StealersState
from engine.stealers.rules.position import TO_REINFORCE, Piece, Position, Stowed
from engine.stealers.rules.tables import ENDLESS, Kind, Tables
from engine.stealers.rules.turns import play_on
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import FACINGS, lurking_place, place_of, square_of
from engine.stealers.snapshot import snapshot_of


class StealersContinuation(Continuation[StealersScenario]):
    def snapshot(self, state: State, viewer: int) -> Snapshot[StealersScenario]:
        return snapshot_of(self.scenario, cast(StealersState, state), viewer)

    def move_over(self, state: State, edited: StealersScenario, fresh: State) -> None:
        entries = {entry.id for entry in edited.entries}
        self._check_same(
            edited,
            {
                "the floor": lambda each: list(each.floor()),
                "the pieces": lambda each: [one for one in each.pieces if one.at or one.entry in (None, *entries)],
                "the starting blips": lambda each: each.blips.start,
                "the bag": lambda each: each.blips.put_back or each.blips.bag,
                "the objects": lambda each: [one.replace(toughness=1, wanders=0) for one in each.objects],
            },
        )
        game, begun = cast(StealersState, state), cast(StealersState, fresh)
        position, new = game.position, begun.position.tables
        if _armoury(position.tables) != _armoury(new):
            raise Unplayable("the kinds in play, and what they carry, cannot be changed in the middle of a game")
        self._move_marks(game, position.tables.triggers, edited, new.triggers)
        self._move_pieces(position, edited, new)
        _move_doors(position, new)
        _move_entries(position, new)
        _move_blips(game, new)
        position.cp_spent = min(position.cp_spent, new.numbers.most_cp + position.extra_cp)
        for thing, rules in zip(position.objects, new.objects, strict=True):
            thing.rules = rules
        position.tables, position.board, position.numbers = new, new.board, new.numbers
        game.slots, game.preset_values = new.slots, begun.preset_values
        note_ready_consoles(game)
        if position.decision == TO_REINFORCE and not len(game.legal_moves()):
            blips.lose_blip(game, position.pieces[position.subject])
            position.decision = NONE
            play_on(game)
        if not game.is_over() and not len(game.legal_moves()):
            raise Unplayable("this edit leaves the decision at hand with no answer")

    def _move_pieces(self, position: Position, edited: StealersScenario, new: Tables) -> None:
        """A piece keeps what it has spent of its AP and ammunition."""
        listed = self.scenario.pieces
        kept = [index for index, piece in enumerate(listed) if piece in edited.pieces]
        for piece in position.pieces:
            was, piece.kind = piece.kind, new.kinds[piece.kind.number]
            if not piece.finished:
                piece.ap = max(0, piece.ap + piece.kind.ap - was.ap)
            own = None if piece.recruit == NONE else listed[piece.recruit]
            if own is None or own.psi is None:
                piece.psi = _changed(piece.psi, was.psi, piece.kind.psi)
            _move_weapons(piece, was, has_own_ammo=own is not None and own.ammo is not None)
            piece.recruit = kept.index(piece.recruit) if piece.recruit in kept else NONE

    def _renumbering(self, edited: StealersScenario) -> tuple[Motion, dict[str, str]]:
        """How the squares have moved, and the new id of each entry point."""
        motion = max(_motions(self.scenario, edited), key=lambda tried: _fit(self.scenario, edited, tried))
        ids = {(entry.at, entry.side): entry.id for entry in edited.entries}
        entries = {old.id: ids.get((motion(old.at), motion.face(old.side)), old.id) for old in self.scenario.entries}
        return motion, entries

    def drawn_places(self, state: State) -> set[str]:
        position = cast(StealersState, state).position
        return {position.board.places[piece.square] for piece in position.swarm if piece.kind.is_ambush}

    def places_in(self, edited: StealersScenario) -> Callable[[str], str]:
        motion, entries = self._renumbering(edited)
        lurking = {lurking_place(old): lurking_place(new) for old, new in entries.items()}
        return lambda place: place_of(motion(square)) if (square := square_of(place)) else lurking.get(place, place)

    def translation(self, edited: StealersScenario) -> Callable[[str], str]:
        motion, entries = self._renumbering(edited)

        def operand(verb: str, word: str) -> str:
            entry, mark, rank = word.partition("#")
            if mark or verb == "reinforce":
                return entries.get(entry, entry) + mark + rank
            if square := square_of(word):
                return place_of(motion(square))
            return next((motion.face(facing) for facing in FACINGS if facing == word), word)

        def translated(move: str) -> str:
            verb, *words = move.split()
            return " ".join([verb, *(operand(verb, word) for word in words)])

        return translated


def _changed(left: int, old_full: int, new_full: int) -> int:
    """What is left of a supply, had it begun as `new_full`."""
    if old_full == new_full:
        return left
    return new_full if ENDLESS in (old_full, new_full) else max(0, left + new_full - old_full)


def _armoury(tables: Tables) -> list[tuple[str, str, str]]:
    return [
        (kind.name, kind.weapon.name, kind.second_weapon.name if kind.second_weapon else "") for kind in tables.kinds
    ]


def _move_weapons(piece: Piece, was: Kind, *, has_own_ammo: bool) -> None:
    def moved(held: Stowed) -> Stowed:
        old, is_first = held.weapon, held.weapon is was.weapon
        new = piece.kind.weapon if is_first else piece.kind.second_weapon or old
        ammo = held.ammo if is_first and has_own_ammo else _changed(held.ammo, old.ammo, new.ammo)
        return Stowed(new, ammo, held.fired, _changed(held.reloads, old.reloads, new.reloads), held.jammed)

    in_hand = moved(Stowed(piece.weapon, piece.ammo, piece.fired, piece.reloads, piece.jammed))
    piece.weapon, piece.ammo, piece.reloads = in_hand.weapon, in_hand.ammo, in_hand.reloads
    piece.stowed = moved(piece.stowed) if piece.stowed else None


def _move_doors(position: Position, new: Tables) -> None:
    """Only a door that the edit has changed is set afresh, and none is put under a piece."""
    cells = position.cells
    for square in {*position.board.doors, *new.board.doors}:
        if new.board.cells[square] != position.board.cells[square]:
            door = 0 if position.holds(square, PIECE) else new.board.cells[square] & DOOR
            cells[square] = cells[square] & ~DOOR | door
        if (square in new.locked) != (square in position.tables.locked):
            cells[square] = cells[square] | LOCKED if square in new.locked else cells[square] & ~LOCKED
    position.cells, position.sight_changed = cells, True


def _move_entries(position: Position, new: Tables) -> None:
    """What lurks at an entry point goes with it."""
    old, numbers = position.tables.entries, {entry.name: number for number, entry in enumerate(new.entries)}
    shut = {(entry.name, entry.shut): position.shut[number] for number, entry in enumerate(old)}
    position.shut = vec[i64]([shut.get((entry.name, entry.shut), int(entry.shut)) for entry in new.entries])
    for lurker in position.lurkers:
        lurker.entry = numbers.get(old[lurker.entry].name, NONE)
        if lurker.entry == NONE and position.active == lurker.number:
            position.active = NONE
    position.lurkers = [lurker for lurker in position.lurkers if lurker.entry != NONE]


def _move_blips(game: StealersState, new: Tables) -> None:
    position, old = game.position, game.position.numbers
    position.blips_per_turn = _changed(position.blips_per_turn, old.blips_per_turn, new.numbers.blips_per_turn)
    position.reserve = _changed(position.reserve, old.reinforcements, new.numbers.reinforcements)
    if new.numbers.put_back:
        game.bag, position.in_bag = new.numbers.bag[:], sum(new.numbers.bag)


def _motions(earlier: StealersScenario, later: StealersScenario) -> Iterator[Motion]:
    """The best shift for the board as it is, and then for each way of turning or flipping it."""
    tiles, turn = tiles_of(earlier), Motion()
    yield Motion(shift_between(earlier, later))
    if earlier.rows == later.rows or not tiles:
        return
    for _ in range(4):
        turn = turn.then(rotation(True))
        for way in (turn, turn.then(reflection(True))):
            corner = [min(axis) for axis in zip(*map(way, tiles), strict=True)]
            way = replace(way, offset=(-corner[0], -corner[1]))
            turned = carried(earlier, None, way).replace(rows=rows_of({way(at): tile for at, tile in tiles.items()}))
            yield way.then(Motion(shift_between(turned, later)))


def _fit(earlier: StealersScenario, later: StealersScenario, motion: Motion) -> int:
    """How many squares and pieces it lays on their like."""
    standing = {(piece.kind, piece.at, piece.facing) for piece in later.pieces}
    pieces = ((piece.kind, motion(piece.at), motion.face(piece.facing)) for piece in earlier.pieces if piece.at)
    floor = sum(later.tile(motion(at)) == tile for at, tile in tiles_of(earlier).items())
    return floor + sum(piece in standing for piece in pieces)
