"""The map view that every mode shares: pan, zoom, tools and overlays."""
