"""Printing and pictures of the map, in the File menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from designer.base import dialogs
from designer.base.commands import Command
from designer.base.context import Context
from designer.base.theme import INK_SAVING, PAPER
from designer.canvas.renderer import renderer_for
from engine.core.errors import FileError
from engine.formats import vtt
from engine.formats.files import file_stem, write_atomically
from engine.secrets import PLAYERS, known_to

_VTT = vtt.SUFFIX.removeprefix(".")


def _print_sheets(parent: QWidget, context: Context) -> None:
    from designer.printing.dialog import PrintDialog

    if context.current is not None:
        dialogs.run_dialog(PrintDialog(parent, context, context.current.scenario))


def _export_map(parent: QWidget, context: Context, kind: str) -> None:
    from designer.printing.pictures import map_png, map_svg, map_vtt

    if context.current is None:
        return
    scenario = context.current.scenario
    looks = {"As on the screen": context.theme, "For paper": PAPER, "Ink-saving": INK_SAVING}
    note, file_type = "The picture shows the set-up as the players see it, with no secrets.", f"{kind.upper()} picture"
    if kind == _VTT:
        note, file_type = "The board goes without its pieces, and with walls and closed doors.", "Universal VTT"
    if (look := dialogs.ask(parent, "Which colours should the map have?", note, list(looks))) is None:
        return
    name = f"{file_stem(scenario.title)}.{kind}"
    if path := dialogs.file_to_save(parent, context, "Export the map", name, f"{file_type} (*.{kind})"):
        renderer = renderer_for(scenario, looks[look], PLAYERS)
        try:
            if kind == _VTT:
                write_atomically(path, map_vtt(known_to(scenario, PLAYERS), looks[look]))
            else:
                write_atomically(path, map_png(renderer) if kind == "png" else map_svg(renderer))
        except FileError as failure:
            dialogs.tell(parent, "The map was not exported.", failure)
        else:
            context.say(f"Exported {path.name}")


def commands(parent: QWidget, context: Context) -> list[Command]:
    def has_scenario() -> bool:
        return context.current is not None

    pictures = [
        Command(
            f"export-{kind}",
            f"Map as {kind.upper()}…",
            partial(_export_map, parent, context, kind),
            "File/Export",
            "exchange",
            enabled=has_scenario,
        )
        for kind in ("png", "svg")
    ]
    tabletop = Command(
        "export-vtt",
        "Universal VTT map…",
        partial(_export_map, parent, context, _VTT),
        "File/Export",
        "exchange",
        tip="The board with its walls and doors, for a virtual tabletop such as Foundry",
        enabled=lambda: context.current is not None and context.current.scenario.game == vtt.GAME,
    )
    printing = Command(
        "print",
        "Print sheets…",
        partial(_print_sheets, parent, context),
        "File",
        "share",
        "Ctrl+P",
        "mdi6.printer-outline",
        "A PDF with the mission sheet, player aid, counters and board",
        has_scenario,
    )
    return [tabletop, *pictures, printing]
