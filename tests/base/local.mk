tests_unit_SOURCES += tests/base/machine.c tests/base/memory.c
