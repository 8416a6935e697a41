"""Compiles the rules and bots with mypyc. Without a C compiler the package installs as plain Python."""

import os
import runpy
import sys
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import find_packages, setup

DATA_PACKAGES = ["designer.resources", "designer.manual", "engine.scenarios"]


def extensions() -> list[Any]:
    only_metadata = {"egg_info", "dist_info", "sdist"}.intersection(sys.argv[1:])  # an installer asks several times
    if only_metadata or os.environ.get("DECKPLAN_PURE") == "1":
        return []
    build = runpy.run_path(str(Path("engine", "build.py")))
    sources = build["compiled_sources"]()
    modules = mypycify(
        ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", *sources, build["stamp"](sources)],
        group_name="engine.compiled",
        opt_level="3",
        debug_level="0",
    )
    for module in modules:
        module.optional = True
        if os.name == "posix":  # lets the compiler inline across modules, and it finishes sooner too
            module.extra_compile_args = [*module.extra_compile_args, "-fvisibility=hidden"]
    return modules


setup(packages=find_packages(include=["engine*", "designer*"]) + DATA_PACKAGES, ext_modules=extensions())
