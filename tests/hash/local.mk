tests_unit_SOURCES += tests/hash/step_test.c tests/hash/tree_test.c

bats_tests += tests/hash/far.bats tests/hash/limits.bats tests/hash/vast.bats
EXTRA_DIST += tests/hash/common.bash
