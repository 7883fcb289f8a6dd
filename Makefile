PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test test-quick test-lowest test-windows lint gallery bench bench-python features setup clean

demo: setup
	$(BIN)/pcacli fit sample_data/data.xlsx --cols 3:
	$(BIN)/pcacli report sample_data/data.xlsx --cols 3: --target 2 -o out/ --format html
	@echo "Open out/data.html in a browser."

test: setup
	$(BIN)/python -m pytest -q -n auto

# This also skips the second reading of each sheet, as a large file, which takes most of those tests' time.
test-quick: setup
	QUICK_TESTS=1 $(BIN)/python -m pytest -q -n auto -m "not slow"

# With the oldest version of each library that pyproject.toml allows, in an environment of its own.
test-lowest: setup
	$(BIN)/uv venv -q --clear --python $(BIN)/python .venv-lowest
	$(BIN)/uv pip install -q --python .venv-lowest --resolution lowest-direct -e ".[test]"
	$(subst .venv,.venv-lowest,$(BIN))/python -m pytest -q -n auto $(ARGS)

# On Windows' Python under Wine. The script says what it needs.
test-windows: setup
	tests/under-wine -n auto $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: setup
	$(BIN)/python docs/gallery.py
	$(BIN)/python docs/pages.py

bench: setup .venv/bench
	$(BIN)/python benchmarks/run.py $(ARGS)

bench-python: setup .venv/bench
	$(BIN)/python benchmarks/in_python.py $(ARGS)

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
	rm -rf .venv .venv-lowest build out benchmarks/data
