# `make help` lists the targets. Each one installs what it needs into .venv, unless BIN names
# a folder that already holds the sita-* commands.
PYTHON ?= python3
VENV ?= .venv
PEERS ?= work/peers

ifneq ($(origin BIN),command line)
BIN := $(abspath $(VENV))/bin
FILTERS := $(VENV)/filters.installed
TOOLS := $(VENV)/train.installed
DEV_TOOLS := $(VENV)/dev.installed
endif

.PHONY: help demo test test-plain lint bench
help:
	@echo 'make demo      run the pipe on a sample letter in each language'
	@echo 'make test      run the linters and the tests'
	@echo 'make test-plain PYTHON=...   run the tests that need no trainer, on a plain install'
	@echo 'make bench     time the filters, their peers and the trainers: see docs/speed.md'
	@echo 'make system, tune, bleu, ablation      build and score a Moses system: see docs/moses.md'

demo: | $(FILTERS)
	@PATH="$(BIN):$$PATH" demo/run

test: lint
	"$(BIN)/pytest"

PLAIN := work/plain-$(subst /,-,$(PYTHON))
PLAIN_TESTS := api check damage engines figures glossary layout legacy_fonts lists markup names pipe properties sentences text translate
test-plain:
	$(PYTHON) -m venv $(PLAIN)
	$(PLAIN)/bin/pip install --quiet --editable '.[test]'
	$(PLAIN)/bin/pytest $(PLAIN_TESTS:%=tests/test_%.py)

lint: | $(DEV_TOOLS)
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

bench: | $(DEV_TOOLS) $(PEERS)/installed
	@PATH="$(BIN):$$PATH" PEER_PYTHON="$(abspath $(PEERS))/bin/python" "$(BIN)/python" bench/speed $(BENCH)

$(VENV)/bin/pip $(PEERS)/bin/pip: %/bin/pip:
	$(PYTHON) -m venv $*

# Aksharamukha is AGPL and spaCy is large, so the peers have an environment of their own.
$(PEERS)/installed: bench/speed/peers/requirements.txt | $(PEERS)/bin/pip
	$(PEERS)/bin/pip install --quiet --requirement $<
	touch $@

$(VENV)/filters.installed: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --editable .
	touch $@

$(VENV)/train.installed $(VENV)/dev.installed: $(VENV)/%.installed: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@

include moses/*.mk
