# The value source: its embedded graph, the SPARQL server for its tests, and its benchmarks.

API_CALLS ?= 1000
FILL_SCHEMAS ?= corpus/generator/shop.sql
FILL_ROWS ?= 20000

.PHONY: knowledge bench-fill bench-api

knowledge: target/knowledge/installed ## Rebuild sqlgen's embedded graph from its public sources
	PYTHONUTF8=1 $(<D)/bin/python corpus/generator/knowledge/build.py >$(<D)/graph.ttl
	mv $(<D)/graph.ttl corpus/generator/knowledge/graph.ttl

bench-fill: sqlgen ## Fill FILL_SCHEMAS, load the rows, and print rows a second
	@python3 corpus/generator/bench/fill.py $(SQLGEN) $(FILL_ROWS) $(FILL_SCHEMAS)

bench-api: sqlgen target/bench-api/installed ## Valid calls from `sqlgen api` and from Schemathesis
	@target/bench-api/bin/python corpus/generator/bench/api.py $(SQLGEN) --calls $(API_CALLS)

target/knowledge/installed: corpus/generator/knowledge/requirements.txt
target/bench-api/installed: corpus/generator/bench/requirements.txt
target/knowledge/installed target/bench-api/installed:
	python3 -m venv --clear $(@D)
	$(@D)/bin/python $(PIP_INSTALL) -r $<
	@touch $@

test: target/bin/oxigraph

target/bin/oxigraph: | $(PYTHON)
	$(PYTHON) $(PIP_INSTALL) oxigraph==0.5.13
	@mkdir -p $(@D)
	ln -sf ../venv/bin/oxigraph $@
