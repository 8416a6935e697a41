"""Asks bots for moves without ever holding up the window."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from designer.base.context import Context
from designer.lab.runner import Job, Runner
from designer.playtest.model import bot_player
from designer.playtest.model.session import Session
from engine.core.errors import DeckplanError
from engine.core.game import BotSpec

_MOST_PLACES_FOR_QUICK = 400


class BotRunner(QObject):
    """Has one question open at a time."""

    failed = Signal(str)

    def __init__(self, context: Context, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._session = session
        self._player = bot_player.BotPlayer(session.setup)
        self._is_small = all(len(measure.places) <= _MOST_PLACES_FOR_QUICK for measure in session.setup.measures)
        self._job: Job | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None and self._job.running

    def _is_quick(self, spec: BotSpec) -> bool:
        """A slow bot needs a process, not a thread, since compiled code holds the interpreter's lock."""
        if spec.name == "standard" and self._is_small:
            return self._session.setup.makes_bots_at_once()
        return spec.name == "random" and self._is_small

    def ask(self, bot: str, then: Callable[[str], None]) -> None:
        """`then` gets the move that `bot` makes where the session stands, at once or later."""
        self.cancel()
        recording = self._session.recording(here=True)
        spec, session = BotSpec.parse(bot), self._session
        try:
            session.game.check_bot(session.scenario, session.state.to_move(), spec)
        except DeckplanError as failure:  # a recording may name any restriction
            self.failed.emit(str(failure))
            return
        if self._is_quick(spec):
            then(self._player.choose(recording, bot))
        else:
            self._job = self._context.service(Runner).call(bot_player.choose, recording, bot)
            self._job.finished.connect(then)
            self._job.failed.connect(self.failed)

    def cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()
