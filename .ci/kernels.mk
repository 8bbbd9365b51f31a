# Builds the kernels another way, with their bounds asserted, and runs their tests on that build.
# The Makefile calls it with BIN, BINDINGS and VARIANT, and with what that changes of the next five.
CC ?= cc
FLAGS ?= -O2
PYTHON_RUN ?= $(BIN)/python
HEADERS ?= $(shell $(BIN)/python -c "import sysconfig; print(sysconfig.get_path('include'))")
TESTS ?= $(KERNEL_TESTS)

# Hypothesis takes seconds to fill its cache, and far longer under the sanitizers.
export HYPOTHESIS_STORAGE_DIRECTORY := $(abspath .hypothesis)

KERNEL_TESTS := $(addprefix tests/,_core integers arithmetic plans methods backends fields batches \
	curves test_fuzz.py)
CORE := oefec/_core
OUT := build/$(VARIANT)
KERNELS := $(patsubst $(CORE)/%.c,$(OUT)/%.o,$(shell find $(CORE) -name '*.c'))
OBJECTS := $(OUT)/_native.o $(KERNELS)
COMPILE = $(CC) -std=c11 -fPIC -fno-strict-aliasing -fvisibility=hidden -Wall -Wsign-compare -Werror -MMD -MP \
	-DOEF_VERIFY $(FLAGS) -I$(CORE)

.PHONY: check kernels library

# The tests run in a copy of the sources, so that the ordinary build stays as it is.
check: $(OUT)/_native.so
	rm -rf $(OUT)/copy && mkdir $(OUT)/copy
	cp -Rp oefec data docs tests pyproject.toml $(OUT)/copy
	rm -f $(OUT)/copy/$(CORE)/*.so && cp $< $(OUT)/copy/$(CORE)
	cd $(OUT)/copy && $(PYTHON_RUN) -m oefec info | grep -w verify
	cd $(OUT)/copy && $(PYTHON_RUN) -m pytest --capture=sys $(TESTS)

kernels: $(KERNELS)
library: $(OUT)/_native.so

$(OUT)/_native.so: $(OBJECTS)
	$(CC) -shared $(FLAGS) $^ -lm -o $@

# SIMDe's own products of 16-bit lanes overflow an int.
$(OUT)/forms/neon_%_16.o: COMPILE += -fwrapv

$(OUT)/%.o: $(CORE)/%.c
	@mkdir -p $(@D)
	@$(COMPILE) -c $< -o $@

$(OUT)/_native.o: $(BINDINGS)
	@mkdir -p $(@D)
	@$(COMPILE) -I$(HEADERS) -c $< -o $@

-include $(OBJECTS:.o=.d)
