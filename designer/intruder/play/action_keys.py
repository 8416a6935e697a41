"""The keys of a crew member's actions."""

from collections.abc import Sequence

_MODIFIERS = ("", "Shift+", "Alt+", "Alt+Shift+")
# Their last word is an item.
_ITEM_VERBS = ("take", "drop", "build", "attack", "scan")


class ActionKeys:
    """Actions with one letter take it plain, with Shift and so on.

    An item keeps its key for the whole game, so that pressing it twice never takes, drops or fires something else.
    """

    def __init__(self) -> None:
        # For each verb, and each room (to take) or crew member, the items in the order they were first offered.
        self._items: dict[tuple[str, str], list[str]] = {}

    def assign(self, moves: Sequence[str], letters: Sequence[str], room: str) -> list[str]:
        """A key, or "", for each of these moves of somebody in `room`."""
        keys: list[str] = []
        for move, letter in zip(moves, letters, strict=True):
            verb, crew_id, *rest = move.split()
            candidates = [modifier + letter for modifier in _MODIFIERS] if letter else []
            if verb in _ITEM_VERBS:
                items = self._items.setdefault((verb, room if verb == "take" else crew_id), [])
                if rest[-1] not in items:
                    items.append(rest[-1])
                candidates = candidates[items.index(rest[-1]) :][:1]
            keys.append(next((key for key in candidates if key not in keys), ""))
        return keys
