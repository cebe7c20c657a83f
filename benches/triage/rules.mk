TRIAGE_RELEASES := $(addprefix sqlite3-,3.28.0 3.30.1 3.32.3 3.35.2 3.42.0 3.51.0)
TRIAGE_ENGINES := $(foreach name,$(TRIAGE_RELEASES),$(if $(shell command -v $(name)),,target/bin/$(name)))

.PHONY: bench-triage

bench-triage: build engines $(BENCH_TOOLS) $(TRIAGE_ENGINES) ## Triage's grouping and time on labelled findings
	@$(PYTHON) -m benches.triage $(if $(JOBS),--jobs $(JOBS)) $(SETS)

target/bin/parallel: | $(CONDA_TOOLS)
	$(PYTHON) -m benches.conda parallel target/conda/parallel
	@mkdir -p $(@D)
	ln -sf ../conda/parallel/bin/parallel $@
