#!/bin/bash
# highlight of 3.39.4 repeats text when trigram matches overlap: "[note]book[ebook]".
# Interesting while that text shows, and goes once the tokenizer is ascii.
candidate=${TEST_CASE_LOCATION:-query.sql}

garbled() { sqlite3-3.39.4 -bail 2>/dev/null | head -c 4000000 | tr -d '[]' | grep -c notebookebook >/dev/null; }
garbled <"$candidate" || exit 1
! sed 's/trigram/ascii/gI' "$candidate" | garbled
