"""Playtest mode, shared by both games. A game brings its `Table`."""
