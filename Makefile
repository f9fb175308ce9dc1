# Each target is the script of the same name, which also runs without make.
# Arguments go in ARGS: make bench ARGS='-feeds 200 -scenarios builds'

TARGETS = build example test lint bench package check-install

.PHONY: $(TARGETS)
$(TARGETS):
	@scripts/$@ $(ARGS)
