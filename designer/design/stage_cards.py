"""The cards of a mission's stages and provisos. Each reads as the briefing will, and unfolds into its form."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from designer.base.document import Document
from designer.base.forms.controls import DropDown
from designer.base.forms.fields import Surroundings
from designer.base.forms.form import ModelForm, editable_fields
from designer.base.widgets import button, clear, column, icon_button, label, row
from designer.canvas.editor import AnyEditor
from designer.canvas.picker import Stroke
from designer.design.picking import PickingBanner
from engine.core import stage_edits
from engine.core.briefing import failure_clause, small_print, words_of
from engine.core.fields import shapes
from engine.core.model import Ref, Scenario
from engine.core.objectives import Effect
from engine.core.paths import look_up, with_value
from engine.core.stages import Objective, Stage, Step
from engine.secrets import secret_notes

_NEEDS = {"any": "Any one", "all": "All, in any order"}
_SECRET_TIP = "Change it under the effect’s “Secret or known”"
_LAST_FIELDS = ("by_turn", "words", "effects")


class Page(Protocol):
    document: Document[Any]
    editor: AnyEditor
    around: Surroundings
    banner: PickingBanner

    def unfold(self, path: str | None) -> None: ...

    def edit(self, text: str, edit: Callable[[Any], Scenario], merge: str = "") -> bool: ...

    def offer_steps(self, under: QWidget, stage: int) -> None: ...


def named_fields(template: type[Objective]) -> dict[str, str]:
    """The fields that must name something, each with its `Ref`."""
    held = {name: shape.part(0) if shape.form == "list" else shape for name, shape in shapes(template).items()}
    return {name: ref.to for name, shape in held.items() if (ref := shape.mark(Ref)) and not shape.optional}


class SecretLine(QWidget):
    """Says which effects the players are not told of beforehand. Hidden if there are none."""

    def __init__(self, unfold: Callable[[], None]) -> None:
        super().__init__()
        self.words = label("", "muted", wrap=True)
        mark = icon_button("mdi6.eye-off-outline", _SECRET_TIP, unfold)
        line = row(mark, self.words, spacing=2)
        line.setStretch(1, 1)
        self.setLayout(line)

    def follow(self, scenario: Scenario, effects: Sequence[Effect]) -> None:
        notes = secret_notes(scenario, effects)
        self.words.setText("\n".join(notes))
        self.setVisible(bool(notes))


class StepCard(QWidget):
    """A step of the stage `stage`, or a proviso."""

    def __init__(self, page: Page, path: str, stage: int = 0) -> None:
        super().__init__()
        self.page, self.path, self._stage = page, path, stage
        self.form: ModelForm | None = None
        self.name_boxes: dict[str, QLineEdit] = {}
        self.sentence, self.notes = label("", "strong", wrap=True), label("", "muted", wrap=True)
        self.problems = label("", "warning", wrap=True)
        self.secrets = SecretLine(partial(page.unfold, path))
        heading = row(
            self.sentence,
            icon_button("mdi6.pencil-outline", "Edit", lambda: page.unfold(None if self.form else path)),
            icon_button("mdi6.delete-outline", "Delete", self._delete),
            spacing=0,
        )
        heading.setStretch(0, 1)
        self._body = column()
        self.setLayout(column(heading, self.notes, self.secrets, self.problems, self._body, spacing=2))

    @property
    def part(self) -> Objective:
        part: Objective = look_up(self.page.document.scenario, self.path)[0]
        return part

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.form is None:
            self.page.unfold(self.path)

    def follow(self, unfolded: str | None) -> None:
        scenario, part = self.page.document.scenario, self.part
        notes = small_print(scenario, part, self._stage)
        if clause := failure_clause(scenario, part):
            notes.append(f"It fails if {clause}.")
        problems = [p.message for p in self.page.document.problems if f"{p.where}.".startswith(f"{self.path}.")]
        self.sentence.setText(words_of(scenario, part))
        self.secrets.follow(scenario, part.effects if isinstance(part, Step) else ())
        for line, texts in ((self.notes, notes), (self.problems, problems[:2])):
            line.setText(" ".join(texts))
            line.setVisible(bool(texts))
        if unfolded != self.path:
            self.form, self.name_boxes = None, {}
            clear(self._body)
            return
        (self.form or self._build_form(part)).show_value(part)
        for field, box in self.name_boxes.items():
            if not box.hasFocus():
                box.setText(dict(part)[field])

    def _build_form(self, part: Objective) -> ModelForm:
        page, picker, named = self.page, self.page.banner.picker, named_fields(type(part))
        fields = sorted(editable_fields(type(part)), key=lambda name: (name in _LAST_FIELDS) - (name in named))
        fields = [name for name in fields if name not in _LAST_FIELDS] + [n for n in _LAST_FIELDS if n in fields]
        self._body.addSpacing(6)
        for field, ref in named.items():
            if ref in picker.renamable and shapes(type(part))[field].form == "text":
                box = self.name_boxes[field] = QLineEdit(maxLength=60)
                box.textEdited.connect(partial(self._rename, field, ref))
                box.editingFinished.connect(box.clearFocus)
                self._body.addLayout(row(label("Call it"), box))
        made = self.form = ModelForm(type(part), page.around, fields)
        made.edited.connect(self._change)
        self._body.addWidget(made)
        if isinstance(part, Step) and picker.ways:
            opens = button("Open…", partial(self._ask_for_way, True), "mdi6.lock-open-variant-outline")
            locks = button("Lock…", partial(self._ask_for_way, False), "mdi6.lock-outline")
            self._body.addLayout(row(opens, locks, label(picker.ways, "muted"), None))
        return made

    def _change(self, part: Objective | None, merge: str = "") -> None:
        text = "Change an objective" if part else "Delete an objective"
        self.page.edit(text, partial(stage_edits.change_objective, path=self.path, new=part), merge)

    def _delete(self) -> None:
        page, before = self.page, self.page.document.scenario
        page.unfold(None)
        self._change(None)
        page.editor.tell_of_objectives(page.document.scenario.replace(objectives=before.objectives))

    def _rename(self, field: str, ref: str, name: str) -> None:
        if name.strip():
            rename = partial(self.page.banner.picker.renamed, ref=ref, old=dict(self.part)[field], new=name)
            self.page.edit("Rename", rename, f"rename-{self.path}")

    def _ask_for_way(self, opens: bool) -> None:
        banner, verb = self.page.banner, "open" if opens else "lock"

        def take(stroke: Stroke) -> None:
            scenario, effect = banner.picker.way_effect(self.page.document.scenario, stroke.end, opens)
            effects = tuple(dict.fromkeys([*dict(self.part)["effects"], effect]))
            changed = stage_edits.change_objective(scenario, self.path, self.part.replace(effects=effects))
            self.page.edit(f"Let a step {verb} a way", lambda _: changed)

        banner.ask(f"Click {banner.picker.ways} for this step to {verb}.", take)


class StageCard(QFrame):
    def __init__(self, page: Page, number: int, stage: Stage) -> None:
        super().__init__()
        self.steps: Sequence[StepCard] = [
            StepCard(page, f"stages.{number}.steps.{index}", number) for index in range(len(stage.steps))
        ]
        self.needs: DropDown[str] = DropDown(
            _NEEDS, stage.needs, lambda needs: page.edit("Change a stage", self._with_needs(number, needs))
        )
        self.needs.setAccessibleName("Needs")
        self.needs.setMinimumWidth(140)
        more = icon_button("mdi6.call-split", "Add another step to this stage", lambda: page.offer_steps(more, number))
        more.setText("Or…")
        more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        move_up = partial(stage_edits.move_stage_up, stage=number)
        earlier = icon_button(
            "mdi6.arrow-up", "Do this stage earlier", lambda: page.edit("Reorder the stages", move_up)
        )
        earlier.setEnabled(number > 0)
        title = label(f"{'Then: s' if number else 'S'}tage {number + 1}", "badge")
        self._more = more
        self.setProperty("role", "card")
        self.setLayout(column(row(title, self.needs, None, more, earlier, spacing=4), *self.steps, margin=8, spacing=4))
        self.needs.setVisible(len(stage.steps) > 1)

    @staticmethod
    def _with_needs(number: int, needs: str) -> Callable[[Scenario], Scenario]:
        return lambda scenario: with_value(scenario, f"stages.{number}.needs", needs)

    def follow(self, stage: Stage) -> None:
        self.needs.offer(_NEEDS, stage.needs)
        self._more.setText("Or…" if stage.needs == "any" else "And…")
