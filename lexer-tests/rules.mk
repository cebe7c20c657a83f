.PHONY: bench-lexer fuzz-lexer

FUZZ_SECONDS ?= 600
CARGO_FUZZ := target/tools/bin/cargo-fuzz

# CORPUS=folder takes the dense input from other cases.
bench-lexer: ## time the tokenizer beside SQLite's C code and two Rust crates
	$(if $(filter command line,$(origin CORPUS)),CORPUS='$(abspath $(CORPUS))') \
	cargo bench --locked -p lexer-tests --features peers --bench throughput

# The lexer has no unsafe code, so it needs no sanitizer, and thus no nightly compiler.
fuzz-lexer: $(CARGO_FUZZ) ## fuzz the tokenizer against SQLite's for FUZZ_SECONDS
	$(CARGO_FUZZ) run --fuzz-dir lexer-tests/fuzz --sanitizer none differential -- \
		-max_total_time=$(FUZZ_SECONDS) -max_len=256 -dict=lexer-tests/fuzz/sql.dict

$(CARGO_FUZZ):
	cargo install --locked --debug --root target/tools cargo-fuzz
