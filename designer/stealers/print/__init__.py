"""What this game puts on the print sheets."""
