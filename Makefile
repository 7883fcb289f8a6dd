PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint bench features setup clean

demo: setup
	$(BIN)/pcacli fit sample_data/data.xlsx --cols 3:
	$(BIN)/pcacli report sample_data/data.xlsx --cols 3: --target 2 -o out/ --format html
	@echo "Open out/data.html in a browser."

test: setup
	$(BIN)/python -m pytest -q -n auto

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup .venv/bench
	$(BIN)/python benchmarks/run.py $(ARGS)

features: setup .venv/bench
	$(BIN)/python benchmarks/features.py $(ARGS)

# An editable install leaves the source uncompiled, which doubles start-up where Python may not cache bytecode.
setup: .venv/dev
	@$(BIN)/python -m compileall -q pcacli

.venv/dev .venv/bench: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -e ".[$(@F)]"
	touch $@

clean:
	rm -rf .venv out benchmarks/data
