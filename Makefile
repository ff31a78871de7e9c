# Each target makes its own virtual environment, so Python and make are all that is needed.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint bench lock

demo: $(VENV)/.product
	$(BIN)/pbm demo

test: $(VENV)/.tools
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.tools
	$(BIN)/python -m tests.bench $(ARGS)

# After a change to the dependencies in pyproject.toml.
lock: $(VENV)/.tools
	$(BIN)/uv pip compile -q pyproject.toml --extra pdf --group dev --universal --upgrade \
		--python-version 3.11 --no-header --no-annotate -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -c requirements-dev.txt -e .
	$(BIN)/python -m compileall -q pbm
	touch $@

$(VENV)/.tools: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c requirements-dev.txt uv
	$(BIN)/uv pip install -q --python $(BIN)/python -r requirements-dev.txt -e .
	$(BIN)/python -m compileall -q pbm
	touch $@ $(VENV)/.product
