tests_unit_SOURCES += tests/fuzz/replay_test.c tests/fuzz/targets.c tests/fuzz/targets.h
EXTRA_DIST += tests/fuzz/fuzzer.c tests/fuzz/corpus

# make fuzz builds fuzz/fuzzer. What it does not instrument comes from the ordinary library.
FUZZ_CC = clang
FUZZ_CFLAGS = -g -O1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
fuzzed_sources = $(filter src/base/% src/io/% src/world/% src/rows/% src/board/% src/format/% \
	src/run/% src/observe/% src/job/%,$(libcore_la_SOURCES)) \
	src/kernel/bitcopy.c src/kernel/rule.c tests/format/memory_file.c tests/fuzz/targets.c tests/fuzz/fuzzer.c
fuzzed_objects = $(patsubst %.c,fuzz/%.fuzzed.o,$(filter %.c,$(fuzzed_sources)))

fuzz/%.fuzzed.o: %.c
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(FUZZ_CC) $(DEFS) -I. $(AM_CPPFLAGS) -I$(srcdir)/tests $(CPPFLAGS) \
		$(AM_CFLAGS) $(FUZZ_CFLAGS) -MMD -MP -c $< -o $@
-include $(fuzzed_objects:.o=.d)

fuzz/fuzzer: $(fuzzed_objects) libcore.la
	$(AM_V_CCLD)$(FUZZ_CC) $(FUZZ_CFLAGS) -fsanitize=fuzzer $(fuzzed_objects) .libs/libcore.a $(LIBS) -o $@

.PHONY: fuzz
fuzz: fuzz/fuzzer
CLEANFILES += fuzz/fuzzer $(fuzzed_objects) $(fuzzed_objects:.o=.d)
