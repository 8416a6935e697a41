"""Building, opening and installing packs."""
