"""The designer's own folder. No Qt here, so that the command line can read it."""

import os
from pathlib import Path

import platformdirs

BOX_FILE = "box.json"


def home_folder() -> Path:
    """Where settings, recovery files, playtests, installed packs and the box of tiles are kept."""
    return Path(os.environ.get("DECKPLAN_HOME") or platformdirs.user_data_dir("deckplan", appauthor=False))


def saved_box(home: Path) -> Path | None:
    """What `load_box` should be given: None until the designer has changed the starting inventory."""
    return home / BOX_FILE if (home / BOX_FILE).exists() else None
