"""How Intruder is drawn, edited, played and printed."""
