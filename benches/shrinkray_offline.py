"""Starts Shrink Ray on the bundled SQL grammar, so that no download is part of its time."""

import runpy
from importlib import import_module

vars(import_module("tree_sitter_language_pack"))["downloaded_languages"] = lambda: ["sql"]
runpy.run_module("shrinkray", run_name="__main__")
