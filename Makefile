PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: install browser demo test test-slow lint bench ranker

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt .python-version
	@command -v $(PYTHON) >/dev/null || { echo "$(PYTHON) is needed. Install it, or name it: make PYTHON=path"; exit 1; }
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

demo: install
	@$(BIN)/guardian-rte demo

# The page's tests drive Chromium: the one on PATH, or else Debian's as root, or else Playwright's.
browser: install
	@command -v chromium >/dev/null || if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; \
		then apt-get update -qq && apt-get install -qq --yes --no-install-recommends chromium; \
		else $(BIN)/playwright install chromium; fi

test: browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-slow: browser
	$(BIN)/pytest -m slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[bench]'
	rm -rf build/benchmarks
	for name in curated scale models transfer rewriting questions; do $(BIN)/python -m benchmarks.$$name || exit; done

ranker: install
	$(BIN)/python -m benchmarks.ranker.train
