# The Python package as its users install it, away from the checkout and with Debian's packages alone.
# shellcheck shell=bash disable=SC2154 # .ci/stage sets the variables.

# test_installed NAME WHAT: installs it into an environment of its own, and tests it there.
test_installed() {
    local python=$work/$1/bin/python
    /usr/bin/python3 -m venv --system-site-packages --without-pip "$work/$1"
    quietly "$python" -m pip install --no-build-isolation --no-index --no-deps "$2"
    env -C "$work/$1" "$python" -B -m pytest -q -p no:cacheprovider "$source_dir/tests/python"
    # With no stubs from the package, mypy would find nothing wrong.
    { env -C "$work/$1" /usr/bin/mypy --python-executable "$python" -c 'import lifesimd; lifesimd.step(0, "x")' || true; } |
        grep -q 'Argument 2 to "step"'
}

stage_python() {
    cp -a "$work/source" "$work/unpacked"
    CFLAGS=-Og quietly /usr/bin/python3 -m pip wheel --no-build-isolation --no-index --no-deps -w "$work/wheels" "$work/unpacked"
    rm -r "$work/unpacked"
    test_installed from-wheel "$work"/wheels/lifesimd-*.whl
    CFLAGS=-Og test_installed from-git "git+file://$source_dir"
}
