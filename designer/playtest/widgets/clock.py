"""The clock that a person may play against."""

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from designer.playtest.model.controller import GameController


class Stopwatch(QObject):
    """Runs only while the person could be moving. It is no part of the game: a recording shows just the move."""

    ticked = Signal()

    def __init__(self, playing: GameController) -> None:
        super().__init__(playing)
        self._playing = playing
        self._spent: dict[str, float] = {}
        self._since = QElapsedTimer()
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(lambda: self.spend(self._since.restart() / 1000))
        playing.jumped.connect(self._forgive)

    def set_going(self, going: bool) -> None:
        if not going:
            self._timer.stop()
        elif not self._timer.isActive():
            self._since.start()
            self._timer.start()

    @property
    def is_going(self) -> bool:
        return self._timer.isActive()

    def left(self) -> float | None:
        """In seconds. None while no clock is on the decision."""
        clock = self._playing.table.clock() if self._playing.legal else None
        return None if clock is None else max(0.0, clock.seconds - self._spent.get(clock.name, 0.0))

    def spend(self, seconds: float) -> None:
        playing = self._playing
        clock = playing.table.clock() if playing.legal and playing.running else None
        if clock is None:
            return
        self._spent[clock.name] = self._spent.get(clock.name, 0.0) + seconds
        if self.left() == 0 and clock.move in playing.legal:
            playing.play(clock.move)
            playing.refuse("Time is up.")
        self.ticked.emit()

    def _forgive(self) -> None:
        """Taking back a phase that ran out would otherwise end it again at once."""
        if self.left() == 0 and (clock := self._playing.table.clock()):
            del self._spent[clock.name]
