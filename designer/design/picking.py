"""The banner that asks for a click on the map while an objective is being made, and waits for it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from designer.base.forms.controls import DropDown
from designer.base.widgets import button, column, label, row
from designer.canvas.editor import AnyEditor
from designer.canvas.picker import PickTool, Stroke, picker_for
from engine.core.edits import Refused
from engine.core.model import Scenario


class PickingBanner(QFrame):
    # The map's own tool may be taken up again.
    ended = Signal()

    def __init__(self, editor: AnyEditor) -> None:
        super().__init__()
        self.editor, self.picker = editor, picker_for(editor)
        self._tool: PickTool | None = None
        self._choose: Callable[[Scenario, str], None] | None = None
        self.request, self._complaint = label("", "strong", wrap=True), label("", "error", wrap=True)
        self.known: DropDown[str] = DropDown({}, "", self._chosen)
        self.known.setAccessibleName("Or choose it by name")
        self._stop = button("Cancel", self.stop)
        self.setProperty("role", "banner")
        self.setLayout(column(self.request, self._complaint, row(self.known, None, self._stop), margin=10))
        self.hide()
        editor.document.changed.connect(self.stop)  # whatever asked may be gone

    def ask(self, request: str, take: Callable[[Stroke], None], ref: str = "", stop: str = "Cancel") -> None:
        """`take` may raise `Refused`, and is then given the next stroke."""
        view = self.editor.view
        view.cancel_tool()

        def taken(stroke: Stroke) -> None:
            take(stroke)
            if self._tool is tool:
                self.stop()

        tool = PickTool(view, partial(self.picker.places, ref), taken, self._complain, self.stop)
        view.set_tool(tool)
        self._tool = tool
        self.request.setText(request)
        self._stop.setText(stop)
        self._complaint.hide()
        self.known.hide()
        self.show()
        view.setFocus()

    def ask_for_name(self, ref: str, choose: Callable[[Scenario, str], None], more: bool = False) -> None:
        """`choose` gets the name, and the scenario in which the thing has it. With `more`, it has had one already."""
        document, request = self.editor.document, self.picker.requests[ref]
        self.ask(
            f"Any more? {request}" if more else request,
            lambda stroke: choose(*self.picker.named(document.scenario, ref, stroke)),
            ref,
            "That is all" if more else "Cancel",
        )
        self._choose = choose
        names: Mapping[str, str] = document.game.choices(document.scenario, ref)
        self.known.offer({"": "Or choose it by name", **names}, "")
        self.known.setVisible(bool(names))

    def ask_for_square(self, picked: Callable[[str], None]) -> None:
        def take(stroke: Stroke) -> None:
            if "," not in (place := stroke.end.place or ""):
                raise Refused("There is no square there.")
            picked(place)

        self.ask("Click a square on the map.", take)

    def _chosen(self, name: str) -> None:
        if name and self._choose:
            self.stop()
            try:
                self._choose(self.editor.document.scenario, name)
            except Refused as refusal:
                self.editor.context.say(str(refusal))

    def _complain(self, reason: str) -> None:
        self._complaint.setText(reason)
        self._complaint.show()

    def stop(self) -> None:
        tool, self._tool = self._tool, None
        if tool is not None:
            self.hide()
            self.ended.emit()
