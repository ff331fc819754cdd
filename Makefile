# Each target makes its own virtual environment under .venvs/ the first time.
PYTHON ?= python3
DEV := .venvs/dev/bin

.PHONY: play run test check

play: .venvs/demo/.ready  ## The demo, in your browser
	.venvs/demo/bin/lanista demo $(ARGS)

run: .venvs/postgres/.ready  ## The bot, on Discord
	.venvs/postgres/bin/lanista run $(ARGS)

test: .venvs/dev/.ready  ## The tests
	$(DEV)/pytest -n auto $(ARGS)

check: .venvs/dev/.ready  ## Style, types and import boundaries
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

# An environment is named after the extra that it installs.
.venvs/%/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venvs/$*
	.venvs/$*/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	touch $@
