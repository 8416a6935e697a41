"""Objectives: ready-made ones from templates, and an editor for any trigger, each read back as a sentence."""

from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from designer.base.commands import Command, popup_menu
from designer.base.forms.fields import Surroundings
from designer.base.forms.form import ModelForm, first_value
from designer.base.theme import faded
from designer.base.widgets import ElidedLabel, button, clear, column, framed, icon_button, label, row, scrolled
from designer.canvas.editor import AnyEditor
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from designer.playtest.table import table_of
from engine.core.errors import DeckplanError
from engine.core.expansion import triggers_of
from engine.core.fields import Shape, shapes, title_of
from engine.core.model import Model, Ref
from engine.core.objectives import Trigger
from engine.core.stages import Objective, Step

_SELECTED = "The selected squares"


class PickTool(Tool):
    """Takes one click on the map. `done` gets the place, or None if the user thought better of it."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: MapView, done: Callable[[str | None], None]) -> None:
        self.view = view
        self.done: Callable[[str | None], None] | None = done
        self.place: str | None = None

    def move(self, pointer: Pointer) -> None:
        self.place = pointer.place

    def release(self, pointer: Pointer) -> None:
        if pointer.place and "," in pointer.place:
            self._finish(pointer.place)

    def cancel(self) -> None:
        self._finish(None)

    def _finish(self, place: str | None) -> None:
        done, self.done = self.done, None
        if done:
            done(place)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.place:
            painter.fillPath(self.view.renderer.shape(self.place), faded(self.view.renderer.theme.accent, 0.5))


class TriggerCard(QFrame):
    """A trigger's name and sentence, which unfolds into its form."""

    def __init__(self, page: "ObjectivesPage", index: int) -> None:
        super().__init__()
        self.page = page
        self.index = index
        self.form: ModelForm | None = None
        self.name = ElidedLabel(role="strong")
        self.sentence = label(wrap=True)
        self.earlier = icon_button("mdi6.arrow-up", "Test this one earlier", partial(page.move_up, index))
        self.earlier.setEnabled(index > 0)
        heading = row(
            self.name,
            icon_button("mdi6.pencil-outline", "Edit", lambda: page.unfold(None if self.form else index)),
            self.earlier,
            icon_button("mdi6.content-duplicate", "Make a copy", partial(page.duplicate, index)),
            icon_button("mdi6.delete-outline", "Delete", partial(page.delete, index)),
            spacing=0,
        )
        heading.setStretch(0, 1)
        self._body = column()
        self.setProperty("role", "card")
        self.setLayout(column(heading, self.sentence, self._body, margin=8, spacing=4))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.form is None:
            self.page.unfold(self.index)

    def show_trigger(self, trigger: Trigger, unfolded: bool) -> None:
        self.name.setText(trigger.name)
        document = self.page.document
        self.sentence.setText(document.game.sentence(document.scenario, trigger))
        if unfolded and self.form is None:
            self.form = ModelForm(type(trigger), self.page.around)
            self.form.edited.connect(partial(self.page.change, self.index))
            self._body.addSpacing(6)
            self._body.addWidget(self.form)
        elif not unfolded:
            self.form = None
            clear(self._body)
        if self.form:
            self.form.show_value(trigger)


class TemplateCard(QFrame):
    """A template's questions. It is no dialog, so that squares can be selected on the map meanwhile."""

    def __init__(self, page: "ObjectivesPage", template: type[Objective]) -> None:
        super().__init__()
        self.page = page
        self.template = template
        extra = {"region": {_SELECTED: _SELECTED}}
        around = Surroundings(lambda ref: {**extra.get(ref, {}), **page.around.choices(ref)})
        self.answers = first_value(Shape("model", options=(template,)), around)
        self.form = ModelForm(template, around)
        self.form.edited.connect(self.show_answers)
        self._regions = [name for name, shape in shapes(template).items() if Ref("region") in shape.marks]
        advice = "Select its squares on the map, or choose a region that you have named." if self._regions else ""
        buttons = row(None, button("Cancel", page.close_template), button("Add it", self._add, primary=True))
        texts = label(template.label, "strong"), label(f"{template.hint} {advice}", "muted", wrap=True)
        self.setProperty("role", "card")
        self.setLayout(column(*texts, self.form, buttons, margin=10))
        self.show_answers(self.answers)

    def show_answers(self, answers: Model, _merge: str = "") -> None:
        self.answers = answers
        self.form.show_value(answers)

    def _add(self) -> None:
        document = self.page.document
        for name in self._regions:
            if dict(self.answers)[name] == _SELECTED:
                if (made := self.page.new_region(title_of(self.template, name))) is None:
                    self.form.complaint.setText("First click or drag on the map to select the squares.")
                    self.form.complaint.show()
                    return
                self.answers = self.answers.replace(**{name: made})
        try:
            alone = document.scenario.replace(objectives=(), stages=(), throughout=(self.answers,))
            if isinstance(self.answers, Step):
                alone = alone.replace(throughout=(), stages=(document.game.stage_type(steps=(self.answers,)),))
            added = document.scenario.replace(objectives=self.page.triggers + triggers_of(alone))
        except DeckplanError as failure:
            self.page.editor.context.say(str(failure))
            return
        if document.edit(added, f"Add “{self.template.label}”"):
            self.page.close_template()


class ObjectivesPage(QWidget):
    picking_ended = Signal()

    def __init__(self, editor: AnyEditor) -> None:
        super().__init__()
        self.editor = editor
        self.document = document = editor.document
        self.around = Surroundings(
            lambda ref: document.game.choices(document.scenario, ref), self._pick, self.new_region
        )
        self.cards: list[TriggerCard] = []
        self.template: TemplateCard | None = None
        self._unfolded: int | None = None
        self.add_button = button("Add an objective", self._offer, "mdi6.plus", primary=True)
        self._note = label("", "muted", wrap=True)
        self._template_box, self._list = column(), column(spacing=8)
        content = column(
            row(self.add_button, None), self._template_box, self._list, self._note, None, margin=10, spacing=8
        )
        self._scroll = scrolled(framed(content))
        self.setLayout(column(self._scroll))
        document.changed.connect(self._follow)

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        return tuple(self.document.scenario.objectives)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        while len(self.cards) > len(self.triggers):
            self.cards[-1].hide()
            self.cards.pop().deleteLater()
        for index, trigger in enumerate(self.triggers):
            if index == len(self.cards):
                self.cards.append(TriggerCard(self, index))
                self._list.addWidget(self.cards[index])
            self.cards[index].show_trigger(trigger, index == self._unfolded)
        if self.template:
            self.template.show_answers(self.template.answers)
        order = "They are tested from the top, and the first win or draw ends the game. "
        heading = (order if self.cards else "There are no objectives yet. ") + "The game's own endings apply too:"
        self._note.setText("\n\n".join([heading, *table_of(self.document.game.id).own_endings]))

    def _offer(self) -> None:
        ready = [
            Command(t.label, f"{t.label}…", partial(self.open_template, t), tip=t.hint)
            for t in [*self.document.game.steps(), *self.document.game.provisos()]
        ]
        own = Command("trigger", "A trigger of your own", self._add_trigger, group="own")
        menu = popup_menu(self, [*ready, own])
        menu.setToolTipsVisible(True)
        menu.popup(self.add_button.mapToGlobal(self.add_button.rect().bottomLeft()))

    def open_template(self, template: type[Objective]) -> None:
        self.close_template()
        self.template = TemplateCard(self, template)
        self._template_box.addWidget(self.template)

    def close_template(self) -> None:
        self.template = None
        clear(self._template_box)

    def unfold(self, index: int | None) -> None:
        self._unfolded = index
        self._follow()
        QTimer.singleShot(50, self, self._scroll_to_unfolded)  # once the layout has grown

    def _scroll_to_unfolded(self) -> None:
        if self._unfolded is not None and self._unfolded < len(self.cards):
            self._scroll.verticalScrollBar().setValue(self.cards[self._unfolded].y() - 8)

    def _store(self, triggers: tuple[Trigger, ...], text: str, merge: str = "") -> bool:
        return self.document.edit(self.document.scenario.replace(objectives=triggers), text, merge)

    def _free_name(self, stem: str) -> str:
        taken = {trigger.name for trigger in self.triggers}
        return next(name for number in count(1) if (name := f"{stem[:180]}-{number}") not in taken)

    def _add_trigger(self) -> None:
        new = first_value(Shape("model", options=(self.document.game.trigger_type,)), self.around)
        if self._store((*self.triggers, new.replace(name=self._free_name("trigger"))), "Add a trigger"):
            self.unfold(len(self.triggers) - 1)

    def change(self, index: int, trigger: Trigger, merge: str) -> None:
        self._store((*self.triggers[:index], trigger, *self.triggers[index + 1 :]), "Change an objective", merge)

    def move_up(self, index: int) -> None:
        triggers = list(self.triggers)
        triggers.insert(index - 1, triggers.pop(index))
        self._unfolded = None
        self._store(tuple(triggers), "Reorder the objectives")

    def duplicate(self, index: int) -> None:
        twin = self.triggers[index].replace(name=self._free_name(self.triggers[index].name))
        if self._store((*self.triggers[: index + 1], twin, *self.triggers[index + 1 :]), "Copy an objective"):
            self.unfold(index + 1)

    def delete(self, index: int) -> None:
        self._unfolded = None
        self._store(self.triggers[:index] + self.triggers[index + 1 :], "Delete an objective")

    def new_region(self, wanted: str = "") -> str | None:
        name = self.editor.region_from_selection(wanted) if self.editor.selection else None
        if name is None:
            self.editor.context.say("First click or drag on the map to select the squares.")
        return name

    def _pick(self, picked: Callable[[str], None]) -> None:
        def done(place: str | None) -> None:
            self.document.changed.disconnect(tool.cancel)
            self.picking_ended.emit()
            if place:
                picked(place)

        view = self.editor.view
        view.cancel_tool()
        tool = PickTool(view, done)
        view.set_tool(tool)
        view.setFocus()
        self.document.changed.connect(tool.cancel)  # the field that asked may be gone
        self.editor.context.say("Click a square on the map. Escape cancels.")
