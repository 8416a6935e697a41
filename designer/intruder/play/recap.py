"""What the crew have just found and suffered, which the counters' moves soon push out of the log's sight."""

from collections.abc import Sequence
from itertools import takewhile

from PySide6.QtWidgets import QWidget

from designer.base.widgets import column, label
from engine.core.events import Event

_KINDS = ("reveal", "attack", "shot", "death")
_MOST = 4


class Recap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.setLayout(column(label("Lately", "heading"), self.text))

    def display(self, events: Sequence[Event], turn: int) -> None:
        recent = takewhile(lambda event: event.turn >= turn - 1, reversed(events))
        news = [event for event in recent if event.notable or event.kind in _KINDS]
        # A fight's many lines must not push out that the Intruder grew or woke.
        kept = sorted(range(len(news)), key=lambda age: not news[age].notable)[:_MOST]
        lines = [news[age].text for age in sorted(kept)]
        self.text.setText("\n".join(reversed(lines)))
        self.setVisible(bool(lines))
