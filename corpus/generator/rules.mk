SQLGEN := target/release/sqlgen
HUNT_ENGINES ?= sqlite3-3.26.0 sqlite3-3.39.4
HUNT_TIME ?= 5m

.PHONY: sqlgen study hunt

sqlgen: ## Build target/release/sqlgen
	cargo build --release --locked --target-dir target --package sqlgen

study: sqlgen ## Compare sqlgen's four strategies; redraw corpus/generator/study.svg
	$(SQLGEN) study corpus/generator/shop.sql --plot corpus/generator/study.svg

hunt: sqlgen engines ## Look for bugs between two SQLite versions; cases go to target/hunt
	$(SQLGEN) hunt $(HUNT_ENGINES) --time-limit $(HUNT_TIME) --output target/hunt

include corpus/generator/values.mk
