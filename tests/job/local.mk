tests_unit_SOURCES += tests/job/painter_test.c tests/job/repeat_test.c tests/job/together_test.c \
	tests/job/viewer_test.c
bats_tests += tests/job/batch.bats tests/job/columns.bats tests/job/report.bats \
	tests/job/checkpoint.bats tests/job/crop.bats tests/job/engine.bats tests/job/forecast.bats \
	tests/job/frames.bats tests/job/generations.bats tests/job/gif.bats tests/job/loop.bats tests/job/style.bats \
	tests/job/png.bats tests/job/stable.bats tests/job/stats.bats tests/job/together.bats \
	tests/job/usage.bats tests/job/watch.bats
EXTRA_DIST += tests/job/boards.bash
