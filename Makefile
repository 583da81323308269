PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test faults bench lint install weights

run: .venv/installed
	@exec $(BIN)/factdesk up $(ARGS)

# Files keep their order, so that the browser tests, which take longest, start first.
test: .venv/installed-dev
	$(BIN)/factdesk models
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

faults: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist load tests/faults -m faults $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

# CORPUS names a folder with the labelled texts. docs/model.md says which they are.
weights: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[train]"
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m training $(CORPUS) $(ARGS)

lint: export FACTDESK_HOME = $(CURDIR)/.venv/lint-home
lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

install: .venv/installed-dev

$(BIN)/pip:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Factdesk needs Python 3.11 or later: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Factdesk's libraries into .venv. The first time takes a minute or two."
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	@touch .venv/installed $@
