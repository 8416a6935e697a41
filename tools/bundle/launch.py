"""The bundle's program. It has no Python to start workers with, so it is its own worker too."""

import sys


def main() -> int:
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
