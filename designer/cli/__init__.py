"""The command line. Only opening the window and printing import Qt."""
