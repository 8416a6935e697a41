"""The parts of Intruder's table in Playtest mode."""
