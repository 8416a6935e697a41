"""Any sequence of edits can be undone, redone, saved and read again, and leaves nothing dangling."""

from hypothesis import given, settings
from hypothesis import strategies as st

from designer.base.document import Document
from engine.core.data import from_data, to_data
from engine.core.edits import Refused
from engine.core.problems import errors_in
from engine.formats.native.scenario_file import parse_scenario, scenario_text
from engine.games import game_named
from engine.stealers.edits import clipboard, entries_and_exits, floor, furnishings, markings, moving, pieces
from engine.stealers.edits.board import crop
from engine.stealers.edits.geometry import Motion, line, rectangle, reflection, rotation
from engine.stealers.edits.selection import AREA_KINDS, Selection, areas_in, things_in
from engine.stealers.edits.stamps import STAMPS
from engine.stealers.scenario.model import Object, Piece, StealersScenario
from tests.engine.stealers.test_edits import mission

TURNS = [Motion(), rotation(True), rotation(False), reflection(True), reflection(False)]
NAMES = st.one_of(st.sampled_from(["A", "B", "goal", "dock", " goal ", "", "a b", "x" * 300]), st.text(max_size=5))


def an_edit(draw, s):
    """One edit of any kind, aimed mostly at what is on the map."""

    def one_of(choices):
        if not (choices := list(choices)):
            raise Refused("There is nothing to edit.")
        return draw(st.sampled_from(choices))

    def square():
        near = st.tuples(st.integers(-3, 10), st.integers(-3, 7))
        return draw(st.one_of(st.sampled_from([*s.floor(), (0, 0)]), near, st.sampled_from([(250, 3), (-255, 0)])))

    def selection():
        kind = one_of(AREA_KINDS)
        return one_of(
            [
                lambda: Selection.between(s, square(), square()),
                lambda: Selection.of(one_of(things_in(s))),
                lambda: Selection.of(one_of(things_in(s)), one_of(things_in(s))),
                lambda: Selection.of_floor([one_of(s.floor())]) | Selection.of(one_of(things_in(s))),
                lambda: Selection.of_area(kind, one_of(areas_in(s, kind)).name),
                lambda: Selection.everything(s),
            ]
        )()

    def motion():
        return one_of(TURNS).then(Motion((draw(st.integers(-4, 4)), draw(st.integers(-4, 4)))))

    def index(items):
        return one_of(range(len(items)))

    def clip():
        return from_data(StealersScenario, to_data(clipboard.copy(s, selection())))

    def short_line():
        x, y = square()
        return line((x, y), (x + draw(st.integers(-4, 4)), y + draw(st.integers(-4, 4))))

    kind = one_of(AREA_KINDS)
    edits = [
        lambda: floor.paint(s, short_line()),
        lambda: floor.paint(s, rectangle(square(), square(), hollow=True)),
        lambda: floor.paint(s, floor.enclosed(s, square())),
        lambda: floor.delete(s, selection()),
        lambda: floor.set_door(s, square(), one_of("+/.")),
        lambda: floor.make_section(s, short_line()),
        lambda: floor.merge_sections(s, short_line()),
        lambda: floor.find_sections(s, short_line()),
        lambda: entries_and_exits.add_entry(s, square()),
        lambda: entries_and_exits.add_exit(s, square()),
        lambda: entries_and_exits.change_way(s, index(s.entries), id=draw(NAMES)),
        lambda: entries_and_exits.move_way(s, index(entries_and_exits.ways_of(s)), square()),
        lambda: entries_and_exits.turn_way(s, index(entries_and_exits.ways_of(s)), True),
        lambda: pieces.add_pieces(s, Piece(kind=one_of(s.rules.kinds), at=square())),
        lambda: pieces.add_pieces(s, Piece(kind=one_of(s.rules.kinds), entry=one_of(s.entries).id)),
        lambda: pieces.add_squad(s, square()),
        lambda: pieces.add_squad_to_zone(s, one_of(s.zones).name),
        lambda: pieces.change_pieces(s, [index(s.pieces)], kind=one_of(s.rules.kinds), name=draw(NAMES)),
        lambda: pieces.remove_piece(s, index(s.pieces)),
        lambda: pieces.swap_pieces(s, index(s.pieces), index(s.pieces)),
        lambda: markings.add_area(s, kind, short_line()),
        lambda: markings.reshape_area(s, kind, index(areas_in(s, kind)), short_line(), short_line()),
        lambda: markings.rename_area(s, kind, index(areas_in(s, kind)), draw(NAMES)),
        lambda: markings.add_label(s, square(), draw(NAMES)),
        lambda: markings.change_label(s, index(s.labels), draw(NAMES)),
        lambda: furnishings.add_object(s, Object(id="box", at=square(), blocks=draw(st.booleans()))),
        lambda: furnishings.add_object(s, Object(id="relic", at=one_of(s.pieces).at, carried=True)),
        lambda: furnishings.change_object(s, index(s.objects), id=draw(NAMES)),
        lambda: furnishings.add_ladder(s, square(), square()),
        lambda: furnishings.add_console(s, square()),
        lambda: furnishings.set_lock(s, one_of(s.doors()), True),
        lambda: moving.move(s, selection(), motion()),
        lambda: moving.turn(s, selection(), one_of(TURNS)),
        lambda: clipboard.duplicate(s, selection()),
        lambda: clipboard.paste(s, clip(), motion()),
        lambda: clipboard.paste(s, one_of(STAMPS.values()), motion(), stamp=True),
        lambda: crop(s),
    ]
    return one_of(edits)()


@settings(max_examples=40)
@given(st.data())
def test_edits_undo_redo_save_and_leave_no_error(qapp, data):
    document = Document(first := mission())
    history = [first]
    for _ in range(data.draw(st.integers(6, 14))):
        try:
            edited = an_edit(data.draw, document.scenario)
        except Refused:
            continue
        scenario = edited.scenario
        assert parse_scenario(scenario_text(scenario).encode(), "edited.json") == scenario
        assert not errors_in(game_named("stealers").check(scenario))
        assert edited.selection.still_in(scenario) == edited.selection
        document.edit(scenario, "Edit")
        if scenario != history[-1]:
            history.append(scenario)
    assert document.undo_stack.count() == len(history) - 1
    for earlier in reversed(history[:-1]):
        document.undo_stack.undo()
        assert document.scenario == earlier
    assert document.scenario == mission()
    while document.undo_stack.canRedo():
        document.undo_stack.redo()
    assert document.scenario == history[-1]
