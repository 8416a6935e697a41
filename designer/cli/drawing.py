"""The options and the work of `export` when it draws: print sheets, and the map as a picture."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from designer.cli.common import complain
from designer.printing.offscreen import start_qt
from designer.printing.options import (
    LARGEST_SQUARE,
    MOST_BOARD_PAGES,
    PARTS,
    SMALLEST_SQUARE,
    WIDEST_OVERLAP,
    Options,
    Paper,
)
from engine.core.data import unknown
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.formats import vtt
from engine.secrets import DESIGNER, known_to

SUFFIXES = (".pdf", ".png", ".svg", vtt.SUFFIX)

_PRINT, _MAPS, _BOTH = "Print sheets (.pdf)", "Maps (.png, .svg, .dd2vtt)", "Print sheets and maps"

PaperSize = Annotated[Paper, typer.Option(case_sensitive=False, help="The paper's size.", rich_help_panel=_PRINT)]
InkSaving = Annotated[bool, typer.Option("--ink-saving", help="Outlines on white.", rich_help_panel=_BOTH)]
Parts = Annotated[
    list[str] | None,
    typer.Option("--part", metavar="PART", help=f"Only this: {', '.join(PARTS)}. Repeats.", rich_help_panel=_PRINT),
]
Copy = Annotated[
    str | None,
    typer.Option(
        metavar="WHOSE",
        help="players, designer (every secret, and the notes), or in Stealers one side's: marines, stealers. "
        "By default, sheets and maps are the players' copy, and all other files the designer's whole copy.",
    ),
]
Square = Annotated[
    float,
    typer.Option(
        min=SMALLEST_SQUARE, max=LARGEST_SQUARE, metavar="MM", help="A square's side.", rich_help_panel=_PRINT
    ),
]
Overlap = Annotated[
    float,
    typer.Option(
        min=0, max=WIDEST_OVERLAP, metavar="MM", help="How far the board's tiles overlap.", rich_help_panel=_PRINT
    ),
]
BoardPages = Annotated[
    int | None,
    typer.Option(
        min=1, max=MOST_BOARD_PAGES, metavar="N", help="Shrink the squares to fit N pages.", rich_help_panel=_PRINT
    ),
]
BoxFile = Annotated[
    Path | None,
    typer.Option("--box", metavar="FILE", help="A box of tiles other than your own.", rich_help_panel=_PRINT),
]
Look = Annotated[
    Literal["paper", "dark", "light"],
    typer.Option(case_sensitive=False, help="The map's colours.", rich_help_panel=_MAPS),
]
Pixels = Annotated[int, typer.Option(min=4, max=400, metavar="N", help="Pixels to a square.", rich_help_panel=_MAPS)]


def parts_named(names: list[str] | None) -> tuple[str, ...]:
    parts = tuple(part.strip().lower() for name in names or PARTS for part in name.split(","))
    for part in parts:
        if part not in PARTS:
            raise DeckplanError(f"--part: {unknown('part', part, PARTS)}")
    return parts


def warn_of_fonts(scenario: Scenario, name: object) -> None:
    """Qt must have been started."""
    from designer.printing.fonts import font_warning

    if warning := font_warning(scenario):
        complain(f"{name}: warning: {warning}")


def drawn(scenario: Scenario, path: Path, options: Options, look: str, pixels: int) -> bytes:
    if not (options.square > 0 and options.overlap >= 0):  # "nan" gets past a range
        raise DeckplanError("--square and --overlap take a number of millimetres")
    start_qt()
    from designer.base.theme import DARK, INK_SAVING, LIGHT, PAPER
    from designer.canvas.renderer import renderer_for
    from designer.printing.booklet import Booklet
    from designer.printing.pictures import map_png, map_svg, map_vtt

    warn_of_fonts(scenario if options.copy == DESIGNER else scenario.replace(notes=""), path)
    if path.suffix.lower() == ".pdf":
        return Booklet(scenario, options).pdf()
    theme = INK_SAVING if options.ink_saving else {theme.name: theme for theme in (PAPER, DARK, LIGHT)}[look]
    if path.suffix.lower() == vtt.SUFFIX:
        return map_vtt(known_to(scenario, options.copy), theme, pixels)
    renderer = renderer_for(scenario, theme, options.copy)
    return map_png(renderer, pixels) if path.suffix.lower() == ".png" else map_svg(renderer)
