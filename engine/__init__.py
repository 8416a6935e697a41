"""The rules, bots, analysis and file formats of Deckplan. The public names are in `engine.api`."""

from engine import build

build.choose_engine()
