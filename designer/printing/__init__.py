"""Print sheets and pictures of the map."""
