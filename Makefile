# `make help` lists the targets; docs/benchmarks.md describes the benchmarks and their variables.

.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
# Benchmarks must not share the cores, and the installs share one virtual environment.
.NOTPARALLEL:

REDUCER := target/release/reducer
PYTHON := target/venv/bin/python
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
BENCH_TOOLS := target/venv/bench.installed
CONDA_TOOLS := target/venv/conda.installed
PLOT_TOOLS := target/venv/report.installed
CHECK_TOOLS := target/venv/check.installed

ENGINES := sqlite3 sqlite3-3.26.0 sqlite3-3.39.4 sqlite3-3.53.4 sqlite3-3.28.0 parallel
missing = $(foreach name,$(1),$(if $(shell command -v $(name)),,target/bin/$(name)))
MISSING_ENGINES := $(call missing,$(ENGINES))
# These come first on PATH: a system's own servers are often not allowed to run from another folder.
SERVERS := target/servers/psql target/servers/mysql
export PATH := $(CURDIR)/target/servers:$(PATH):$(CURDIR)/target/bin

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

test: engines $(call missing,duckdb-1.5.1) $(SERVERS) ## Run the Rust tests
	cargo test --workspace --locked

test-benches: engines $(CHECK_TOOLS) ## Test the benchmark harness
	$(PYTHON) -m pytest --quiet -p no:cacheprovider benches/tests

lint: $(CHECK_TOOLS) ## Check formatting, lints, types and API docs
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo clippy --no-default-features --locked -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --workspace --no-deps --locked
	$(PYTHON) -m ruff format --check --no-cache --exclude '*.md'
	$(PYTHON) -m ruff check --no-cache
	$(PYTHON) -m mypy --strict --cache-dir target/mypy --exclude benches/tests benches

# Benchmarks

CORPUS ?= corpus
CORPUS_CALLS = $(shell grep -lswE '$(1)' '$(CORPUS)'/*/test.sh)
CORPUS_DUCKDB := $(if $(call CORPUS_CALLS,duckdb),$(call missing,duckdb-1.4.3 duckdb-1.5.1))
CORPUS_SERVERS := $(if $(call CORPUS_CALLS,psql|mysql),$(SERVERS))
BENCH = $(if $(CORPUS_SERVERS),corpus/servers/with-servers) $(PYTHON) -m benches
BENCH_FLAGS = --corpus '$(CORPUS)' --cases $(CASES) $(if $(JOBS),--jobs $(JOBS)) $(if $(CAP),--cap $(CAP))
BENCHMARKS := bench bench-peers bench-jobs bench-ablation bench-builtin bench-shuffle bench-scale \
  bench-database
.PHONY: $(BENCHMARKS) cvise
$(BENCHMARKS): build engines $(CORPUS_DUCKDB) $(CORPUS_SERVERS) $(BENCH_TOOLS)

bench: ## Reduce every case in CORPUS; print tokens, oracle runs and time
	@$(BENCH) cases $(BENCH_FLAGS)

bench-peers: target/peers/installed cvise ## The same beside Shrink Ray, C-Vise and Picire
	@$(BENCH) peers $(BENCH_FLAGS) $(if $(RESUME),--resume)

bench-jobs: ## Wall time by number of jobs, also with an oracle that sleeps
	@$(BENCH) jobs $(BENCH_FLAGS) --variants $(SLEEPING_JOBS)

bench-ablation: ## The totals with each family of passes switched off
	@$(BENCH) ablation $(BENCH_FLAGS) --variants $(PASSES)

bench-builtin: ## Built-in oracles against equivalent scripts
	@$(BENCH) builtin $(BENCH_FLAGS)

bench-shuffle: ## Results after harmless changes to the input
	@$(BENCH) shuffle $(BENCH_FLAGS) --variants $(SEEDS)

bench-scale: ## Time and memory on very large inputs
	@$(BENCH) scale $(BENCH_FLAGS) --variants $(INPUTS)

bench-database: ## --database on a 500 MB database
	@$(BENCH) database $(BENCH_FLAGS)

# The report

REPORT ?= report.md
PANDOC := target/conda/pandoc/bin/pandoc
TYPST := target/conda/typst/bin/typst
.PHONY: report-tables report submission

report-tables: $(PLOT_TOOLS) ## Rewrite report.md's tables and docs/plots/ from the saved results
	@$(PYTHON) -m benches.report $(REPORT) $(dir $(REPORT))docs/plots

report: $(PANDOC) $(TYPST) ## Render report.pdf
	$(PANDOC) $(REPORT) --output target/report.typ --from gfm+implicit_figures \
	  --shift-heading-level-by -1 --include-in-header benches/report/style.typ \
	  --metadata-file benches/report/page.yaml
	$(TYPST) compile --root $(dir $(REPORT)) - $(REPORT:.md=.pdf) <target/report.typ

submission: ## Write TEAM.zip: the committed files and report.pdf
	@test -n '$(TEAM)' || { echo 'usage: make submission TEAM=first-last-first-last' >&2; exit 2; }
	@test -z "$$(git status --porcelain)" || { echo 'commit your changes first' >&2; exit 2; }
	@$(MAKE) --no-print-directory report
	git archive --add-file report.pdf --output '$(TEAM).zip' HEAD

# Tools, installed under target/ on first use

engines: $(MISSING_ENGINES) ## Install the SQLite shells that PATH lacks

$(PYTHON):
	python3 -m venv target/venv || { rm -rf target/venv; exit 1; }

target/venv/%.installed: benches/requirements/%.txt | $(PYTHON)
	$(PYTHON) $(PIP_INSTALL) -r $<
	@touch $@
.PRECIOUS: target/venv/%.installed

target/bin/sqlite3-%: | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda sqlite==$* target/conda/sqlite-$*
	@mkdir -p $(@D)
	ln -sf ../conda/sqlite-$*/bin/sqlite3 $@

target/bin/sqlite3: | target/bin/sqlite3-3.39.4
	ln -sf sqlite3-3.39.4 $@

target/bin/duckdb-%: | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda duckdb-cli==$* target/conda/duckdb-$*
	@mkdir -p $(@D)
	ln -sf ../conda/duckdb-$*/bin/duckdb $@

target/servers/psql: | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda 'postgresql=18' target/conda/postgresql
	@mkdir -p $(@D)
	ln -sf $(addprefix ../conda/postgresql/bin/,initdb createdb dropdb psql) $(@D)

target/servers/mysql: | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda 'mysql=9.6' target/conda/mysql
	@mkdir -p $(@D)
	ln -sf $(addprefix ../conda/mysql/bin/,mysqld mysql) $(@D)

$(PANDOC): | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda pandoc=3.12 target/conda/pandoc

$(TYPST): | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda typst=0.15 target/conda/typst

# Shrink Ray needs Python 3.12. Its dependencies are listed by hand: see peers.txt.
target/peers/installed: benches/requirements/peers.txt | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda python=3.12 target/conda/python
	target/conda/python/bin/python -m venv --clear $(@D)
	$(@D)/bin/python $(PIP_INSTALL) -r $<
	$(@D)/bin/python $(PIP_INSTALL) --no-deps shrinkray==26.9.13.0
	@touch $@

# C-Vise comes only as a system package.
SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
cvise:
	@command -v cvise >/dev/null || { $(SUDO) apt-get update && $(SUDO) apt-get install -y cvise; }

-include lexer-tests/rules.mk corpus/generator/rules.mk benches/fit/rules.mk benches/triage/rules.mk
