"""The self-contained application, built with PyInstaller."""
