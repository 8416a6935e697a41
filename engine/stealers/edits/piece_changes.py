"""The edits of a mission's pieces that Suggest may try, and the counts of pieces that Tune may vary."""

from collections.abc import Sequence
from functools import partial

from engine.core.changes import Change, ChangeKind, Stock
from engine.core.edits import Refused
from engine.core.text import capital, in_words
from engine.stealers.edits.board import Edited
from engine.stealers.edits.geometry import Motion, beyond, middle_square
from engine.stealers.edits.map_changes import Changes, area_moves, later, places_of, thinned
from engine.stealers.edits.moving import move
from engine.stealers.edits.pieces import add_pieces, change_pieces, natural_facing, remove_piece
from engine.stealers.edits.removals import piece_title, places_of_piece
from engine.stealers.edits.selection import Selection, Thing
from engine.stealers.edits.sites import Sites
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import AHEAD, FACINGS, FLOOR, Square, lurking_place, place_of

MARINE = ChangeKind("marine", "Marines", "pieces")
STEALER = ChangeKind("stealer", "Blips and Stealers", "pieces")
OBJECT = ChangeKind("object", "Objects", "pieces")
START = ChangeKind("start", "The start", "pieces")


def _free_square_near(scenario: StealersScenario, start: Square) -> Square:
    """On this side of any door."""
    taken, reached = {piece.at for piece in scenario.pieces}, [start]
    for square in reached:
        if square not in taken:
            return square
        around = (beyond(square, side) for side in FACINGS)
        reached += [near for near in around if near not in reached and scenario.tile(near) == FLOOR]
    raise Refused(f"There is no free square near {place_of(start)}.")


def _one_more(scenario: StealersScenario, kind: str) -> Piece:
    """Beside the last of its kind. A first blip lurks."""
    last = next((piece for piece in reversed(scenario.pieces) if piece.kind == kind), None)
    if last is None:
        if not scenario.entries:
            raise Refused("There is no entry point for a blip to lurk at.")
        return Piece(kind=kind, entry=min(scenario.entries, key=lambda entry: entry.shut).id)
    return last.replace(name="", at=last.at and _free_square_near(scenario, last.at))


def with_count(scenario: StealersScenario, kind: str, count: int) -> StealersScenario:
    """The last go first, and named pieces last of all."""
    indexes = [index for index, piece in enumerate(scenario.pieces) if piece.kind == kind]
    surplus = sorted(indexes, key=lambda index: not scenario.pieces[index].name)[count:]
    for index in sorted(surplus, reverse=True):
        scenario = remove_piece(scenario, index).scenario
    for _ in range(count - len(indexes)):
        scenario = add_pieces(scenario, _one_more(scenario, kind)).scenario
    return scenario


def stocks(scenario: StealersScenario) -> list[Stock[StealersScenario]]:
    kinds = [piece.kind for piece in scenario.pieces]
    return [
        Stock(kind, f"Pieces › {capital(kind)}", kinds.count(kind), partial(with_count, scenario, kind))
        for kind in dict.fromkeys([*kinds, BLIP])
    ]


def _swapped(scenario: StealersScenario, first: int, second: int) -> Edited:
    one, other = scenario.pieces[first], scenario.pieces[second]
    halfway = change_pieces(scenario, [first], at=other.at, facing=other.facing).scenario
    return change_pieces(halfway, [second], at=one.at, facing=one.facing)


def _marines(scenario: StealersScenario, marines: dict[int, Piece]) -> Changes:
    for kind in dict.fromkeys(piece.kind for piece in marines.values()):
        try:
            recruit = _one_more(scenario, kind)
        except Refused:
            continue
        where = f"at {place_of(recruit.at)}" if recruit.at else f"to “{recruit.zone}”"
        make, new = later(add_pieces, scenario, recruit), places_of_piece(scenario, recruit)
        yield Change(MARINE, f"Add {in_words(1, kind)} {where}.", make, new=new, favours=0)
    standing = [index for index, piece in marines.items() if piece.at]
    for first, second in ((a, b) for place, a in enumerate(standing) for b in standing[place + 1 : place + 5]):
        one, other = marines[first], marines[second]
        if one.kind != other.kind and one.squad == other.squad:
            sentence = f"Swap {piece_title(scenario, first)} and {piece_title(scenario, second)}."
            new = (*places_of_piece(scenario, one), *places_of_piece(scenario, other))
            yield Change(MARINE, sentence, later(_swapped, scenario, first, second), new=new)


def _starts(scenario: StealersScenario, marines: dict[int, Piece]) -> Changes:
    for squad in dict.fromkeys(piece.squad for piece in marines.values() if piece.at):
        members = [piece for piece in marines.values() if piece.at and piece.squad == squad]
        squares, (dx, dy) = [piece.at for piece in members if piece.at], AHEAD[members[0].facing]
        for steps in (-4, -2, -1, 1, 2, 4):
            motion = Motion((dx * steps, dy * steps))
            if all(scenario.tile(motion(square)) == FLOOR for square in squares):
                who, way = f"“{squad}”" if squad else "the Marines", "forward" if steps > 0 else "back"
                make = later(move, scenario, Selection.of(*(Thing("piece", at) for at in squares)), motion)
                sentence = f"Start {who} {in_words(abs(steps), 'square', one='one')} further {way}."
                yield Change(START, sentence, make, places_of(squares), places_of(map(motion, squares)), also=(MARINE,))


def _lairs(sites: Sites) -> Sequence[Square]:
    """The middle of each empty room."""
    return thinned([at for room in sites.rooms if room and sites.is_bare(at := middle_square(room))])


def _with_object_at(scenario: StealersScenario, index: int, at: Square) -> StealersScenario:
    objects = scenario.objects
    return scenario.replace(objects=(*objects[:index], objects[index].replace(at=at), *objects[index + 1 :]))


def _objects(scenario: StealersScenario, sites: Sites) -> Changes:
    for index, thing in enumerate(scenario.objects):
        if thing.at and not thing.carried:
            for at in _lairs(sites):
                make, sentence = partial(_with_object_at, scenario, index, at), f"“{thing.name or thing.id}”"
                yield Change(
                    OBJECT, f"Move {sentence} to {place_of(at)}.", make, (place_of(thing.at),), (place_of(at),)
                )


def _stealers(scenario: StealersScenario, sites: Sites, marines: dict[int, Piece]) -> Changes:
    lairs = _lairs(sites)
    for entry in scenario.entries:
        make, new = later(add_pieces, scenario, Piece(kind=BLIP, entry=entry.id)), (lurking_place(entry.id),)
        yield Change(STEALER, f"Add a blip that lurks at entry point {entry.id}.", make, new=new, favours=1)
    for at, kind in ((at, kind) for at in lairs for kind in (BLIP, scenario.blips.become)):
        make = later(add_pieces, scenario, Piece(kind=kind, at=at, facing=natural_facing(scenario, at, "stealers")))
        yield Change(STEALER, f"Add {in_words(1, kind)} at {place_of(at)}.", make, new=(place_of(at),), favours=1)
    for index, piece in enumerate(scenario.pieces):
        for at in lairs if piece.at and index not in marines else ():
            sentence, gone = f"Move {piece_title(scenario, index)} to {place_of(at)}.", places_of_piece(scenario, piece)
            yield Change(STEALER, sentence, later(change_pieces, scenario, [index], at=at), gone, (place_of(at),))


def piece_changes(scenario: StealersScenario, sites: Sites) -> Changes:
    sides = [scenario.rules.side_of(piece.kind) for piece in scenario.pieces]
    marines = {index: piece for index, piece in enumerate(scenario.pieces) if sides[index] == "marines"}
    for index, piece in enumerate(scenario.pieces):
        kind, favours = (MARINE, 1) if index in marines else (STEALER, 0)
        make, gone = later(remove_piece, scenario, index), places_of_piece(scenario, piece)
        yield Change(kind, f"Remove {piece_title(scenario, index)}.", make, gone, favours=favours)
    yield from _marines(scenario, marines)
    yield from _starts(scenario, marines)
    yield from area_moves(scenario, sites, "zone", START)
    yield from _stealers(scenario, sites, marines)
    yield from _objects(scenario, sites)
