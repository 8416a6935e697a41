"""The panel beside the map: forms for what is selected, or else the way to a first mission and what the map holds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QCheckBox, QGridLayout, QLineEdit, QWidget

from designer.base.commands import Command
from designer.base.icons import icon
from designer.base.widgets import clear, column, framed, label, plain_tip
from designer.stealers.edit.bench import Bench
from designer.stealers.edit.controls import action, switch
from designer.stealers.edit.floor_commands import floor_commands
from designer.stealers.edit.pages import Cards, card, note
from engine.analysis.findings.wording import counted
from engine.stealers.edits.entries_and_exits import ways_of
from engine.stealers.edits.pieces import strays
from engine.stealers.edits.selection import AREA_KINDS, Selection, Thing, areas_in, way_thing
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.squares import place_of

_MOST_CARDS = 4
_MOST_LINKS = 60
_ENTRIES_ABREAST = 4


def _line(text: str, run: Callable[[], object], icon_name: str, colour: str | None = None) -> QWidget:
    made = action(text, run)
    made.setIcon(icon(icon_name, colour))
    made.setStyleSheet("text-align: left; padding: 4px 8px")
    return made


def _flip(command: Command, _on: bool) -> None:
    command.run()


class Inspector(QWidget):
    def __init__(self, bench: Bench, overlays: Sequence[Command]) -> None:
        super().__init__()
        self.bench = bench
        self._cards = Cards(bench, self._rebuild)
        self._body = column(spacing=14)
        self._shows: tuple[StealersScenario, Selection, bool] | None = None
        self._switches: list[tuple[QCheckBox, Command]] = []
        self.setLayout(column(self._body, self._overlay_card(overlays), spacing=14))
        bench.changed.connect(self._follow)
        bench.context.theme_changed.connect(self._rebuild)
        bench.naming_asked.connect(self._begin_naming)
        self._follow()

    def _overlay_card(self, overlays: Sequence[Command]) -> QWidget:
        grid = QGridLayout()
        for index, command in enumerate(overlays):
            box = switch(command.text, f"{command.tip}  ({command.keys})", partial(_flip, command))
            grid.addWidget(box, *divmod(index, 2))
            self._switches.append((box, command))
        return card("Show on the map", grid)

    def _follow(self) -> None:
        for box, command in self._switches:
            box.setChecked(bool(command.checked and command.checked()))
        if self._can_wait():
            return
        lacks_sections = self.bench.is_fresh_stroke and bool(self.bench.selection.floor)
        shows, self._shows = self._shows, (self.bench.scenario, self.bench.selection, lacks_sections)
        if shows != self._shows and not self._cards.typing:
            self._rebuild()

    def _can_wait(self) -> bool:
        """After a drag the map is drawn first, unless the panel is for something else now."""
        if self._shows is None or not self.bench.is_fresh_stroke:
            return False
        old, new = self._shows[1], self.bench.selection
        return len(old.floor) == len(new.floor) != 1 and len(old.things) == len(new.things) and old.areas == new.areas

    def _rebuild(self) -> None:
        if self.isAncestorOf(QApplication.focusWidget() or self.bench.view):
            self.bench.view.setFocus()
        clear(self._body)
        for part in self._selected() if self.bench.selection else self._overview():
            self._body.addWidget(part)
            part.show()

    def _begin_naming(self) -> None:
        fields = (field for field in self.findChildren(QLineEdit) if field.isVisible() and field.accessibleName())
        if field := next(fields, None):
            field.setFocus()
            field.selectAll()

    # With a selection

    def _selected(self) -> Iterator[QWidget]:
        scenario, selection, cards = self.bench.scenario, self.bench.selection, self._cards
        if selection.floor:
            yield self._floor_card()
        if len(selection.floor) > 1:
            return
        pieces = [
            i for i, piece in enumerate(scenario.pieces) if piece.at and selection.holds(Thing("piece", piece.at))
        ]
        makers: list[Callable[[], QWidget]] = [partial(cards.standing, pieces)] if pieces else []
        makers += [partial(cards.door, door) for door in scenario.doors() if selection.holds(Thing("door", door))]
        makers += [partial(cards.way, i) for i, way in enumerate(ways_of(scenario)) if selection.holds(way_thing(way))]
        makers += [
            partial(cards.words, i)
            for i, words in enumerate(scenario.labels)
            if selection.holds(Thing("label", words.at))
        ]
        for kind in AREA_KINDS:
            areas = enumerate(areas_in(scenario, kind))
            makers += [partial(cards.area, kind, i) for i, area in areas if (kind, area.name) in selection.areas]
        yield from (make() for make in makers[:_MOST_CARDS])
        if len(makers) > _MOST_CARDS:
            yield note(f"And {len(makers) - _MOST_CARDS} more.")

    def _floor_card(self) -> QWidget:
        scenario, squares = self.bench.scenario, self.bench.selection.floor
        division = division_of(scenario)
        numbers = {division.numbers[square] for square in squares}
        about = f"In {len(numbers)} sections."
        if len(numbers) == 1:
            number = numbers.pop()
            how = "set by hand" if number < division.listed else "found automatically"
            size = counted(len(division.sections[number]), "square")
            about = f"Its section is a {division.kinds[number]} of {size}, {how}."
        commands = [command for command in floor_commands(self.bench) if command.enabled and command.enabled()]
        lines = [_line(command.text, command.run, str(command.icon)) for command in commands]
        title = f"Square {place_of(min(squares))}" if len(squares) == 1 else counted(len(squares), "square")
        return card(title, note(about), column(*lines, *self._links(self.bench.selection), spacing=3))

    def _links(self, among: Selection | None = None) -> list[QWidget]:
        """A button for each region and zone on the map, or on the selected floor."""
        scenario, theme = self.bench.scenario, self.bench.theme
        links = []
        for kind, picture, colour in zip(
            AREA_KINDS, ("bullseye-arrow", "select-marker"), (theme.good, theme.sides[0]), strict=True
        ):
            for area in areas_in(scenario, kind):
                if among is None or not among.floor.isdisjoint(area.squares):
                    text = f"{kind.capitalize()} “{area.name}”" + ("" if area.squares else ", with no squares")
                    links.append((text, Selection.of_area(kind, area.name), picture, colour))
        return [
            _line(text, partial(self._go_to, selection), f"mdi6.{picture}", colour)
            for text, selection, picture, colour in links[:_MOST_LINKS]
        ]

    def _go_to(self, selection: Selection) -> None:
        self.bench.select(selection)
        self.bench.view.keep_in_sight(self.bench.selected_places())

    # With none

    def _overview(self) -> Iterator[QWidget]:
        scenario = self.bench.scenario
        yield self._first_steps()
        if lost := strays(scenario):
            yield card("Pieces with no place", self._cards.queue(lost))
        if scenario.rows:
            sizes = [
                counted(len(division_of(scenario).numbers), "square"),
                counted(len(division_of(scenario).sections), "section"),
                counted(sum(1 for _ in scenario.doors()), "door"),
                counted(len(scenario.pieces), "piece"),
            ]
            links = framed(column(*self._links(), spacing=3))
            yield card("On this map", note(" · ".join(sizes)), links, self._entry_links())

    def _entry_links(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        for index, entry in enumerate(self.bench.scenario.entries[:_MOST_LINKS]):
            go = partial(self._go_to, Selection.of(way_thing(entry)))
            link = _line(entry.id, go, "mdi6.location-enter", self.bench.theme.sides[1])
            link.setToolTip(plain_tip(f"Entry point {entry.id}"))
            grid.addWidget(link, *divmod(index, _ENTRIES_ABREAST))
        for place in range(_ENTRIES_ABREAST):
            grid.setColumnStretch(place, 1)
        return grid

    def _first_steps(self) -> QWidget:
        bench, scenario = self.bench, self.bench.scenario
        sides = {scenario.rules.side_of(piece.kind) for piece in scenario.pieces}
        tool, page = bench.tool_asked.emit, bench.page_asked.emit
        steps: list[tuple[str, str, object, Callable[[], None]]] = [
            (
                "Draw the floor  (B)",
                "Drag on the map for corridors; Rectangle (P) makes rooms, and Door (D) closes them.",
                scenario.rows,
                partial(tool, "brush"),
            ),
            (
                "Place a squad  (Q)",
                "One click on the floor places five Marines.",
                "marines" in sides,
                partial(tool, "squad"),
            ),
            (
                "Add entry points  (N)",
                "Click the ends of corridors. Blips come in there each turn.",
                scenario.entries or "stealers" in sides,
                partial(tool, "entry"),
            ),
            (
                "Choose an objective",
                "How do the Marines win? Pick a ready-made objective, such as burning a room.",
                scenario.objectives,
                partial(page, "objectives"),
            ),
        ]
        advice = next((advice for _, advice, done, _ in steps if not done), None)
        if advice is None:
            play = _line("Play it  (F5)", partial(page, "playtest"), "mdi6.play", bench.theme.good)
            return card("Nothing selected", note("Click anything with Select (R) to change it."), play)
        lines = []
        for number, (text, words, done, run) in enumerate(steps, 1):
            picture = "mdi6.check-circle" if done else f"mdi6.numeric-{number}-circle-outline"
            lines.append(_line(text, run, picture, bench.theme.good if done else bench.theme.accent))
            if words is advice:
                lines.append(label(words, wrap=True))
        return card("Four steps to a mission", column(*lines, spacing=4))
