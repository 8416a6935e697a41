"""Where the art and the manual are."""

from pathlib import Path

from engine.formats.files import data_folder

RESOURCES = data_folder(Path(__file__).parents[1] / "resources", "resources")
MANUAL = data_folder(Path(__file__).parents[1] / "manual", "docs")
