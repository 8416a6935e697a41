"""sulkweb's missions, for import."""
