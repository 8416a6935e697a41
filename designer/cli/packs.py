"""The commands `pack` and `unpack`."""

import typer

app = typer.Typer()
