"""The Suggest page: its options, its cards, and its ghosts and locks on the map."""
