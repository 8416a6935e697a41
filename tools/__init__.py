"""Commands for developers. Run each as `python -m tools.NAME`."""
