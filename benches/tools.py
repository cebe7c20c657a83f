"""How each reducer is started, in a folder that holds query.sql and test.sh."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

TARGET = Path(__file__).resolve().parent.parent / "target"
REDUCER = TARGET / "release" / "reducer"
PEERS_BIN = TARGET / "peers" / "bin"
OURS = "reducer"
STATS = "stats.json"


@dataclass(frozen=True)
class Tool:
    command: Sequence[str]
    result: str = "query.sql"


def reducer(jobs: int, *flags: str, oracle: Sequence[str] = ("--test", "test.sh")) -> Tool:
    files = ["--query", "query.sql", "--stats", f"../{STATS}"]
    return Tool([str(REDUCER), *files, *oracle, "--jobs", str(jobs), *flags])


def peers(jobs: int) -> dict[str, Tool]:
    """Each peer with the flags that suit a deterministic oracle on SQL best."""
    shrink_ray = (
        "--no-llm --no-history --no-restart --no-python-reducer --assume-deterministic "
        f"--formatter=none --ui=basic --input-type=basename --parallelism={jobs} "
        "./test.sh query.sql"
    )
    c_vise = f"--not-c --tidy --skip-key-off --timeout 5 --n {jobs} ./test.sh query.sql"
    picire = (
        "--atom both --cache content --subset-iterator skip --complement-iterator backward "
        "--input query.sql --test ./test.sh --out ../picire"
    )
    # Picire's parallel mode spends about 2.5 times the CPU a run, so two cores would slow it down.
    if jobs > 2:
        picire += f" --parallel --jobs {jobs}"
    launcher = Path(__file__).with_name("shrinkray_offline.py")
    return {
        "Shrink Ray": Tool([str(PEERS_BIN / "python"), "-I", str(launcher), *shrink_ray.split()]),
        "C-Vise": Tool(["cvise", *c_vise.split()]),
        "Picire": Tool([str(PEERS_BIN / "picire"), *picire.split()], "../picire/query.sql"),
    }
