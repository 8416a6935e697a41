"""The commands `import` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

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
from engine.formats.exchange import exported_files, import_file
from engine.formats.files import write_atomically
from engine.formats.scenario_file import load_scenario, save_scenario
from engine.games import game_of

app = typer.Typer()


@app.command("import")
def import_scenario(
    file: Annotated[Path, typer.Argument(help="A sulkweb mission, a Tiled map or a GraphML graph.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="SCENARIO.json", help="The file to write.")],
    floor_layer: Annotated[
        str | None, typer.Option(metavar="NAME", help="The Tiled layer that is floor; by default the first.")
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


@app.command()
def export(
    name: ScenarioName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Its extension picks the format.")],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write a scenario in another tool's format."""
    files = exported_files(load_scenario(name), output)
    refuse_existing(files, force)
    for path, content in files.items():
        write_atomically(path, content)
    if as_json:
        print_json({"files": [str(path) for path in files]})
    else:
        console().print("Wrote " + ", ".join(map(str, files)))
