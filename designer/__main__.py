"""`python -m designer` is `deckplan`."""

import sys

from designer.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
