"""Editors for values that hold other values, put together from the models' own fields."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from designer.base.forms.controls import DropDown
from designer.base.forms.fields import (
    ChoiceField,
    Edit,
    Field,
    NumberField,
    ProseField,
    SquareField,
    Surroundings,
    SwitchField,
    TextField,
    words_for,
)
from designer.base.widgets import button, clear, column, framed, icon_button, label, plain_tip, row
from engine.core.data import from_data, to_data
from engine.core.errors import DataError
from engine.core.fields import Shape, blank, shapes, title_of
from engine.core.model import Model, Prose, Ref
from engine.core.objectives import AllOf, AnyOf, Condition, Trigger


def make_field(shape: Shape, around: Surroundings, edit: Edit) -> Field:
    if shape.form == "text":
        kind: type[Field] = ChoiceField if shape.mark(Ref) else ProseField if shape.mark(Prose) else TextField
        return kind(shape, around, edit)
    kinds: dict[str, type[Field]] = {
        "bool": SwitchField,
        "int": NumberField,
        "choice": ChoiceField,
        "row": SquareField,
        "list": ListField,
        "table": CountsField,
        "model": VariantField if len(shape.options) > 1 or shape.optional else ModelField,
    }
    return kinds[shape.form](shape, around, edit)


def editable_fields(model: type[Model]) -> list[str]:
    """All but the tags, which have only one value. Who is told of an effect comes after what the effect is."""
    names = [name for name, shape in shapes(model).items() if shape.form != "choice" or len(shape.options) > 1]
    return sorted(names, key=lambda name: name == "secrecy")


def first_value(shape: Shape, around: Surroundings) -> Any:
    """What a new item begins as: its defaults, naming things that exist wherever there are any."""
    value = blank(shape)
    if (ref := shape.mark(Ref)) and shape.form == "text":
        return next(iter(around.choices(ref.to)), value)
    if not isinstance(value, Model):
        return value
    for name, inner in shapes(type(value)).items():
        ref = inner.mark(Ref)
        known = around.choices(ref.to) if ref and inner.form == "text" and not inner.optional else {}
        if known and dict(value)[name] not in known:
            value = value.replace(**{name: next(iter(known))})
    return value


class ModelField(Field):
    """A row for each of one model's fields."""

    is_wide = True

    def __init__(self, shape: Shape, around: Surroundings, edit: Edit, only: Sequence[str] | None = None) -> None:
        self.only = only
        super().__init__(shape, around, edit)

    def build(self) -> None:
        model = self.shape.options[0]
        self.value: Any = None
        self.fields: dict[str, Field] = {}
        rows = self._rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setVerticalSpacing(5)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name in editable_fields(model) if self.only is None else self.only:
            field = self.fields[name] = make_field(shapes(model)[name], self.around, partial(self._edited, name))
            if name == "when" and issubclass(model, Trigger) and isinstance(field, ChoiceField):
                field.phrases = model.moments
            title = label(title_of(model, name), "strong" if field.is_wide else "")
            field.setAccessibleName(title.text())
            for widget in (title, field):
                widget.setToolTip(plain_tip(model.model_fields[name].description or ""))
            if not field.is_wide:
                rows.addRow(title, field)
                continue
            if model.model_fields[name].title:
                rows.addRow(title)
            rows.addRow(field)

    def _edited(self, name: str, value: Any, merge: str) -> None:
        self.edit(self.value.with_choice(name, value), merge)

    def show_value(self, value: Any) -> None:
        self.value = value
        for name, field in self.fields.items():
            field.show_value(dict(value)[name])
            self._rows.setRowVisible(field, name not in value.idle_fields())


class VariantField(Field):
    """One of several models, such as a condition: first which, then its own fields."""

    is_wide = True

    def build(self) -> None:
        self.value: Any = None
        models = [*[None] * self.shape.optional, *self.shape.options]
        nothing = "Always" if issubclass(self.shape.options[0], Condition) else "None"
        self._labels = {model: model.label if model else nothing for model in models}
        self.inner: ModelField | None = None
        self.combo = DropDown(self._labels, None, self._chosen)
        self._body = column()
        self._body.setContentsMargins(8, 0, 0, 0)
        self.setLayout(column(self.combo, framed(self._body, "nested"), spacing=4))

    def _chosen(self, model: type[Model] | None) -> None:
        old = self.value
        if model is None:
            self.edit(None, "")
        elif type(old) is not model:
            new = first_value(Shape("model", options=(model,)), self.around)
            if old is not None and "of" in shapes(model):  # wrapping a condition in all, any or not keeps it
                listed = old.of if isinstance(old, AllOf | AnyOf) else (old,)
                new = new.replace(of=listed if shapes(model)["of"].form == "list" else old)
            self.edit(new, "")

    def show_value(self, value: Any) -> None:
        if type(value) is not type(self.value):
            clear(self._body)
            self.inner = None
            if value is not None:
                self.inner = ModelField(Shape("model", options=(type(value),)), self.around, self.edit)
                self._body.addWidget(self.inner)
        self.value = value
        self.combo.offer(self._labels, None if value is None else type(value))
        if self.inner:
            self.inner.show_value(value)


class ListField(Field):
    is_wide = True

    def build(self) -> None:
        self.value: tuple[Any, ...] = ()
        self.items: list[Field] = []
        self._rows = column(spacing=6)
        self.add_button = button("Add", self._add, "mdi6.plus")
        self.setLayout(column(self._rows, row(self.add_button, None), spacing=4))

    def _add(self) -> None:
        self.edit((*self.value, first_value(self.shape.part(0), self.around)), "")

    def _edited(self, index: int, item: Any, merge: str) -> None:
        self.edit((*self.value[:index], item, *self.value[index + 1 :]), merge)

    def _remove(self, index: int) -> None:
        self.edit(self.value[:index] + self.value[index + 1 :], "")

    def show_value(self, value: Any) -> None:
        if len(value) != len(self.items):
            clear(self._rows)
            self.items = [
                make_field(self.shape.part(0), self.around, partial(self._edited, n)) for n in range(len(value))
            ]
            for index, field in enumerate(self.items):
                line = row(
                    field, column(icon_button("mdi6.close", "Remove", partial(self._remove, index)), None), spacing=2
                )
                line.setStretch(0, 1)
                self._rows.addLayout(line)
        self.value = value
        self.add_button.setEnabled(len(value) < (self.shape.bound("max_length") or 1000))
        for field, item in zip(self.items, value, strict=True):
            field.show_value(item)


class CountsField(Field):
    """How many there are of each of a few numbers, such as a bag of blips. Three lines show unless more are in use."""

    is_wide = True

    def build(self) -> None:
        keys, counts = self.shape.parts
        self.value: dict[Any, int] = {}
        self.keys = list(keys.options or range(keys.bound("ge") or 0, (keys.bound("le") or 9) + 1))
        self.counts = {key: NumberField(counts, self.around, partial(self._edited, key)) for key in self.keys}
        self._shown = 3
        self._rows = QFormLayout()
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
        for key, field in self.counts.items():
            self._rows.addRow(label(f"Of value {words_for(key)}", "muted"), field)
        self._more = button("More values", self._show_more, "mdi6.plus")
        self.setLayout(column(self._rows, row(self._more, None), spacing=4))

    def _show_more(self) -> None:
        self._shown += 1
        self.show_value(self.value)

    def _edited(self, key: Any, count: int, merge: str) -> None:
        counts = self.value | {key: count}
        self.edit({known: counts[known] for known in self.keys if counts.get(known)}, merge)

    def show_value(self, value: Any) -> None:
        self.value = value
        self._shown = max([self._shown, *(self.keys.index(key) + 1 for key in value)])
        self._more.setVisible(self._shown < len(self.keys))
        for index, (key, field) in enumerate(self.counts.items()):
            field.show_value(value.get(key, 0))
            self._rows.setRowVisible(index, index < self._shown)


class ModelForm(QWidget):
    """A form for one model. It reports only values that could be saved and read again, and says why not the others."""

    # The new model, and a `merge` key for `Document.edit`.
    edited = Signal(object, str)

    def __init__(self, model: type[Model], around: Surroundings, only: Sequence[str] | None = None) -> None:
        super().__init__()
        self.body = ModelField(Shape("model", options=(model,)), around, self._validate, only)
        self.complaint = label("", "error", wrap=True)
        self.complaint.hide()
        self.setLayout(column(self.body, self.complaint))

    def field(self, name: str) -> Field:
        return self.body.fields[name]

    def _validate(self, value: Model, merge: str) -> None:
        if checked := attempt(lambda: from_data(type(value), to_data(value, whole=True)), self.complaint):
            self.edited.emit(checked, merge)

    def show_value(self, value: Model) -> None:
        self.complaint.hide()
        self.body.show_value(value)


def attempt(make: Callable[[], Model], complaint: QLabel) -> Model | None:
    """What `make` gives, or None with its cause shown in the label `complaint`."""
    try:
        made = make()
    except DataError as failure:
        complaint.setText(f"Not kept. {words_for(failure.where.rpartition('.')[2].replace('_', ' '))}: {failure.cause}")
        complaint.show()
        return None
    complaint.hide()
    return made
