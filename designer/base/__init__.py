"""What the rest of the window stands on: documents and undo, commands, theme, widgets and forms."""
