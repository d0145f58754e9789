PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
SPHINX := $(BIN)/sphinx-build --quiet --fail-on-warning --nitpicky --fresh-env docs results/site

.PHONY: demo quick test lint docs format bench atlas test-wheel test-conda test-cluster test-judge

demo: .venv/installed
	$(BIN)/slotgauge run data/demo/config.yaml $(if $(CORES),--cores $(CORES))

quick: .venv/installed-dev
	$(PYTEST) -m "not workflow and not slow" --ignore tests/members --ignore tests/end_to_end

# The tests start hundreds of processes, which are quicker if the code is already compiled.
test: lint
	$(SPHINX)
	$(BIN)/python -m compileall -q workflow
	$(BIN)/python tests/compile_kernels.py
	$(PYTEST)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

docs: .venv/installed-dev
	$(BIN)/python docs/generate.py
	$(SPHINX)

format: .venv/installed-dev
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/snakefmt Snakefile workflow

bench: .venv/installed-dev
	$(INSTALL) '.[bench]'
	$(BIN)/python -m venv results/benchmarks/spacy
	results/benchmarks/spacy/bin/pip install --quiet spacy
	$(BIN)/python benchmarks/peers.py --spacy results/benchmarks/spacy/bin/python
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/scale.py
	$(BIN)/python benchmarks/memory.py
	for name in label_errors judge noise intents leaks confidence splits few_groups label_shift; do \
		$(BIN)/python benchmarks/$$name.py || exit; \
	done

# Corpora and options go in RUN, as in: make atlas RUN="tweebank -- --profile slurm"
atlas: .venv/installed
	$(INSTALL) '.[bench]'
	$(BIN)/python benchmarks/atlas.py run $(RUN)
	$(BIN)/python benchmarks/atlas.py collect

test-wheel:
	PYTHON=$(PYTHON) tests/deployment/wheel.sh

test-conda: .venv/installed
	PATH="$(CURDIR)/$(BIN):$$PATH" tests/deployment/conda.sh

test-cluster: .venv/installed
	$(INSTALL) '.[slurm,encoder]'
	PATH="$(CURDIR)/$(BIN):$$PATH" tests/deployment/slurm.sh

test-judge: .venv/installed
	$(INSTALL) '.[judge,encoder]' accelerate fastapi uvicorn
	PATH="$(CURDIR)/$(BIN):$$PATH" tests/deployment/judge.sh

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev,encoder]'
	touch $@ .venv/installed
