"""Case folders, and private copies of them to work in."""

import contextlib
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benches import process

SCRIPT = "original_test.sql"
ORACLE = "test.sh"
SMALLEST = "smallest.sql"
CHECK_CAP_SECONDS = 60


@dataclass(frozen=True)
class Case:
    name: str
    script: bytes
    oracle: bytes
    smallest: bytes | None = None
    support_files: tuple[Path, ...] = ()

    @property
    def uses_servers(self) -> bool:
        return bool(re.search(rb"\b(psql|mysql)\b", self.oracle))

    @contextlib.contextmanager
    def workspace(self, candidate: bytes) -> Iterator["Workspace"]:
        with tempfile.TemporaryDirectory(prefix="bench-") as root:
            yield Workspace(Path(root), self, candidate)

    def accepts(self, candidate: bytes) -> bool:
        with self.workspace(candidate) as workspace:
            ending = workspace.run([f"./{ORACLE}"], CHECK_CAP_SECONDS)
        return ending.status == 0 and not ending.capped


class Workspace:
    """`folder` holds query.sql and an oracle that counts its runs; `root` holds all the rest."""

    def __init__(self, root: Path, case: Case, candidate: bytes) -> None:
        self.root = root
        self.folder = root / "case"
        self.query = self.folder / "query.sql"
        self.log = root / "log.txt"
        self._counter = root / "runs"
        self._temporary = root / "tmp"

        self.folder.mkdir()
        self._temporary.mkdir()
        self._counter.touch()
        for path in case.support_files:
            copy = shutil.copytree if path.is_dir() else shutil.copy
            copy(path, self.folder / path.name)
        self.query.write_bytes(candidate)
        (self.folder / ORACLE).write_bytes(counting(case.oracle, self._counter))
        (self.folder / ORACLE).chmod(0o755)

    def run(self, command: Sequence[str], cap: float) -> process.Ending:
        environment = {"TMPDIR": str(self._temporary)}
        return process.run(command, self.folder, environment, cap, self.log)

    def oracle_runs(self) -> int:
        return self._counter.stat().st_size

    def keep(self, reduced: bytes, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "reduced.sql").write_bytes(reduced)
        shutil.copy(self.log, folder)


def counting(oracle: bytes, counter: Path) -> bytes:
    """The oracle, made to append a byte to `counter` on each run.

    Only shell built-ins are added, where a wrapper would cost another process a run. Picire names
    the candidate in `$1`; the other tools put it in the working directory.
    """
    prologue = (
        f'printf . >>{shlex.quote(str(counter))}\n[ $# -eq 0 ] || export TEST_CASE_LOCATION="$1"'
    )
    return prefaced(oracle, prologue)


def prefaced(oracle: bytes, prologue: str) -> bytes:
    """The oracle, made to run the shell commands in `prologue` first."""
    shebang, _, body = oracle.partition(b"\n")
    if not shebang.startswith(b"#!"):
        shebang, body = b"#!/bin/bash", oracle
    return b"\n".join([shebang, prologue.encode(), body])


def load(corpus: Path, names: Sequence[str] = ()) -> list[Case]:
    """The named cases of `corpus`, or all of them."""
    found = sorted((script.parent.name for script in corpus.glob(f"*/{SCRIPT}")), key=by_number)
    if not found:
        raise SystemExit(f"no case in {corpus}: a case is a folder with {SCRIPT} and {ORACLE}")
    if unknown := [name for name in names if name not in found]:
        raise SystemExit(f"no such case in {corpus}: {', '.join(unknown)}")
    return [read(corpus / name) for name in names or found]


def read(folder: Path) -> Case:
    if not (folder / ORACLE).is_file():
        raise SystemExit(f"{folder} has no {ORACLE}")
    smallest = folder / SMALLEST
    return Case(
        name=folder.name,
        script=(folder / SCRIPT).read_bytes(),
        oracle=(folder / ORACLE).read_bytes(),
        smallest=smallest.read_bytes() if smallest.exists() else None,
        support_files=tuple(
            path
            for path in folder.iterdir()
            if path.name not in (SCRIPT, ORACLE, SMALLEST, "oracle.txt", "query.sql")
        ),
    )


def by_number(name: str) -> str:
    """Sorts `case2` before `case10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)
