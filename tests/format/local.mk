tests_unit_SOURCES += tests/format/convert.c tests/format/convert.h tests/format/matrix_test.c
tests_unit_SOURCES += tests/format/pattern_test.c tests/format/png_test.c tests/format/round_trip_test.c tests/format/rule_test.c
tests_unit_SOURCES += tests/format/memory_file.c tests/format/memory_file.h

bats_tests += tests/format/cases.bats tests/format/golly.bats tests/format/hostile.bats tests/format/programs.bats
EXTRA_DIST += tests/format/cases

tests_unit_SOURCES += tests/format/mat_test.c tests/format/picture_test.c
bats_tests += tests/format/compatibility.bats tests/format/mat.bats
EXTRA_DIST += tests/format/stored
