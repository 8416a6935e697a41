"""The window, the start page and recovery. It assembles the rest."""
