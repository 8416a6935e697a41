"""The commands `simulate`, `compare`, `sweep` and `tune`."""

import typer

app = typer.Typer()
