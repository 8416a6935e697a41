"""What can be done with selected floor, for the Edit menu, the context menu and the inspector."""

from collections.abc import Callable
from functools import partial

from designer.base.commands import Command
from designer.stealers.edit.bench import Bench
from engine.stealers.edits import floor, markings
from engine.stealers.edits.finishing import Edited
from engine.stealers.edits.selection import AreaKind, Selection, things_in
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.squares import Square


def make_area(bench: Bench, kind: AreaKind, name: str = "") -> bool:
    squares = bench.selection.squares(bench.scenario)
    return bench.apply(lambda scenario: markings.add_area(scenario, kind, squares, name), f"Add {kind}", select=True)


def floor_commands(bench: Bench) -> list[Command]:
    def numbers() -> set[int]:
        if not any_floor() or bench.is_fresh_stroke:
            return set()
        return set(map(division_of(bench.scenario).numbers.__getitem__, bench.selection.floor))

    def any_floor() -> bool:
        return bool(bench.selection.floor)

    def is_no_section() -> bool:
        return (
            len(numbers()) > 1 or floor.whole_sections(bench.scenario, bench.selection.floor) != bench.selection.floor
        )

    def any_by_hand() -> bool:
        return any(number < division_of(bench.scenario).listed for number in numbers())

    def divide(edit: Callable[[StealersScenario, frozenset[Square]], Edited], text: str) -> Callable[[], bool]:
        return lambda: bench.apply(lambda scenario: edit(scenario, bench.selection.floor), text, select=True)

    def name_new(kind: AreaKind) -> None:
        if make_area(bench, kind):
            bench.naming_asked.emit()

    def pieces() -> Selection:
        return Selection.of(
            *(
                thing
                for thing in things_in(bench.scenario)
                if thing.kind == "piece" and thing.at in bench.selection.floor
            )
        )

    table: list[tuple[str, str, Callable[[], object], str, str, Callable[[], bool]]] = [
        ("make-region", "Make a region", partial(name_new, "region"), "Ctrl+G", "bullseye-arrow", any_floor),
        ("make-zone", "Make a deployment zone", partial(name_new, "zone"), "", "select-marker", any_floor),
        (
            "split",
            "Split off as a section",
            divide(floor.make_section, "Split off a section"),
            "",
            "call-split",
            lambda: bool(numbers()) and is_no_section(),
        ),
        (
            "merge",
            "Merge the sections",
            divide(floor.merge_sections, "Merge sections"),
            "",
            "call-merge",
            lambda: len(numbers()) > 1,
        ),
        (
            "find",
            "Find the sections automatically",
            divide(floor.find_sections, "Find sections"),
            "",
            "auto-fix",
            any_by_hand,
        ),
        (
            "only-pieces",
            "Select only the pieces",
            lambda: bench.select(pieces()),
            "",
            "shield-account",
            lambda: any_floor() and bool(pieces()),
        ),
    ]
    return [
        Command(f"floor-{name}", text, run, "Edit/Selected floor", "floor", keys, f"mdi6.{icon}", enabled=enabled)
        for name, text, run, keys, icon, enabled in table
    ]
