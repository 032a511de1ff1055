# `make help` lists the targets. Each one installs what it needs into .venv, unless BIN names
# a folder that already holds the sita-* commands.
PYTHON ?= python3
VENV ?= .venv

ifeq ($(origin BIN),undefined)
BIN := $(abspath $(VENV))/bin
FILTERS := $(VENV)/filters.installed
TOOLS := $(VENV)/train.installed
DEV_TOOLS := $(VENV)/dev.installed
endif

.PHONY: help demo test lint
help:
	@echo 'make demo      run the pipe on a sample letter in each language'
	@echo 'make test      run the linters and the tests'
	@echo 'make system, tune, bleu, ablation      build and score a Moses system: see docs/moses.md'

demo: | $(FILTERS)
	@PATH="$(BIN):$$PATH" demo/run

test: lint
	"$(BIN)/pytest"

lint: | $(DEV_TOOLS)
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

$(VENV)/bin/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/filters.installed: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --editable .
	touch $@

$(VENV)/train.installed $(VENV)/dev.installed: $(VENV)/%.installed: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@

include moses/*.mk
