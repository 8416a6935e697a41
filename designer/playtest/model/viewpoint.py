"""Whose view the screen shows, and which of his secrets are covered up."""

from collections.abc import Sequence

from designer.playtest.model.session import Session
from designer.playtest.table import Secret
from engine.core.events import Event
from engine.core.runtime.state import NOBODY
from engine.secrets import PLAYERS, reader_of


class Viewpoint:
    """`side` is the `chosen` one (NOBODY for the designer), or else the person's who plays, or the designer's."""

    def __init__(self, session: Session, secrets: Sequence[Secret]) -> None:
        self._session = session
        self._secrets = secrets
        self.chosen: int | None = None
        self.side = NOBODY
        self.hidden: set[str] = set()
        # In a game between two people, the side that last confirmed it has the screen.
        self._seated: int | None = None

    @property
    def is_hot_seat(self) -> bool:
        return self.chosen is None and len(self._session.people()) > 1

    @property
    def must_change_places(self) -> bool:
        return self.is_hot_seat and self._seated != self.side and not self._session.state.is_over()

    @property
    def reader(self) -> str:
        """Whose copy of the scenario to show. A side that covers up its secrets is being watched by the other."""
        is_watched = self.must_change_places or any(s.id in self.hidden and s.side == self.side for s in self._secrets)
        return PLAYERS if is_watched else reader_of(self._session.game, self.side)

    def follow(self) -> None:
        """The game, the seats or the choice have changed."""
        before, people, state = self.side, self._session.people(), self._session.state
        if self.chosen is not None:
            self.side = self.chosen
        elif not self.is_hot_seat:
            self.side = people[0] if people else NOBODY
        elif not state.is_over():
            self.side = state.to_move()
        if self.side != before:
            self.hidden = {secret.id for secret in self._secrets if self.is_hot_seat}
        if not self.is_hot_seat:
            self._seated = self.side

    def sit_down(self) -> None:
        self._seated = self.side
        self.hidden -= {secret.id for secret in self._secrets if secret.side == self.side}

    def toggle(self, secret: str) -> None:
        self.hidden ^= {secret}

    def owns(self, secret: Secret) -> bool:
        return self.side in (NOBODY, secret.side)

    def visible(self, events: Sequence[Event]) -> list[Event]:
        """While a side covers up any of its secrets, the log keeps quiet about them all."""
        covering = {secret.side for secret in self._secrets if secret.id in self.hidden}
        return [event for event in events if event.is_seen_by(self.side) and event.only_for not in covering]
