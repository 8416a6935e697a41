"""The colours of the window, the map, the charts and print."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QColor


@dataclass(frozen=True)
class Theme:
    """Colours are #rrggbb. The sides' are from Okabe and Ito's colour-blind-safe palette."""

    name: str
    is_dark: bool
    # The window
    window: str
    panel: str
    field: str
    border: str
    text: str
    muted: str
    accent: str
    good: str
    warning: str
    error: str
    # The map
    space: str
    floor: str
    grid: str
    seam: str
    wall: str
    door: str
    fire: str
    selection: str
    # Side 0, side 1, and a draw: index with a winner.
    sides: tuple[str, str, str]
    is_paper: bool = False
    saves_ink: bool = False


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(first: str, second: str, share: float) -> str:
    """`first`, moved `share` of the way to `second`."""
    a, b = QColor(first), QColor(second)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(low + (high - low) * share) for low, high in pairs)
    return QColor(red, green, blue).name()


DARK = Theme(
    name="dark",
    is_dark=True,
    window="#161b22",
    panel="#1d242d",
    field="#10151b",
    border="#323d4a",
    text="#e3e9f0",
    muted="#97a5b5",
    accent="#f2b134",
    good="#4cc79a",
    warning="#f2b134",
    error="#ff7b72",
    space="#0a0e13",
    floor="#27323f",
    grid="#334152",
    seam="#64798f",
    wall="#b4c7da",
    door="#f2b134",
    fire="#ff6b2c",
    selection="#ffffff",
    sides=("#56b4e9", "#d98bc0", "#8d99a6"),
)

LIGHT = Theme(
    name="light",
    is_dark=False,
    window="#e9edf2",
    panel="#f6f8fa",
    field="#ffffff",
    border="#c3ccd7",
    text="#18212b",
    muted="#566474",
    accent="#a35f00",
    good="#0a7a55",
    warning="#9a6200",
    error="#bd2c22",
    space="#d8dfe8",
    floor="#fafcfe",
    grid="#dbe2ea",
    seam="#8798ab",
    wall="#27384b",
    door="#dd8f00",
    fire="#d9480f",
    selection="#101820",
    sides=("#0072b2", "#a8447f", "#78848f"),
)

PAPER = replace(
    LIGHT,
    name="paper",
    window="#ffffff",
    space="#ffffff",
    floor="#dfe6ee",
    grid="#b5c1ce",
    seam="#5d7187",
    is_paper=True,
)
INK_SAVING = replace(PAPER, name="ink-saving", floor="#ffffff", grid="#c8c8c8", wall="#000000", saves_ink=True)
