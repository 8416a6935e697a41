"""The bots of Stealers. What both sides use lies here; `goals` has the atoms, and each side has a folder."""
