"""Any sequence of edits, undone, gives the first scenario and, redone, the last. Each step saves and reloads equal."""

from contextlib import suppress
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from designer.base.document import Document
from engine.core.edits import Refused
from engine.core.problems import errors_in
from engine.formats.native.scenario_file import parse_scenario, scenario_text
from engine.intruder.edits import clipboard, moving, pieces, rooms, selection
from engine.intruder.game import GAME
from engine.intruder.scenario.layout import laid_out, positions
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.terms import CounterKind, LinkKind, RoomKind
from tests.engine.intruder.small_ship import SHIP

UNPLACED = SHIP.replace(rooms=tuple(room.replace(at=None) for room in SHIP.rooms))
COORDINATES = st.integers(-8, 8) | st.floats(-9, 9) | st.sampled_from([-100_000, 100_000, 1e7])
SPOTS = st.tuples(COORDINATES, COORDINATES)
WORDS = st.text(max_size=8) | st.sampled_from(["lab", "c1", "7", "İ" * 60, "x" * 200, "x" * 201, "\ud800"])


def edits(draw, ship):
    def one(kinds):
        return draw(st.sampled_from(get_args(kinds)))

    def room():
        return draw(st.sampled_from([room.id for room in ship.rooms]))

    def some(things):
        return draw(st.sets(st.sampled_from(things), max_size=3)) if things else ()

    def chosen():
        lists = {name: some(range(len(getattr(ship, name)))) for name in ("links", *pieces.piece_lists(ship))}
        return selection.Selection.of(rooms=some([room.id for room in ship.rooms]), **lists)

    def member():
        return draw(st.integers(0, len(ship.crew) - 1))

    yield lambda: rooms.add_room(ship, draw(SPOTS), one(RoomKind))
    yield lambda: pieces.set_pool(ship, one(CounterKind), draw(st.integers(-1, 1001)))
    yield lambda: pieces.set_power(
        ship,
        draw(st.sampled_from(["powers", "known_powers"])),
        draw(st.sampled_from([*ship.rules.powers, "none"])),
        draw(st.integers(0, 101)),
    )
    if ship.rooms:
        yield from (
            lambda: rooms.set_name(ship, room(), draw(WORDS)),
            lambda: rooms.set_id(ship, room(), draw(WORDS)),
            lambda: rooms.set_kind(ship, chosen().rooms, one(RoomKind)),
            lambda: rooms.join(ship, room(), room(), one(LinkKind)),
            lambda: rooms.set_exit(ship, room(), draw(st.integers(1, 6)), (draw(st.booleans()) and room()) or None),
            lambda: rooms.reset_exits(ship, [room()]),
            lambda: pieces.add_crew(ship, room(), draw(st.sampled_from(list(ship.rules.roles)))),
            lambda: pieces.add_whole_crew(ship, room()),
            lambda: pieces.add_item(ship, room(), draw(st.sampled_from(list(ship.rules.items)))),
            lambda: pieces.add_usual_items(ship),
            lambda: pieces.add_counter(ship, room(), draw(st.sampled_from([None, "animal"])), draw(st.booleans())),
            lambda: pieces.scatter_counters(ship),
            lambda: moving.delete(ship, chosen()),
            lambda: moving.move_pieces(ship, chosen(), room()),
            lambda: moving.Lifted(ship, chosen().rooms).moved(draw(SPOTS)),
            lambda: moving.rotate(ship, chosen().rooms, draw(st.booleans())),
            lambda: moving.flip(ship, chosen().rooms, draw(st.booleans())),
            lambda: clipboard.duplicate(ship, chosen()).scenario,
            lambda: clipboard.paste(ship, clipboard.copy(ship, chosen()), draw(SPOTS), room()).scenario,
            lambda: laid_out(ship),
        )
    if ship.crew:
        yield lambda: pieces.give(ship, [member()], draw(st.sampled_from(list(ship.rules.items))))
        yield lambda: pieces.take_away(ship, member(), 0)
        yield lambda: pieces.change(ship, "crew", [member()], draw(st.sampled_from(["id", "name"])), draw(WORDS))


@settings(max_examples=50)
@given(st.sampled_from([SHIP, UNPLACED, Scenario()]), st.data())
def test_any_edits_can_be_undone_redone_saved_and_read(qapp, first, data):
    document = Document(first)
    for _ in range(12):
        edit = data.draw(st.sampled_from(list(edits(data.draw, document.scenario))))
        with suppress(Refused):
            document.edit(edit(), "Edit")
        ship = document.scenario
        assert parse_scenario(scenario_text(ship).encode(), "saved") == ship
        assert all(problem.where.startswith("pool") for problem in errors_in(GAME.check(ship)))
        assert len(set(positions(ship).values())) == len(ship.rooms)
    document.undo_stack.setIndex(0)
    assert document.scenario == first
    document.undo_stack.setIndex(document.undo_stack.count())
    assert document.scenario == ship
