"""The panel beside the map: forms for what is selected, or else the way to a first mission and what the map holds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from designer.base.commands import Command
from designer.base.forms.controls import note, switch
from designer.base.widgets import column, framed, plain_tip
from designer.canvas.inspector import page, shared
from designer.stealers.edit.furnishing_pages import (
    absent_objects_page,
    console_page,
    ladder_page,
    object_page,
    placing_links,
)
from designer.stealers.edit.guide import guide, link_button
from designer.stealers.edit.map_editor import MapEditor
from designer.stealers.edit.menus import usable_floor_commands
from designer.stealers.edit.pages import Panel, area_page, door_page, label_page, pieces_page, queue, way_page
from designer.stealers.edit.squad_forms import squad_page, squads_page
from engine.analysis.findings.wording import counted
from engine.stealers.edits.entries_and_exits import ways_of
from engine.stealers.edits.pieces import strays
from engine.stealers.edits.selection import AREA_KINDS, Selection, Thing, areas_in, way_thing
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.squares import place_of

_MOST_PAGES = 4
_MOST_LINKS = 60
_ENTRIES_ABREAST = 4


def _flip(command: Command, _on: bool) -> None:
    command.run()


class StealersInspector(Panel):
    def __init__(self, editor: MapEditor, overlays: Sequence[Command]) -> None:
        super().__init__(editor)
        self._switches: list[tuple[QCheckBox, Command]] = []
        self._selection: Selection | None = None
        self.setLayout(column(self.body, self._overlay_page(overlays), spacing=14))
        self.follow()

    def _overlay_page(self, overlays: Sequence[Command]) -> QWidget:
        grid = QGridLayout()
        for index, command in enumerate(overlays):
            box = switch(command.text, partial(_flip, command), tip=f"{command.tip}  ({command.keys})")
            grid.addWidget(box, *divmod(index, 2))
            self._switches.append((box, command))
        return page("Show on the map", grid)

    def follow(self) -> None:
        for box, command in self._switches:
            box.setChecked(bool(command.checked and command.checked()))
        if not self._can_wait():
            self._selection = self.editor.selection
            super().follow()

    def subject(self) -> object:
        """The commands for sections are left out at the end of a drag, and must be added afterwards."""
        return super().subject(), self.editor.is_ending_drag and bool(self.editor.selection.floor)

    def _can_wait(self) -> bool:
        """After a drag the map is drawn first, unless the panel is for something else now."""
        if self._selection is None or not self.editor.is_ending_drag:
            return False
        old, new = self._selection, self.editor.selection
        return len(old.floor) == len(new.floor) != 1 and len(old.things) == len(new.things) and old.areas == new.areas

    def pages(self) -> Iterator[QWidget]:
        return self._selected() if self.editor.selection else self._overview()

    # With a selection

    def _selected(self) -> Iterator[QWidget]:
        scenario, selection = self.editor.scenario, self.editor.selection
        if selection.floor:
            yield self._floor_page()
        if len(selection.floor) > 1:
            return
        pieces = [
            i for i, piece in enumerate(scenario.pieces) if piece.at and selection.holds(Thing("piece", piece.at))
        ]
        makers: list[Callable[[], QWidget]] = [partial(pieces_page, self, pieces)] if pieces else []
        squad = shared(scenario.pieces[index].squad for index in pieces)
        makers += [partial(squad_page, self, i) for i, known in enumerate(scenario.squads) if known.name == squad]
        makers += self._furnishings()
        makers += [partial(door_page, self, door) for door in scenario.doors() if selection.holds(Thing("door", door))]
        makers += [
            partial(way_page, self, i) for i, way in enumerate(ways_of(scenario)) if selection.holds(way_thing(way))
        ]
        makers += [
            partial(label_page, self, i)
            for i, words in enumerate(scenario.labels)
            if selection.holds(Thing("label", words.at))
        ]
        for kind in AREA_KINDS:
            areas = enumerate(areas_in(scenario, kind))
            makers += [partial(area_page, self, kind, i) for i, area in areas if (kind, area.name) in selection.areas]
        yield from (make() for make in makers[:_MOST_PAGES])
        if len(makers) > _MOST_PAGES:
            yield note(f"And {len(makers) - _MOST_PAGES} more.")

    def _furnishings(self) -> Iterator[Callable[[], QWidget]]:
        """All that share a square with what is selected, since a click picks only the uppermost."""
        scenario, selection = self.editor.scenario, self.editor.selection
        squares = {*selection.floor, *(thing.at for thing in selection.things)}
        yield from (partial(object_page, self, i) for i, thing in enumerate(scenario.objects) if thing.at in squares)
        yield from (partial(ladder_page, self, i) for i, ends in enumerate(scenario.ladders) if squares & set(ends))
        consoles = dict.fromkeys(console.at for console in scenario.consoles() if console.at and console.at in squares)
        yield from (partial(console_page, self, square) for square in consoles)

    def _floor_page(self) -> QWidget:
        scenario, squares = self.editor.scenario, self.editor.selection.floor
        division = division_of(scenario)
        numbers = {division.numbers[square] for square in squares}
        about = f"In {len(numbers)} sections."
        if len(numbers) == 1:
            number = numbers.pop()
            how = "set by hand" if number < division.listed else "found automatically"
            size = counted(len(division.sections[number]), "square")
            about = f"Its section is a {division.kinds[number]} of {size}, {how}."
        commands = usable_floor_commands(self.editor)
        lines = [link_button(command.text, command.run, str(command.icon)) for command in commands]
        lines += placing_links(self, min(squares)) if len(squares) == 1 else []
        title = f"Square {place_of(min(squares))}" if len(squares) == 1 else counted(len(squares), "square")
        return page(title, note(about), column(*lines, *self._links(self.editor.selection), spacing=3))

    def _links(self, among: Selection | None = None) -> list[QWidget]:
        """A button for each region and zone on the map, or on the selected floor."""
        scenario, theme = self.editor.scenario, self.editor.theme
        links = []
        for kind, picture, colour in zip(
            AREA_KINDS, ("bullseye-arrow", "select-marker"), (theme.good, theme.sides[0]), strict=True
        ):
            for area in areas_in(scenario, kind):
                if among is None or not among.floor.isdisjoint(area.squares):
                    text = f"{kind.capitalize()} “{area.name}”" + ("" if area.squares else ", with no squares")
                    links.append((text, Selection.of_area(kind, area.name), picture, colour))
        return [
            link_button(text, partial(self._go_to, selection), f"mdi6.{picture}", colour)
            for text, selection, picture, colour in links[:_MOST_LINKS]
        ]

    def _go_to(self, selection: Selection) -> None:
        self.editor.select(selection)
        self.editor.view.keep_in_sight(self.editor.selected_places())

    # With none

    def _overview(self) -> Iterator[QWidget]:
        scenario = self.editor.scenario
        yield guide(self.editor)
        if lost := strays(scenario):
            yield page("Pieces with no place", queue(self, lost))
        yield from absent_objects_page(self)
        if scenario.squads:
            yield squads_page(self)
        if scenario.rows:
            sizes = [
                counted(len(division_of(scenario).numbers), "square"),
                counted(len(division_of(scenario).sections), "section"),
                counted(sum(1 for _ in scenario.doors()), "door"),
                counted(len(scenario.pieces), "piece"),
            ]
            links = framed(column(*self._links(), spacing=3))
            yield page("On this map", note(" · ".join(sizes)), links, self._entry_links())

    def _entry_links(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        for index, entry in enumerate(self.editor.scenario.entries[:_MOST_LINKS]):
            go = partial(self._go_to, Selection.of(way_thing(entry)))
            link = link_button(entry.id, go, "mdi6.location-enter", self.editor.theme.sides[1])
            link.setToolTip(plain_tip(f"Entry point {entry.id}"))
            grid.addWidget(link, *divmod(index, _ENTRIES_ABREAST))
        for place in range(_ENTRIES_ABREAST):
            grid.setColumnStretch(place, 1)
        return grid
