"""The command `box`."""

from pathlib import Path
from typing import Annotated

import typer

from designer.base.home import home_folder, saved_box
from designer.cli.common import AsJson, Force, console, print_json, refuse_existing
from engine import api
from engine.core.data import to_data
from engine.core.errors import DeckplanError

app = typer.Typer()


@app.command()
def box(
    name: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO]", help="A Stealers scenario. Without one, the box is listed.")
    ] = None,
    file: Annotated[Path | None, typer.Option("--box", metavar="FILE", help="A box other than your own.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the box here, to edit or to send.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Say whether a Stealers map can be laid from your cardboard tiles, and how."""
    owned, out = api.load_box(file or saved_box(home_folder())), console()
    if output:
        refuse_existing([output], force)
        api.save_box(owned, output)
    if name is None:
        if as_json:
            print_json(to_data(owned))
        else:
            out.print("\n".join(f"{count:4} {kind}" for kind, count in (*owned.tiles.items(), ("doors", owned.doors))))
        return
    scenario = api.load_scenario(name)
    try:
        layout = api.lay_out(scenario, owned)
    except DeckplanError as failure:
        raise DeckplanError(f"{name}: {failure}") from None
    tiles = [{"kind": tile.kind or "special", "squares": tile.squares, "short": tile.short} for tile in layout.tiles]
    if as_json:
        print_json({"fits": layout.fits, "proved": layout.proved, "short": layout.short, "tiles": tiles})
        return
    out.print(f"{name}: {layout.sentence}")
    for tile in layout.tiles:
        squares = " ".join(f"{x},{y}" for x, y in tile.squares)
        out.print(f"  {tile.kind or 'special':16}{'short' * tile.short:7}{squares}")
