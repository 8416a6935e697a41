"""The commands `import` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from designer.base.home import home_folder, saved_box
from designer.cli import drawing
from designer.cli.common import (
    AsJson,
    Force,
    ScenarioName,
    complain,
    console,
    print_json,
    print_problems,
    problems_json,
    refuse_existing,
)
from designer.printing.options import PIXELS_PER_SQUARE, Options
from engine.core.errors import FileError
from engine.formats.exchange import exported_files, foreign_formats, import_file
from engine.formats.files import write_atomically
from engine.formats.native.scenario_file import load_scenario, save_scenario
from engine.games import game_of
from engine.secrets import DESIGNER, PLAYERS, known_to

app = typer.Typer()


@app.command("import")
def import_scenario(
    file: Annotated[Path, typer.Argument(help="A sulkweb mission, a Tiled map or a GraphML graph.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="SCENARIO.json", help="The file to write.")],
    floor_layer: Annotated[
        str | None, typer.Option(metavar="NAME", help="The Tiled layer that is floor; by default the lowest visible.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a scenario from another tool's file."""
    refuse_existing([output], force)
    imported = import_file(file, floor_layer)
    save_scenario(imported.scenario, output)
    problems = game_of(imported.scenario).check(imported.scenario)
    for warning in imported.warnings:
        complain(f"{file}: warning: {warning}")
    if as_json:
        print_json({"file": str(output), "warnings": imported.warnings, "problems": problems_json(problems)})
    else:
        console().print(f"Wrote {output}")
        print_problems(output, problems)


def _check_suffix(path: Path) -> None:
    known = [*drawing.SUFFIXES, *(end for other in foreign_formats() if other.write for end in other.suffixes), ".json"]
    if path.suffix.lower() not in known:
        raise FileError(path, f"the name should end in one of {', '.join(known)}")


@app.command()
def export(
    name: ScenarioName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Its extension picks the format.")],
    copy: drawing.Copy = None,
    ink_saving: drawing.InkSaving = False,
    part: drawing.Parts = None,
    paper: drawing.PaperSize = Options.paper,
    square: drawing.Square = Options.square,
    overlap: drawing.Overlap = Options.overlap,
    board_pages: drawing.BoardPages = None,
    box: drawing.BoxFile = None,
    theme: drawing.Look = "paper",
    pixels: drawing.Pixels = PIXELS_PER_SQUARE,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write print sheets (.pdf), the map (.png, .svg), or another tool's file (.tmj, .tmx, .dd2vtt, .graphml).

    Without --copy, a .json, .tmj, .tmx or .graphml file is the designer's whole copy, with secrets and notes.
    """
    scenario = load_scenario(name)
    is_drawn = output.suffix.lower() in drawing.SUFFIXES
    reader = (PLAYERS if is_drawn else DESIGNER) if copy is None else copy.lower()
    if is_drawn:
        refuse_existing([output], force)
        box = box or saved_box(home_folder())
        options = Options(drawing.parts_named(part), paper, ink_saving, reader, square, overlap, board_pages, box)
        files = {output: drawing.drawn(scenario, output, options, theme, pixels)}
    else:
        _check_suffix(output)
        files = exported_files(known_to(scenario, reader), output)
    refuse_existing(files, force)
    for path, content in files.items():
        write_atomically(path, content)
    if as_json:
        print_json({"files": [str(path) for path in files], "copy": reader})
    else:
        console().print("Wrote " + ", ".join(map(str, files)))
        if copy is None and not is_drawn:
            console().print(
                "This is the designer's whole copy, with secrets and notes. --copy players leaves them out."
            )
