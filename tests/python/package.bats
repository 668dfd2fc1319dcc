#!/usr/bin/env bats
# The Python package, as make python-package stages it.
# shellcheck disable=SC2154 # need_python sets python
load ../support/common

export PYTHONPATH=$BUILD_DIR/python PYTHONDONTWRITEBYTECODE=1

@test "pytest passes" {
    need_plain_build
    need_python numpy pytest
    "$python" -m pytest -q -p no:cacheprovider "$SOURCE_DIR/tests/python"
}

@test "the examples in the manual print what it says" {
    need_plain_build
    need_python numpy matplotlib
    MPLCONFIGDIR=$PWD PYTHON=$python "$SOURCE_DIR/tests/library/follow-docs" "$SOURCE_DIR/docs/python.md"
    [[ -s density.png ]]
}
