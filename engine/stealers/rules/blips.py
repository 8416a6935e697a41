"""Blips are drawn, lurk and enter (S13 to S17)."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.rules.ambush import draw_ambush_value
from engine.stealers.rules.board import NONE
from engine.stealers.rules.narration import counted, name_of, tell, tell_at_entry, tell_entering, tell_secret
from engine.stealers.rules.position import SET_UP, TO_REINFORCE, Piece, Position, Stowed, drop
from engine.stealers.rules.sight import is_beside_marine, is_seen
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import ENDLESS, STEALERS, Recruit
from engine.stealers.rules.verb import LURKER_PATTERN, Action, Choice, Operand, read_entry


def draw_value(state: GameState, blip: Piece) -> None:
    """S13. A blip that must have a value when the bag has run out is drawn as from the full bag."""
    position = state.position
    if position.in_bag == 0:
        state.values[blip.number] = value_from_full_bag(state)
        return
    value = state.chance.weighted(state.bag)
    state.values[blip.number] = value
    if not position.numbers.put_back:
        blip.from_bag = True
        state.bag[value] -= 1
        position.in_bag -= 1


def new_recruit(state: GameState, recruit: Recruit) -> Piece:
    """A blip has the value that the scenario gives it, or else draws one."""
    piece = state.new_piece(recruit.kind)
    piece.facing = recruit.facing
    piece.ammo = recruit.ammo
    piece.reloads = recruit.reloads
    piece.fired = recruit.fired
    piece.psi = recruit.psi
    if piece.stowed is not None and recruit.second_ammo != NONE:
        piece.stowed = Stowed(piece.stowed.weapon, recruit.second_ammo, 0, piece.stowed.reloads, False)
    piece.name = recruit.name
    piece.squad = recruit.squad
    if piece.is_blip:
        state.values[piece.number] = state.preset_values[recruit.number]
        if state.values[piece.number] == NONE and piece.kind.is_ambush:
            state.values[piece.number] = draw_ambush_value(state)
        elif state.values[piece.number] == NONE:
            draw_value(state, piece)
    return piece


def value_from_full_bag(state: GameState) -> i64:
    bag = state.position.numbers.bag
    for held in bag:
        if held > 0:
            return state.chance.weighted(bag)
    return 1


def blips_to_come(position: Position) -> i64:
    """`ENDLESS` when nothing caps them."""
    if position.blips_per_turn == 0 or position.in_bag == 0:
        return 0
    return position.reserve if position.numbers.put_back else min(position.reserve, position.in_bag)


def blips_lurking_at(position: Position, entry: i64) -> i64:
    blips: i64 = 0
    for lurker in position.lurkers:
        if lurker.entry == entry and lurker.is_blip:
            blips += 1
    return blips


def has_room(position: Position, entry: i64) -> bool:
    """S14: lurking Stealers do not count."""
    return blips_lurking_at(position, entry) < position.numbers.max_lurking


def why_not_reinforcing(position: Position, entry: i64) -> str | None:
    if position.shut[entry]:
        return "That entry point is shut (S31)."
    return None if has_room(position, entry) else "That entry point has no room for another blip (S14)."


def marine_is_within(position: Position, square: i64, distance: i64) -> bool:
    """The bare board's distances are remembered, and objects that block can only lengthen them."""
    for marine in position.marines:
        may_be_near = i64(position.board.steps_from(square)[marine.square]) <= distance
        if may_be_near and i64(position.steps_from(square)[marine.square]) <= distance:
            return True
    return False


def must_wait(position: Position, entry: i64) -> bool:
    """S15: a Marine is near the entry square."""
    return marine_is_within(position, position.tables.entries[entry].square, position.numbers.wait_distance)


def lurk(state: GameState, piece: Piece, entry: i64, waiting: bool) -> None:
    piece.entry = entry
    piece.waiting = waiting
    state.position.lurkers.append(piece)
    if state.log is not None:
        name = state.position.tables.entries[entry].name
        text = f"{name_of(state, piece)} lurks at entry point {name}{', and must wait a turn' if waiting else ''}"
        tell_at_entry(state, "action", text, entry)


def draw_next_blip(state: GameState) -> None:
    """S13: its value is drawn before it is placed. S14: with no room anywhere, it is lost."""
    position = state.position
    position.blips_due -= 1
    if position.phase != SET_UP and position.reserve != ENDLESS:
        position.reserve -= 1
    blip = state.new_piece(position.tables.blip)
    draw_value(state, blip)
    if state.log is not None:
        hidden = counted(state.values[blip.number], position.tables.hidden.name)
        tell_secret(state, STEALERS, f"the new blip hides {hidden}")
    for entry in range(i64(len(position.tables.entries))):
        if why_not_reinforcing(position, entry) is None:
            position.ask(STEALERS, TO_REINFORCE, blip.number)
            return
    lose_blip(state, blip)


def lose_blip(state: GameState, blip: Piece) -> None:
    if blip.from_bag:
        state.lost_values = append(state.lost_values, state.values[blip.number])
    state.values[blip.number] = 0
    if state.log is not None:
        tell(state, "action", "a blip finds no room, and is lost", STEALERS, [])


@final
class _EntryPoint(Operand):
    pattern = r"[^\s#]+"

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return position.tables.entries[detail].name

    def read(self, position: Position, origin: i64, text: str) -> i64:
        return read_entry(position, text)


@final
class Reinforce(Choice):
    def __init__(self) -> None:
        super().__init__("reinforce A", [TO_REINFORCE], _EntryPoint())

    def options(self, position: Position) -> vec[i64]:
        return vec[i64](list(range(len(position.tables.entries))))

    def why_not(self, position: Position, entry: i64) -> str | None:
        return why_not_reinforcing(position, entry)

    def apply(self, state: GameState, decision: i64, entry: i64) -> None:
        """S7: the starting blips never wait."""
        position = state.position
        lurk(state, position.pieces[position.subject], entry, position.phase != SET_UP and must_wait(position, entry))


@final
class Enter(Action):
    def __init__(self) -> None:
        super().__init__("enter A#1", piece_pattern=LURKER_PATTERN, for_lurkers=True)

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.enter

    def why_not(self, position: Position, lurker: Piece, detail: i64) -> str | None:
        if lurker.entry == NONE:
            return "Only a lurker can enter (S16)."
        if lurker.waiting:
            return "A Marine was near when this lurker was placed, so it waits until the next turn (S15)."
        if position.shut[lurker.entry]:
            return "That entry point is shut (S31)."
        square = position.tables.entries[lurker.entry].square
        if not position.is_clear(square):
            return "The entry square must be free, not a closed door and not burning (S16)."
        if lurker.is_blip and not lurker.kind.is_ambush and is_beside_marine(position, square):
            return "A blip may not enter next to a Marine (S17)."
        if lurker.is_blip and not lurker.kind.is_ambush and is_seen(position, square):
            return "A blip may not enter where a Marine would see it (S17)."
        return None

    def apply(self, state: GameState, lurker: Piece, detail: i64) -> None:
        """S16: a Stealer arrives facing away from its lurking area."""
        number = lurker.entry
        entry = state.position.tables.entries[number]
        drop(state.position.lurkers, lurker)
        lurker.entry = NONE
        lurker.facing = entry.inward
        lurker.has_stepped = True
        state.bring_on(lurker, entry.square)
        state.count(state.slots.entries + number, 1)
        if state.log is not None:
            tell_entering(state, lurker, number)
