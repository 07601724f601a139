# The core in a C program, with no Node: `make -C examples/c-core`.
# CURVE is a curve's own name, such as sect283k1, and ARCH a folder of native/arch. The default
# runs on any CPU. The others are far faster, and the program does not check that the CPU has them.
CURVE ?= gls254
ARCH ?= portable
NATIVE ?= ../../native
OUT ?= ../../build/c-core

FLAGS_pclmul = -mpclmul -mavx2
FLAGS_vpclmul = $(FLAGS_pclmul) -mvpclmulqdq -msha
FLAGS_pmull = -march=armv8-a+crypto

# Include paths choose the curve's constants and the field's kernels.
CONSTANTS := $(wildcard $(NATIVE)/gen/*/$(CURVE))
ifeq ($(CONSTANTS),)
$(error There is no curve $(CURVE) in $(NATIVE)/gen)
endif
FOLDERS = $(NATIVE)/core $(CONSTANTS) $(dir $(CONSTANTS)) $(NATIVE)/arch/$(ARCH) $(NATIVE)/arch $(NATIVE)
PROGRAM = $(OUT)/$(CURVE)-$(ARCH)

.PHONY: run
run: $(PROGRAM)
	@$(PROGRAM)

$(PROGRAM): main.c $(shell find $(NATIVE) -name '*.[ch]')
	@mkdir -p $(OUT)
	$(CC) -std=c11 -O2 -Wall -Wextra $(FLAGS_$(ARCH)) $(addprefix -I,$(FOLDERS)) -DBC_UNIT=bc_unit \
		main.c $(NATIVE)/core/unit.c $(NATIVE)/core/lanes.c -o $@
