"""Installs a conda-forge package without conda: `python -m benches.conda SPEC PREFIX`."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path) -> None:
    packages = await rattler.solve(
        ["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], Path(sys.argv[2]).absolute()))
    # rattler's worker threads can outlive the interpreter's shutdown and crash a finished install.
    os._exit(0)
