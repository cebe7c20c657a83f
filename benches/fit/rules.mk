FIT_HUNT := target/fit/hunt
FIT_CASES ?= corpus corpus/applications $(FIT_HUNT)

.PHONY: fit

fit: engines $(filter $(FIT_HUNT),$(FIT_CASES)) ## Refit the search's odds to corpus/ and to hunted cases
	cargo bench --locked --target-dir target --bench fit -- $(FIT_CASES)

$(FIT_HUNT): | sqlgen engines
	$(SQLGEN) hunt $(HUNT_ENGINES) --time-limit $(HUNT_TIME) --output $@.partial
	mv $@.partial $@
