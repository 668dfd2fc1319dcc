#!/usr/bin/env bats
# The examples of the manual. Those of embedding.md and python.md run with the installed library and the package.
# shellcheck disable=SC2154 # need_python sets python
load ../support/common

follow() {
    local page
    for page; do
        mkdir "$page"
        env -C "$page" "$SOURCE_DIR/tests/library/follow-docs" "$SOURCE_DIR/docs/$page"
    done
}

@test "the examples on every page print what it says" {
    mapfile -t pages < <(cd "$SOURCE_DIR/docs" && grep -lx '```console' -- *.md | grep -vx -e embedding.md -e python.md -e frames.md)
    ((${#pages[@]} > 12))
    follow "${pages[@]}"
}

@test "the examples of frames work with ffmpeg and numpy" {
    need ffmpeg
    need_python numpy
    PYTHON=$python follow frames.md
}

@test "the examples in the README work in a built checkout" {
    need_plain_build
    need_python numpy
    ln -s "$SOURCE_DIR/include" "$BUILD_DIR/lifesimd-kernel.o" .
    sed "s,^\\$ cc ,$ $CC ," "$SOURCE_DIR/README.md" >page.md
    PYTHON=$python PYTHONPATH=$BUILD_DIR/python PYTHONDONTWRITEBYTECODE=1 "$SOURCE_DIR/tests/library/follow-docs" page.md
}

@test "the examples in the help and the man page run" {
    need_plain_build
    lifesimd --help | grep '^  lifesimd ' >help.sh
    sed -n '/^\.EX/,/^\.EE/ { /^lifesimd/ s/\\//gp; }' "$SOURCE_DIR/docs/lifesimd.1" | grep -v -e --watch -e ffmpeg >man.sh
    (($(wc -l <help.sh) > 3 && $(wc -l <man.sh) > 3))
    bash -e help.sh
    bash -e man.sh
}

@test "every link in the manual leads to a file, and to a heading in it" {
    cd "$SOURCE_DIR"
    grep -oP '\]\(\K[^)]+' README.md docs/*.md >"$BATS_TEST_TMPDIR/links"
    while IFS=':#' read -r page target heading; do
        target=$(dirname "$page")/${target:-$(basename "$page")}
        echo "$page: $target $heading"
        [[ -f $target ]]
        [[ -z $heading ]] || sed -n '/^##* / { s/^#* //; s/[^a-zA-Z0-9 -]//g; s/ /-/g; p; }' "$target" | grep -qix -- "$heading"
    done <"$BATS_TEST_TMPDIR/links"
}
