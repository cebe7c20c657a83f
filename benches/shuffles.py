"""Seeded changes to a script that should make no difference to its reduction.

Each changes about `share` of the places that it could.
"""

import contextlib
import re
import sqlite3
import string
from collections.abc import Callable
from random import Random

import sqlglot

PIECE = re.compile(
    r"""^[.\#].* | --.* | /\*[\s\S]*?\*/ | [xX]?'[^']*' | "[^"]*" | `[^`]*` | \[[^]]*\]
    | \w+ | \s+ | .""",
    re.MULTILINE | re.VERBOSE,
)
NAME = re.compile(r"""["`\[]?([A-Za-z_]\w*)["`\]]?""", re.ASCII)
# The words that may come just before a name's definition.
INTRODUCERS = {"table", "view", "index", "trigger", "exists", "column", "with", "recursive", "as"}
# SQLite takes these as names, yet they have a meaning of their own.
SPECIAL_NAMES = {"main", "temp", "new", "old", "excluded", "rowid", "oid", "_rowid_", "key", "if"}

Shuffle = Callable[[str, Random, float], str]


def change_names(script: str, random: Random, share: float) -> str:
    pieces = PIECE.findall(script)
    taken = {name_in(piece) for piece in pieces}
    renamed = {}
    for name in defined_names(pieces):
        fresh = "".join(random.choices(string.ascii_lowercase, k=random.randint(1, 9)))
        fresh += str(random.randrange(100))
        if random.random() < share and fresh not in taken:
            taken.add(fresh)
            renamed[name] = fresh

    def rename(piece: str) -> str:
        name = name_in(piece)
        return piece.lower().replace(name, renamed[name]) if name in renamed else piece

    return "".join(map(rename, pieces))


def change_case(script: str, random: Random, share: float) -> str:
    spellings = [str.upper, str.lower, str.capitalize]
    return "".join(
        random.choice(spellings)(piece)
        if piece.isascii() and piece.isidentifier() and random.random() < share
        else piece
        for piece in PIECE.findall(script)
    )


def add_statements(script: str, random: Random, share: float) -> str:
    parts: list[str] = []
    statement = ""
    for piece in PIECE.findall(script):
        statement += piece
        if piece == ";" and sqlite3.complete_statement(statement):
            if not parts or random.random() < share / 4:
                statement += "\n" + bystander(f"bystander{len(parts)}", random)
            parts.append(statement)
            statement = ""
    return "".join(parts) + statement


SHUFFLES: dict[str, Shuffle] = {"names": change_names, "case": change_case, "extra": add_statements}


def bystander(table: str, random: Random) -> str:
    statements = [
        f"CREATE TABLE {table}(id INTEGER PRIMARY KEY, label TEXT, amount INT);",
        f"INSERT INTO {table}(label, amount) VALUES ('one', {random.randrange(1000)}), ('two', 2);",
        f"CREATE INDEX {table}_label ON {table}(label);",
        f"UPDATE {table} SET amount = amount + 1 WHERE id > {random.randrange(3)};",
        f"SELECT count(*), max(amount) FROM {table};",
    ]
    return "\n".join(statements[: random.randint(1, len(statements))])


def name_in(piece: str) -> str:
    """The name that a piece spells, in lower case and unquoted; empty for other pieces."""
    match = NAME.fullmatch(piece)
    return match[1].lower() if match else ""


def defined_names(pieces: list[str]) -> list[str]:
    """The tables, views, indexes, triggers, columns and aliases, as far as one scan shows."""
    words = [p.lower() for p in pieces if not p.isspace() and not p.startswith(("--", "/*"))]
    names, depth, in_columns = [], 0, False
    for previous, word in zip(words, words[1:], strict=False):
        depth += (previous == "(") - (previous == ")")
        if previous in ("table", "as", "using", ";") and depth == 0:
            in_columns = previous == "table"
        if previous in INTRODUCERS or (in_columns and depth == 1 and previous in ("(", ",")):
            names.append(name_in(word))
    return [name for name in dict.fromkeys(names) if name and is_free(name)]


def is_free(name: str) -> bool:
    """Whether `name` is neither a keyword, a type nor a function."""
    if name in SPECIAL_NAMES or name.upper() in sqlglot.Tokenizer.KEYWORDS:
        return False
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute(f"EXPLAIN SELECT {name}()")
        except sqlite3.Error as error:
            return "no such function" in str(error)
    return False
