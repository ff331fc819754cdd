# Each target makes its own virtual environment under .venvs/ the first time.
PYTHON ?= python3
DEV := .venvs/dev/bin
PIP := -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Tests through the cogs spend much of their time waiting, so this helps even on two cores.
SIDE_BY_SIDE := -n 3 --dist worksteal

.PHONY: play run test test-postgres test-install check bench commands screenshots

play: .venvs/demo/.ready  ## The demo, in your browser
	.venvs/demo/bin/lanista demo $(ARGS)

run: .venvs/server/.ready  ## The bot, on Discord
	.venvs/server/bin/lanista run $(ARGS)

test: .venvs/dev/.ready  ## The tests, on SQLite
	$(DEV)/pytest $(SIDE_BY_SIDE) $(ARGS)

test-postgres: .venvs/dev/.ready  ## The tests that use a database, on a throwaway PostgreSQL
	.ci/with-postgres $(DEV)/pytest $(SIDE_BY_SIDE) -m database $(ARGS)

test-install: .venvs/dev/.ready  ## Install with no extras, from a wheel and from git, and play through a crash
	set -e; folder=$$(mktemp -d); trap 'rm -rf "$$folder"' EXIT; \
	$(DEV)/python -m build --quiet --outdir "$$folder"; \
	for source in "$$folder"/*.whl "git+file://$(CURDIR)"; do \
		$(PYTHON) -m venv --clear "$$folder/venv"; \
		"$$folder/venv/bin/python" $(PIP) "$$source"; \
		LANISTA_TEST_PYTHON="$$folder/venv/bin/python" $(DEV)/pytest tests/wire/test_installed.py; \
	done

check: .venvs/dev/.ready  ## Style, types and import boundaries
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

bench: .venvs/server/.ready  ## The figures of docs/performance.md. For less: ARGS="--quick roll round"
	.venvs/server/bin/python -m compileall -q bot cogs data rules tests
	.venvs/server/bin/python -m tests.benchmarks $(ARGS)

commands: .venvs/dev/.ready  ## Rewrite the list of commands in docs/
	$(DEV)/python -m tests.manual.commands $(ARGS)

screenshots: .venvs/screenshots/.ready  ## Retake the pictures in docs/. Needs Chromium
	.venvs/screenshots/bin/python -m tests.manual.screenshots $(ARGS)

# An environment is named after the extra that it installs.
.venvs/%/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venvs/$*
	.venvs/$*/bin/python $(PIP) -e ".[$*]"
	touch $@
