bats_tests += tests/objects/census.bats tests/objects/identify.bats tests/objects/patterns.bats
EXTRA_DIST += tests/objects/anchor.csv tests/objects/compare.py tests/objects/plain.py
