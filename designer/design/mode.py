"""Design mode: tools, the map and an inspector, with pages for all that is not on the map."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabBar, QWidget

from designer.base.commands import Command, popup_menu, undo_commands
from designer.base.context import Context
from designer.base.document import Document
from designer.base.icons import icon
from designer.base.keys import native
from designer.base.widgets import column, framed, icon_button, label, row, scrolled
from designer.canvas.editor import AnyEditor, editor_of
from designer.canvas.mode import Mode
from designer.canvas.renderer import renderer_for
from designer.canvas.tool import Pointer
from designer.design.clipboard import SelectionCommands
from designer.design.problem_list import ProblemList
from designer.design.tool_box import ToolBox
from designer.playtest.widgets.pins import NotePins
from engine.core.problems import Problem
from engine.core.stages import OBJECTIVE_FIELDS
from engine.core.text import uncapital

PAGES = {
    "map": ("Map", "mdi6.floor-plan", ""),
    "scenario": ("Scenario", "mdi6.text-box-outline", "The title, the briefings and the set-up."),
    "objectives": ("Objectives", "mdi6.flag-checkered", "How each side wins, and what happens on the way."),
    "rules": ("Rules", "mdi6.tune-variant", "Change any number of the rules, for this scenario only."),
}


class DesignMode(Mode):
    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__(context, document)
        self.page_id = "map"
        self.pages: dict[str, QWidget] = {}
        self.editor: AnyEditor = editor_of(document.game.id)(context, document, self.view)
        self._selection = SelectionCommands(self.editor, self._map_shows)
        self._pins = NotePins(self.editor)
        self.view.overlays.append(self._pins)
        self.commands.add([*self._own_commands(), *self._selection.all(), *self.editor.commands()])
        tools = self.editor.tools()
        self.tool_box = ToolBox(tools, self.commands, self._map_shows)
        self.problems = ProblemList(context, document)
        self._lay_out()
        document.shown_changed.connect(self._redraw)
        document.stepped.connect(self._refresh_commands)
        context.theme_changed.connect(self._redraw)
        self.editor.changed.connect(self._refresh_commands)
        self.editor.tool_asked.connect(self.tool_box.choose)
        self.editor.page_asked.connect(self._go_to)
        self.tool_box.chosen.connect(self._tool_chosen)
        self.problems.chosen.connect(self._show_problem)
        self.view.menu_asked.connect(self._show_menu)
        self.view.hovered.connect(self._show_place)
        self.view.zoomed.connect(lambda zoom: self._zoom.setText(f"{zoom:.0%}"))
        self.tool_box.choose(tools[int(self.editor.is_empty())].id)

    def _own_commands(self) -> list[Command]:
        commands = [
            *undo_commands(self.document.undo_stack, self.view.cancel_tool),
            Command(
                "notes",
                "Playtest notes",
                self._flip_pins,
                "View",
                "notes",
                tip="Show notes from playtests on the map",
                checked=lambda: self._pins.visible,
            ),
        ]
        for number, (page_id, (title, picture, tip)) in enumerate(PAGES.items(), 1):
            run = partial(self.show_page, page_id)
            commands.append(
                Command(f"page-{page_id}", f"{title} page", run, "View", "pages", f"Ctrl+{number}", picture, tip)
            )
        return commands

    def _lay_out(self) -> None:
        self.page_tabs = QTabBar(drawBase=False, expanding=False)
        self.page_tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for title, picture, tip in PAGES.values():
            self.page_tabs.setTabToolTip(self.page_tabs.addTab(icon(picture), title), tip)
        self.page_tabs.currentChanged.connect(lambda index: self.show_page(list(PAGES)[index]))
        self._place, self._zoom = label("", "muted"), label("", "muted")
        self._zoom.setContentsMargins(16, 0, 0, 0)
        fit = icon_button("mdi6.fit-to-screen-outline", native("Zoom to fit  (Ctrl+0)"), self.view.zoom_to_fit)
        turning = [self.commands.button(name) for name in ("rotate", "flip-x", "flip-y")]
        self._map_bar = framed(row(self._place, self._zoom, fit, *turning, spacing=4))
        bar = row(
            self.page_tabs, None, self._map_bar, self.commands.button("undo"), self.commands.button("redo"), spacing=4
        )
        bar.setContentsMargins(6, 0, 6, 0)

        inspector = column(self.tool_box.options_panel, self.editor.inspector(), None, margin=10, spacing=12)
        self.pages["map"] = scrolled(framed(inspector, "panel"))
        self._side = QStackedWidget()
        self._side.setMinimumWidth(300)
        self._side.addWidget(self.pages["map"])
        self._split = QSplitter()
        self._split.addWidget(self.view)
        self._split.addWidget(self._side)
        self._split.setStretchFactor(0, 1)
        self._split.setSizes([860, 340])
        self.context.remember_sizes(self._split, "design")
        self._centre = QStackedWidget()
        self._centre.addWidget(self._split)
        # The problems stand beside the tools, since under them they would make the window too tall for a laptop.
        body = row(self.tool_box, column(self._centre, self.problems, spacing=0), spacing=0)
        body.setStretch(1, 1)
        self.setLayout(column(framed(bar, "bar"), body, spacing=0))

    def _build_page(self, page_id: str) -> QWidget:
        # Imported here because most windows open on the map, and these would slow the start.
        from designer.design.objectives_page import ObjectivesPage
        from designer.design.rules_page import RulesPage
        from designer.design.scenario_page import ScenarioPage

        if page_id == "objectives":
            objectives = ObjectivesPage(self.editor)
            objectives.banner.ended.connect(self.take_up_tool)
            self._side.addWidget(objectives)
            return objectives
        page = RulesPage(self.editor) if page_id == "rules" else ScenarioPage(self.editor)
        self._centre.addWidget(page)
        return page

    def show_page(self, page_id: str) -> None:
        if page_id not in self.pages:
            self.pages[page_id] = self._build_page(page_id)
        if page_id == "objectives":  # its panel is wider
            self.view.keep_whole()
        self.page_id = page_id
        self.page_tabs.setCurrentIndex(list(PAGES).index(page_id))
        self._side.setMinimumWidth(440 if page_id == "objectives" else 300)
        if self._map_shows():
            self._side.setCurrentWidget(self.pages[page_id])
        self._centre.setCurrentWidget(self._split if self._map_shows() else self.pages[page_id])
        self._map_bar.setVisible(self._map_shows())
        self.tool_box.setVisible(self._map_shows())
        if page_id == "objectives":  # a click on the map is now meant to pick a place, not to paint
            self.tool_box.choose(next(iter(self.tool_box.tools)))
        self.take_up_tool()

    def _go_to(self, name: str) -> None:
        if name in PAGES:
            self.show_page(name)
        elif name.startswith("rules."):
            from designer.design.rules_page import RulesPage

            self.show_page("rules")
            if isinstance(page := self.pages["rules"], RulesPage):
                page.show_card(name)
        else:
            self.mode_asked.emit(name)

    def _tool_chosen(self) -> None:
        """A tool's choices are on the Map page."""
        if self.page_id == "objectives" and not self.tool_box.options_panel.isHidden():
            self.show_page("map")
        self.take_up_tool()

    def take_up_tool(self) -> None:
        self.view.set_tool(self.tool_box.tool)
        if self._map_shows():
            self.view.setFocus()
        self._refresh_commands()

    def left(self) -> None:
        self.view.cancel_tool()

    def _map_shows(self) -> bool:
        return self.page_id in ("map", "objectives")

    def _flip_pins(self) -> None:
        self._pins.visible = not self._pins.visible
        self.view.refresh()

    def _redraw(self) -> None:
        self.view.set_renderer(renderer_for(self.document.shown, self.context.theme))

    def _refresh_commands(self) -> None:
        stack = self.document.undo_stack
        for name, step in (("Undo", stack.undoText()), ("Redo", stack.redoText())):
            self.commands[name.lower()].setText(f"{name} {uncapital(step)}".replace("&", "&&").strip())
        self.commands.refresh()
        tool = self.tool_box.tool
        self.set_hint(f"{tool.title}: {native(tool.hint)}" if self._map_shows() else PAGES[self.page_id][2])

    def _show_place(self, pointer: Pointer) -> None:
        self._place.setText(self.editor.place_title(pointer.place or "")[:24])

    def _show_menu(self, pointer: Pointer, where: QPoint) -> None:
        own = self.editor.menu_at(pointer)
        self.commands.refresh()
        groups = ("clipboard", "turn") if self.editor.selection else ("clipboard",)
        menu = popup_menu(self, own, *(entry for entry in self.commands if entry[0].group in groups))
        self._selection.menu_point = pointer.point
        menu.aboutToHide.connect(lambda: QTimer.singleShot(0, self, self._forget_menu))
        menu.popup(where)

    def _forget_menu(self) -> None:
        self._selection.menu_point = None

    def _show_problem(self, problem: Problem) -> None:
        field = problem.where.partition(".")[0]
        if field in (*OBJECTIVE_FIELDS, "rules"):
            self.show_page("rules" if field == "rules" else "objectives")
        else:
            self.show_page("map" if problem.places or field in self.editor.map_fields else "scenario")
        if problem.places:
            self.editor.select_places(problem.places)
            self.view.show_places(problem.places)


PART = DesignMode
