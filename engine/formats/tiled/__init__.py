"""Tiled maps, both ways."""
