"""What Playtest mode shows."""
