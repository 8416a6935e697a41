"""Errors whose message is fit to show to a user as it is."""


class DeckplanError(Exception):
    """Bad usage or unreadable input."""


class DataError(DeckplanError):
    """A value that does not fit its model. `where` is a dotted path, such as `pieces.2.kind`."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"{where}: {cause}" if where else cause)
        self.where = where
        self.cause = cause

    def __reduce__(self) -> tuple[type["DataError"], tuple[str, str]]:
        return DataError, (self.where, self.cause)


class FileError(DeckplanError):
    """A file that cannot be read or written."""

    def __init__(self, file: object, cause: object) -> None:
        super().__init__(f"{file}: {cause}")
        self.file = str(file)
        self.cause = str(cause)

    def __reduce__(self) -> tuple[type["FileError"], tuple[str, str]]:
        return FileError, (self.file, self.cause)


class Unplayable(DeckplanError):
    """The scenario has errors, so no game can start."""


class MalformedMove(DeckplanError):
    """Text that is no move of this game in any position."""


class IllegalMove(DeckplanError):
    """A move that the rules do not allow now."""


class ImpossibleDraw(DeckplanError):
    """A recording forces a draw that cannot come up."""
