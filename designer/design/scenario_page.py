"""The scenario's story, and every value of its set-up that is not drawn on the map."""

from PySide6.QtWidgets import QFrame

from designer.base.forms.form import editable_fields
from designer.base.forms.settings import SettingsPage, about, card_of
from designer.base.widgets import column, framed, label, row, scrolled
from designer.canvas.editor import AnyEditor
from engine.core.stages import OBJECTIVE_FIELDS

_STORY = ("title", "author", "summary", "briefing", "notes")
_OTHER_PAGES = (*OBJECTIVE_FIELDS, "retest_triggers", "rules")


class ScenarioPage(SettingsPage):
    def __init__(self, editor: AnyEditor) -> None:
        super().__init__(editor.context, editor.document)
        scenario = self.document.scenario
        names = [n for n in editable_fields(type(scenario)) if n not in (*_STORY, *_OTHER_PAGES, *editor.map_fields)]
        groups = [name for name in names if self.leaves(name) != [name]]
        cards = [self.card(*about(scenario, name), self.leaves(name)) for name in groups]
        cards.append(self.card("The game", "", [name for name in names if name not in groups]))
        settings = scrolled(framed(column(*cards, None, spacing=10)))
        columns = row(scrolled(self._story()), settings, margin=14, spacing=10)
        columns.setStretch(0, 1)
        columns.setStretch(1, 1)
        self.setLayout(columns)

    def _story(self) -> QFrame:
        lines = column(spacing=3)
        for path in (leaf for name in _STORY for leaf in self.leaves(name)):
            title, description = about(self.document.scenario, path)
            lines.addLayout(row(label(title, "strong"), label(description, "muted"), None))
            field = self.bind(path)
            lines.addWidget(field, int(field.is_wide) * (1 if path == "notes" else 2))
            lines.addSpacing(5)
        return card_of("Story", "", lines)
