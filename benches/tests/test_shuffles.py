import contextlib
import sqlite3
from random import Random

import pytest

from benches import shuffles

SCRIPT = """CREATE TABLE "shop"(price INT, [label] TEXT, CONSTRAINT one UNIQUE(price));
CREATE TABLE IF NOT EXISTS sales(amount); -- it's a comment; really
CREATE TRIGGER sold AFTER INSERT ON shop BEGIN INSERT INTO sales VALUES(new.price); END;
INSERT INTO SHOP VALUES(2, 'price; shop'), (3, x'6162');
CREATE VIEW totals AS SELECT CAST(sum(amount) AS TEXT) AS gross, min(label) FROM sales, shop;
"""


def rows_of_view(script: str) -> list[tuple[str, str]]:
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.executescript(script)
        (view,) = database.execute("SELECT name FROM sqlite_master WHERE type='view'").fetchone()
        return database.execute(f"SELECT * FROM {view}").fetchall()


@pytest.mark.parametrize("shuffle", shuffles.SHUFFLES.values())
def test_a_shuffle_is_seeded_and_changes_the_text_but_not_the_rows(shuffle):
    for seed in range(20):
        changed = shuffle(SCRIPT, Random(seed), 1)
        assert changed != SCRIPT
        assert changed == shuffle(SCRIPT, Random(seed), 1)
        assert rows_of_view(changed) == [("10", "price; shop")]


def test_defined_names_leave_out_keywords_types_and_functions():
    names = shuffles.defined_names(shuffles.PIECE.findall(SCRIPT))
    assert names == ["shop", "price", "label", "sales", "amount", "sold", "totals", "gross"]
