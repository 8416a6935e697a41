"""How Stealers is drawn, edited, played and printed."""
