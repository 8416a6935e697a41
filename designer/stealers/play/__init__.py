"""This game's table in Playtest mode."""
