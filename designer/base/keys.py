"""Keys as each system has them. The sources name them as Windows and Linux do, and Qt reads Ctrl as Cmd on macOS."""

import re
import sys

from PySide6.QtGui import QKeySequence

IS_MAC = sys.platform == "darwin"

_Standard = QKeySequence.StandardKey
_STANDARD = {
    "Ctrl+N": _Standard.New,
    "Ctrl+O": _Standard.Open,
    "Ctrl+S": _Standard.Save,
    "Ctrl+Shift+S": _Standard.SaveAs,
    "Ctrl+P": _Standard.Print,
    "Ctrl+W": _Standard.Close,
    "Ctrl+Q": _Standard.Quit,
    "Ctrl+Z": _Standard.Undo,
    "Ctrl+Y": _Standard.Redo,
    "Ctrl+X": _Standard.Cut,
    "Ctrl+C": _Standard.Copy,
    "Ctrl+V": _Standard.Paste,
    "Ctrl+A": _Standard.SelectAll,
    "Ctrl+Tab": _Standard.NextChild,
    "Ctrl+Shift+Tab": _Standard.PreviousChild,
    "F1": _Standard.HelpContents,
}
_FUNCTION_KEY = re.compile(r"(Shift\+)?F([1-9])")
_NAMED_KEY = re.compile(
    r"\b(?:(?:Ctrl|Alt)\+(?:(?:Shift|Alt)\+)*(?:Enter|[A-Z0-9])|(?:Shift\+)?F[1-9])\b|\b(?P<held>Ctrl|Alt)\b"
)


def _sequences_for(keys: str) -> list[QKeySequence]:
    own = QKeySequence(keys)
    standard = QKeySequence.keyBindings(_STANDARD[keys]) if keys in _STANDARD else []
    if not IS_MAC:
        return [own, *standard]
    if keys.endswith("+Tab"):  # the system keeps Cmd+Tab. Qt's Meta is the Control key
        return [*standard, QKeySequence(keys.replace("Ctrl", "Meta"))]
    if found := _FUNCTION_KEY.fullmatch(keys):  # on a Mac these set the brightness and the volume
        return [*standard, QKeySequence(f"Ctrl+Alt+{found[1] or ''}{found[2]}"), own]
    return [*standard, own]


def sequences(keys: str) -> list[QKeySequence]:
    """For a list such as "Ctrl+Y | Ctrl+Shift+Z", with the system's standard keys. The first is the one to show."""
    found = (sequence for name in keys.split("|") if name.strip() for sequence in _sequences_for(name.strip()))
    return list({sequence.toString(): sequence for sequence in found}.values())


def _native_name(found: re.Match[str]) -> str:
    if found["held"]:
        return "Cmd" if found["held"] == "Ctrl" else "Option"
    return sequences(found[0].replace("Enter", "Return"))[0].toString(QKeySequence.SequenceFormat.NativeText)


def native(hint: str) -> str:
    """A sentence of ours, with the keys in it named as on this keyboard. Not for users' text."""
    return _NAMED_KEY.sub(_native_name, hint) if IS_MAC else hint
