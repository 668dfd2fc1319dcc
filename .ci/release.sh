# The promises to the users of the last release: their programs keep working, and their files open whole.
# shellcheck shell=bash disable=SC2154 # .ci/stage sets the variables.

release_commit=b5812c5e5ad677debf4f1da6e8015643b3862e0a

stage_release() {
    if ! git cat-file -e "$release_commit^{commit}" 2>/dev/null; then
        echo "SKIPPED: this checkout lacks the release, commit $release_commit."
        return
    fi
    mkdir "$work/release"
    git archive "$release_commit" | tar -C "$work/release" -x
    quietly env -C "$work/release" autoreconf --install
    quietly env -C "$work/release" ./configure --without-mpi CFLAGS=-O1
    make_in release
    OLD=$work/release NEW=$source_dir bats --tap --print-output-on-failure .ci/release/compare.bats
}
