"""The bundle's program. It has no Python to start workers with, so it is its own worker too."""

import os
import sys


def _keep_libraries_to_ourselves() -> None:
    """A PDF viewer that we start must load the system's libraries. Workers find ours again by themselves."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")


def main() -> int:
    if sys.platform == "linux":
        _keep_libraries_to_ourselves()
    if sys.argv[1:2] == ["--worker"]:
        from engine.analysis.running import worker

        worker.main()
    if sys.argv[1:2] == ["--journeys"]:  # only a bundle that was built for them has pytest
        import pytest

        return pytest.main(sys.argv[2:])
    if sys.stderr is None:  # the program for Windows that has no console
        from designer.cli import window

        return window.main()
    from designer.cli.main import main as deckplan

    return deckplan()


if __name__ == "__main__":
    sys.exit(main())
