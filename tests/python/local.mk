bats_tests += tests/python/package.bats
EXTRA_DIST += tests/python/plain.py tests/python/test_arrays.py tests/python/test_board.py \
	tests/python/test_objects.py tests/python/test_threads.py tests/python/test_worlds.py
