# Builds unbpe, and with `make library` the library that bpe.h declares. It needs GNU make.
# CC, CFLAGS and LDFLAGS are the usual ones, and OUT is the folder that takes the results.
CFLAGS ?= -O3
OUT ?= .

NATIVE := ../_native
DECODERS := codec_table.c common/*.c classic/*.c wide/decode*.c wide/kernel_*.c \
    shapes/decode*.c shapes/kernel_*.c shapes/format.c
SOURCES := bpe.c crc.c index.c $(wildcard $(addprefix $(NATIVE)/,$(DECODERS)))
HEADERS := $(wildcard *.h $(NATIVE)/*.h $(NATIVE)/*/*.h)
OBJECTS := $(patsubst %.c,$(OUT)/objects/%.o,$(SOURCES:$(NATIVE)/%=%))

# The classic codec's files hold its encoder too, which the linker drops.
NEEDED := -std=c11 -I$(NATIVE) -fvisibility=hidden -ffunction-sections -fdata-sections
TRIM := -Wl,--gc-sections
SYSTEM := posix
SHARED := libbpe.so

TARGET := $(shell $(CC) -dumpmachine)
ifneq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
    SYSTEM := windows
    SHARED := bpe.dll
    EXE := .exe
    START := -municode
    ifeq ($(findstring clang,$(shell $(CC) --version)),)
        # gcc spills AVX2 registers as if Windows aligned the stack for them (its bug 54412).
        NEEDED += -Wa,-muse-unaligned-vector-move
        # Windows does not have gcc's DLL.
        RUNTIME := -static-libgcc
    endif
else
    NEEDED += -fPIC
endif
ifneq ($(findstring darwin,$(TARGET)),)
    SHARED := libbpe.dylib
    TRIM := -Wl,-dead_strip
endif

$(OUT)/unbpe$(EXE): $(OUT)/objects/unbpe.o $(OUT)/objects/$(SYSTEM).o $(OBJECTS)
	$(CC) $(CFLAGS) $(START) $(RUNTIME) $(TRIM) $^ $(LDFLAGS) -o $@

.PHONY: all library clean
all: $(OUT)/unbpe$(EXE) library
library: $(OUT)/libbpe.a $(OUT)/$(SHARED)

$(OUT)/libbpe.a: $(OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

$(OUT)/$(SHARED): $(OBJECTS)
	$(CC) $(CFLAGS) -shared $(RUNTIME) $(TRIM) $^ $(LDFLAGS) -o $@

vpath %.c $(NATIVE)
$(OUT)/objects/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(NEEDED) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

clean:
	rm -rf $(OUT)/objects $(OUT)/unbpe$(EXE) $(OUT)/libbpe.a $(OUT)/$(SHARED)
