PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# cypari2's source build needs a system PARI, so only its wheel will do.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --only-binary cypari2
# The extras are installed without bytecode, so Python must be free to keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE
CORE := oefec/_core
SOURCES := $(wildcard $(foreach depth,* */* */*/*,$(addprefix $(CORE)/$(depth).,c h inc pyx pxi pxd)))
# The build writes generated.inc from the formulas.
KERNELS := $(filter-out %/generated.inc,$(SOURCES)) $(wildcard oefec/formulas/*/*.py)
# Cython's output, which the build leaves behind and the checks compile again.
BINDINGS := build/cython/$(CORE)/_native.c
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror

CHECK := $(MAKE) -j$(shell getconf _NPROCESSORS_ONLN) -f .ci/kernels.mk \
	BIN=$(abspath $(BIN)) BINDINGS=$(BINDINGS)
CHECKERS := build $(VENV)/test-extra
# AVX-512 and NEON on SIMDe, so that every machine tests every path.
EMULATE ?= -DOEF_EMULATE -Wno-psabi
SANITIZE := $(CHECK) VARIANT=sanitize CC=gcc \
	FLAGS='-Og -g1 -Wno-maybe-uninitialized -fsanitize=address,undefined -fno-sanitize-recover=all $(EMULATE)'
# Python itself is not instrumented, so the runtime is preloaded, and its objects come from malloc.
SANITIZED = LD_PRELOAD="$(shell gcc -print-file-name=libasan.so) $(shell gcc -print-file-name=libstdc++.so)" \
	ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:quarantine_size_mb=4 \
	PYTHONMALLOC=malloc $(abspath $(BIN))/python

.PHONY: build reproduce docs test lint benchmark verify sanitize check-clang check-arm64 check-sage clean
.PHONY: notebooks extras formulas sanitized-kernels sanitized-library

build: $(VENV)/built

reproduce: build
	$(BIN)/oefec reproduce --report build/report

# A warning fails the build, and a link to a missing page, heading or image is one.
docs: build $(VENV)/docs-extra
	rm -rf build/site
	$(BIN)/sphinx-build --quiet --fail-on-warning --conf-dir scripts/site \
		--doctree-dir build/site/doctrees . build/site/html
	@echo "The site is in build/site/html/index.html"

test: build $(VENV)/test-extra $(VENV)/benchmark-extra
	$(BIN)/python -m pytest --numprocesses=auto --dist=loadgroup

benchmark: build $(VENV)/benchmark-extra
	$(BIN)/oefec bench

# Runs the notebooks, and stores their outputs with no progress bars and no record of the run.
notebooks: build $(VENV)/notebooks-extra
	OEFEC_PROGRESS=0 $(BIN)/python -m nbconvert --execute --inplace notebooks/*.ipynb \
		--ExecutePreprocessor.record_timing=False \
		--Exporter.preprocessors=nbconvert.preprocessors.CoalesceStreamsPreprocessor

lint: build $(VENV)/lint-extra
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --exclude '*.md' .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(filter %.pyx %.pxi %.pxd,$(KERNELS))
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(CC) -std=c11 $(WARNINGS) -I$(CORE) -fsyntax-only $(filter %.c,$(KERNELS))

verify: $(CHECKERS)
	$(CHECK) VARIANT=verify

sanitize: $(CHECKERS)
	$(SANITIZE) PYTHON_RUN='$(SANITIZED)'

check-clang: $(CHECKERS)
	$(CHECK) VARIANT=clang CC=clang

# ARM64 is the root of an arm64 Debian with Python and the tests' packages: docs/contributing.md.
check-arm64: $(CHECKERS)
	$(CHECK) VARIANT=arm64 CC=aarch64-linux-gnu-gcc FLAGS='-O2 -idirafter $(ARM64)/usr/include' \
		HEADERS=$(firstword $(wildcard $(ARM64)/usr/include/python3*)) \
		PYTHON_RUN='qemu-aarch64 -L $(ARM64) $(ARM64)/usr/bin/python3'

check-sage: build $(VENV)/test-extra $(VENV)/test-sage.txt
	$(PYTHON) -m venv build/sage
	build/sage/bin/pip install --quiet --only-binary :all: --requirement $(VENV)/test-sage.txt
	SAGE_PYTHON=build/sage/bin/python $(BIN)/python -m pytest tests/codecs/test_programs.py

# The steps that .ci/run takes ahead of time, so that they can run side by side.
extras: build $(VENV)/docs-extra $(VENV)/lint-extra $(VENV)/test-extra $(VENV)/benchmark-extra

formulas:
	$(PYTHON) scripts/generate_formulas.py

sanitized-kernels: formulas
	$(SANITIZE) kernels

sanitized-library: build
	$(SANITIZE) library

clean:
	rm -rf $(VENV) build dist docs/api *.egg-info $(CORE)/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/built: pyproject.toml setup.py $(KERNELS) $(BINDINGS) | $(BIN)/python
	@echo "Building oefec in $(VENV): about three minutes."
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q oefec
	touch $@

$(BINDINGS):

# An extra's own requirements, because installing ".[extra]" would compile again.
$(VENV)/%.txt: pyproject.toml | $(VENV)/built
	$(BIN)/python -c "from importlib.metadata import requires; \
	print(*(r.split(';')[0] for r in requires('oefec') if r.endswith('\"$*\"')), sep='\n')" > $@

$(VENV)/%-extra: $(VENV)/%.txt
	$(INSTALL) --no-compile --requirement $<
	touch $@
