# The VS Code extension, and the tests that drive real editors.

EXTENSION := clients/vscode
VSIX := dist/foreword.vsix
EDITORS := .editors

.PHONY: editors vsix lint-extension test-editors screenshot

vsix: $(EXTENSION)/node_modules/.installed | $(BIN)/python
	rm -rf $(EXTENSION)/dist
	$(BIN)/python -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir $(EXTENSION)/dist .
	cp clients/install.py $(EXTENSION)/dist/
	cp LICENSE $(EXTENSION)/
	mkdir -p $(dir $(VSIX))
	cd $(EXTENSION) && npm run --silent bundle && npm run --silent package -- --out ../../$(VSIX)

lint-extension: $(EXTENSION)/node_modules/.installed
	cd $(EXTENSION) && npm run --silent lint

# SHARED is optional here. Without it, the tests under Neovim's completion plugins are skipped.
test-editors: editors vsix
	$(BIN)/pytest -q -rfEs tests/editors $(if $(filter-out file undefined,$(origin SHARED)),--shared="$(SHARED)")

screenshot: editors vsix
	PYTHONPATH=tests $(BIN)/python -m editors.screenshot docs/images/foreword.gif

editors: .venv/installed-editors
	tests/editors/install.sh $(EDITORS)

.venv/installed-editors: pyproject.toml .venv/installed-dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[editors]'
	@touch $@

$(EXTENSION)/node_modules/.installed: $(EXTENSION)/package-lock.json
	@command -v npm >/dev/null || { echo "The extension needs Node.js 20.19 or newer, with npm." >&2; exit 1; }
	cd $(EXTENSION) && npm ci --loglevel=error
	@touch $@
