bats_tests += tests/cli/budget.bats tests/cli/manual.bats tests/cli/stepping.bats tests/cli/usage.bats
tests_unit_SOURCES += src/cli/camera.c tests/cli/camera_test.c
