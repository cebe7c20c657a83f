# `make help` lists the targets; docs/benchmarks.md describes the benchmarks and their variables.

.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
# Benchmarks must not share the cores, and the installs share one virtual environment.
.NOTPARALLEL:

REDUCER := target/release/reducer
PYTHON := target/venv/bin/python
BENCH_TOOLS := target/venv/bench.installed
CONDA_TOOLS := target/venv/conda.installed
PLOT_TOOLS := target/venv/report.installed
CHECK_TOOLS := target/venv/check.installed

ENGINES := sqlite3 sqlite3-3.26.0 sqlite3-3.39.4
MISSING_ENGINES := $(foreach name,$(ENGINES),$(if $(shell command -v $(name)),,target/bin/$(name)))
export PATH := $(PATH):$(CURDIR)/target/bin

.PHONY: help build engines demo test test-benches lint

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build target/release/reducer
	cargo build --release --locked --target-dir target

demo: build $(filter %/sqlite3,$(MISSING_ENGINES)) ## Reduce a real case; show before and after
	@printf '\n-- Before\n'
	@cat corpus/demo/original_test.sql
	@printf '\n-- After\n'
	@$(REDUCER) --query corpus/demo/original_test.sql --test corpus/demo/test.sh --output -

test: engines ## Run the Rust tests
	cargo test --workspace --locked

lint: $(CHECK_TOOLS) ## Check formatting, lints, types and API docs
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo clippy --no-default-features --locked -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --workspace --no-deps --locked
	$(PYTHON) -m ruff format --check --no-cache --exclude '*.md'
	$(PYTHON) -m ruff check --no-cache
	$(PYTHON) -m mypy --strict --cache-dir target/mypy $$(git ls-files '*.py' ':!benches/tests')

# Tools, installed under target/ on first use

engines: $(MISSING_ENGINES) ## Install the SQLite shells that PATH lacks

$(PYTHON):
	python3 -m venv target/venv || { rm -rf target/venv; exit 1; }

target/venv/%.installed: benches/requirements/%.txt | $(PYTHON)
	$(PYTHON) -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
.PRECIOUS: target/venv/%.installed

target/bin/sqlite3-%: | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda sqlite==$* target/conda/sqlite-$*
	@mkdir -p $(@D)
	ln -sf ../conda/sqlite-$*/bin/sqlite3 $@

target/bin/sqlite3: | target/bin/sqlite3-3.39.4
	ln -sf sqlite3-3.39.4 $@

-include lexer-tests/rules.mk corpus/generator/rules.mk
