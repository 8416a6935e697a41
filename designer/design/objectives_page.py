"""Objectives: the stages of the mission as cards, and an editor for any trigger, each read back as a sentence."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from designer.base.commands import Command, popup_menu
from designer.base.forms.controls import switch
from designer.base.forms.fields import Surroundings
from designer.base.forms.form import ModelForm, first_value
from designer.base.widgets import ElidedLabel, button, clear, column, framed, icon_button, label, row, scrolled
from designer.canvas.editor import AnyEditor
from designer.canvas.picker import Stroke
from designer.design.picking import PickingBanner
from designer.design.stage_cards import SecretLine, StageCard, StepCard, named_fields
from engine.core import stage_edits
from engine.core.briefing import Wording
from engine.core.edits import Refused
from engine.core.fields import Shape, shapes
from engine.core.model import Scenario
from engine.core.objectives import Trigger
from engine.core.paths import look_up
from engine.core.stages import MAX_STEPS, Mission, Objective, mission_of

_INVITATION = "A mission is a row of stages: do this, then that. Add the first, and click its place on the map."


class TriggerCard(QFrame):
    """A trigger's name and sentence, which unfolds into its form."""

    def __init__(self, page: "ObjectivesPage", index: int) -> None:
        super().__init__()
        self.page = page
        self.index, self.path = index, f"objectives.{index}"
        self.form: ModelForm | None = None
        self.name = ElidedLabel(role="strong")
        self.sentence = label(wrap=True)
        self.secrets = SecretLine(partial(page.unfold, self.path))
        self.earlier = icon_button("mdi6.arrow-up", "Test this one earlier", partial(page.move_up, index))
        self.earlier.setEnabled(index > 0)
        heading = row(
            self.name,
            icon_button("mdi6.pencil-outline", "Edit", lambda: page.unfold(None if self.form else self.path)),
            self.earlier,
            icon_button("mdi6.content-duplicate", "Make a copy", partial(page.duplicate, index)),
            icon_button("mdi6.delete-outline", "Delete", partial(page.delete, index)),
            spacing=0,
        )
        heading.setStretch(0, 1)
        self._body = column()
        self.setProperty("role", "card")
        self.setLayout(column(heading, self.sentence, self.secrets, self._body, margin=8, spacing=4))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.form is None:
            self.page.unfold(self.path)

    def show_trigger(self, trigger: Trigger, sentence: str, unfolded: bool) -> None:
        self.name.setText(trigger.name)
        self.sentence.setText(sentence)
        self.secrets.follow(self.page.document.scenario, trigger.effects)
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


class ObjectivesPage(QWidget):
    """`stages` and `steps` are the cards of the mission, and `cards` those of the designer's own triggers."""

    def __init__(self, editor: AnyEditor) -> None:
        super().__init__()
        self.editor = editor
        self.document = document = editor.document
        self.banner = PickingBanner(editor)
        self.around = Surroundings(
            lambda ref: document.game.choices(document.scenario, ref),
            self.banner.ask_for_square,
            self.new_region,
            self._pick_name,
            tuple(self.banner.picker.requests),
        )
        self.stages: list[StageCard] = []
        self.steps: dict[str, StepCard] = {}
        self.cards: list[TriggerCard] = []
        self._outline: object = None
        self._unfolded: str | None = None
        self.add_button = button("Add an objective", self._offer, "mdi6.plus", primary=True)
        self._invitation, self._note = label(_INVITATION, "muted", wrap=True), label("", "muted", wrap=True)
        self._heading = label("Your own triggers", "heading")
        self.retest = switch(
            "Test them again when one has fired",
            lambda on: self.edit("Change how triggers are tested", lambda old: old.replace(retest_triggers=on)),
            tip="Then their order never makes a win come late. Without it, each is tested once, from the top.",
        )
        self._mission, self._list = column(spacing=8), column(spacing=8)
        parts = self._invitation, self._mission, self._heading, self._list, self.retest, self._note
        self._scroll = scrolled(framed(column(*parts, None, margin=10, spacing=8)))
        self.setLayout(column(row(self.add_button, None, margin=10), self.banner, self._scroll, spacing=0))
        document.changed.connect(self._follow)
        document.checked.connect(self._follow)

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        return tuple(self.document.scenario.objectives)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        scenario = self.document.scenario
        mission = mission_of(scenario)
        self._lay_out(mission)
        for card, stage in zip(self.stages, mission.stages, strict=True):
            card.follow(stage)
        for step in self.steps.values():
            step.follow(self._unfolded)
        self._follow_triggers()
        self._invitation.setVisible(not (self.steps or self.cards))
        self.retest.setChecked(mission.retest_triggers)
        self.retest.setVisible(len(self.cards) > 1)
        own_endings = self.document.game.own_endings(scenario)
        self._note.setText("\n\n".join(["The game’s own endings apply too:", *own_endings]))

    def _lay_out(self, mission: Mission) -> None:
        """The cards are made anew only when steps come, go or move, so that a box outlives what is typed into it."""
        outline = [[type(step) for step in stage.steps] for stage in mission.stages], [*map(type, mission.throughout)]
        if outline == self._outline:
            return
        self._outline = outline
        clear(self._mission)
        self.stages = [StageCard(self, number, stage) for number, stage in enumerate(mission.stages)]
        provisos = [StepCard(self, f"throughout.{index}") for index in range(len(mission.throughout))]
        self.steps = {step.path: step for step in (*(s for card in self.stages for s in card.steps), *provisos)}
        for card in self.stages:
            self._mission.addWidget(card)
        if provisos:
            heading = row(label("Throughout", "badge"), None)
            self._mission.addWidget(framed(column(heading, *provisos, margin=8, spacing=4), "card"))

    def _follow_triggers(self) -> None:
        while len(self.cards) > len(self.triggers):
            self.cards[-1].hide()
            self.cards.pop().deleteLater()
        wording = Wording(self.document.scenario)
        for index, trigger in enumerate(self.triggers):
            if index == len(self.cards):
                self.cards.append(TriggerCard(self, index))
                self._list.addWidget(self.cards[index])
            card = self.cards[index]
            card.show_trigger(trigger, wording.sentence(trigger), card.path == self._unfolded)
        self._heading.setVisible(bool(self.cards))

    def unfold(self, path: str | None) -> None:
        self._unfolded = path
        self._follow()
        QTimer.singleShot(50, self, self._scroll_to_unfolded)  # once the layout has grown

    def _scroll_to_unfolded(self) -> None:
        cards: dict[str | None, QWidget] = {card.path: card for card in self.cards}
        cards.update(self.steps.items())
        if (card := cards.get(self._unfolded)) and (content := self._scroll.widget()):
            top, bar = card.mapTo(content, QPoint()).y(), self._scroll.verticalScrollBar()
            bottom_shown = top + card.height() + 16 - self._scroll.viewport().height()
            bar.setValue(min(max(bar.value(), bottom_shown), top - 8))

    def edit(self, text: str, edit: Callable[[Any], Scenario], merge: str = "") -> bool:
        edited = self.editor.attempt(edit)
        return edited is not None and self.document.edit(edited.scenario, text, merge)

    # Stages and provisos

    def _templates(self, templates: Sequence[type[Objective]], group: str, stage: int | None = None) -> list[Command]:
        return [Command(t.label, t.label, partial(self._begin, t, stage), group=group, tip=t.hint) for t in templates]

    def _pop_up(self, under: QWidget, commands: Sequence[Command]) -> None:
        menu = popup_menu(self, commands)
        menu.setToolTipsVisible(True)
        menu.popup(under.mapToGlobal(under.rect().bottomLeft()))

    def _offer(self) -> None:
        game, own = self.document.game, Command("trigger", "A trigger of your own", self._add_trigger, group="own")
        ready = self._templates(game.steps(), "steps") + self._templates(game.provisos(), "provisos")
        self._pop_up(self.add_button, [*ready, own])

    def offer_steps(self, under: QWidget, stage: int) -> None:
        self._pop_up(under, self._templates(self.document.game.steps(), "steps", stage))

    def _begin(self, template: type[Objective], stage: int | None) -> None:
        """Nothing is added until its place has been picked."""
        part = first_value(Shape("model", options=(template,)), self.around)
        wanted = [(field, ref) for field, ref in named_fields(template).items() if ref in self.around.pickable]
        squares = [field for field, shape in shapes(template).items() if shape.form == "row" and not shape.optional]
        if squares and not wanted:

            def placed(place: str) -> None:
                square = tuple(map(int, place.split(",")))
                self._add(self.document.scenario, part.replace(**{squares[0]: square}), stage)

            self.banner.ask_for_square(placed)
            return
        if not wanted:
            self._add(self.document.scenario, part, stage)
            return
        field, ref = wanted[0]
        is_list = shapes(template)[field].form == "list"

        def picked(scenario: Scenario, name: str) -> None:
            is_new = name not in self.around.choices(ref)
            path = self._add(scenario, part.replace(**{field: (name,) if is_list else name}), stage)
            if path and is_list:
                self._pick_more(path, field, ref)
            elif path and is_new and (box := self.steps[path].name_boxes.get(field)):
                box.setFocus()
                box.selectAll()

        self.banner.ask_for_name(ref, picked)

    def _add(self, scenario: Scenario, part: Objective, stage: int | None) -> str | None:
        try:
            scenario, path = stage_edits.add_objective(self.banner.picker.prepared(scenario, part), part, stage)
        except Refused as refusal:
            self.editor.context.say(str(refusal))
            return None
        if not self.document.edit(scenario, f"Add “{part.label}”"):
            return None
        self.unfold(path)
        if lack := self.banner.picker.lack(scenario, part):

            def take(stroke: Stroke) -> None:
                self.editor.commit("Add what an objective needs", self.editor.result(lack.edit(stroke.end)))

            self.banner.ask(lack.request, take, stop="Later")
        return path

    def _pick_more(self, path: str, field: str, ref: str) -> None:
        def picked(scenario: Scenario, name: str) -> None:
            part = look_up(scenario, path)[0]
            names = tuple(dict.fromkeys([*dict(part)[field], name]))
            self.document.edit(
                stage_edits.change_objective(scenario, path, part.replace(**{field: names})), "Add a place"
            )
            if len(names) < MAX_STEPS:
                self._pick_more(path, field, ref)

        self.banner.ask_for_name(ref, picked, more=True)

    def _pick_name(self, ref: str, choose: Callable[[str], None]) -> None:
        def picked(scenario: Scenario, name: str) -> None:
            if scenario == self.document.scenario or self.document.edit(scenario, f"Name “{name}”"):
                choose(name)

        self.banner.ask_for_name(ref, picked)

    # The designer's own triggers

    def _store(self, triggers: tuple[Trigger, ...], text: str, merge: str = "") -> bool:
        return self.document.edit(self.document.scenario.replace(objectives=triggers), text, merge)

    def _free_name(self, stem: str) -> str:
        taken = {trigger.name for trigger in self.triggers}
        return next(name for number in count(1) if (name := f"{stem[:180]}-{number}") not in taken)

    def _add_trigger(self) -> None:
        new = first_value(Shape("model", options=(self.document.game.trigger_type,)), self.around)
        if self._store((*self.triggers, new.replace(name=self._free_name("trigger"))), "Add a trigger"):
            self.unfold(f"objectives.{len(self.triggers) - 1}")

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
            self.unfold(f"objectives.{index + 1}")

    def delete(self, index: int) -> None:
        self._unfolded = None
        self._store(self.triggers[:index] + self.triggers[index + 1 :], "Delete an objective")

    def new_region(self, wanted: str = "") -> str | None:
        name = self.editor.region_from_selection(wanted) if self.editor.selection else None
        if name is None:
            self.editor.context.say("First click or drag on the map to select the squares.")
        return name
