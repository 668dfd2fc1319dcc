tests_unit_SOURCES += tests/world/notation_test.c
bats_tests += tests/world/golly.bats tests/world/worlds.bats
