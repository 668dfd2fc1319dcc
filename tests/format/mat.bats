#!/usr/bin/env bats
# MAT-files and Octave's text, exchanged with Octave and scipy.
# shellcheck disable=SC2154 # need_python sets python
load ../support/common

# in_octave < script
in_octave() {
    need octave-cli
    cat >script.m
    octave-cli --quiet --no-history --no-init-file script.m
}

with_scipy() {
    need_python numpy scipy "$@"
    { printf '%s\n' 'import numpy as np, scipy.io as io, scipy.sparse as sp' 'A = np.loadtxt("board.txt")' && cat; } | "$python" -
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    lifesimd -g 0 --random 0.4 --size 37x21 --to spaced >board.txt
    lifesimd --to txt board.txt >next.txt
}

steps_right() {
    lifesimd --to txt "$@" | cmp - next.txt
}

@test "Octave's files of each class and version load, and it gets the same class and name back" {
    need_matio
    in_octave <<'END'
A = load("board.txt");
kinds = {A, logical(A), single(A), uint8(A), int64(A), uint16(255 * A), sparse(A), sparse(logical(A))};
steps = 5; note = "a string"; nothing = []; settings.wrap = false; names = {"a", 1};
for i = 1:numel(kinds)
  board = kinds{i};
  for version = {"text", "v6", "v7"}
    save(["-" version{1}], sprintf("in-%s-%d.mat", version{1}, i), "steps", "note", "board", "nothing", "settings", "names");
  end
end
save -v4 in-v4-1.mat steps note A
save -zip in-zip-1.mat A
END
    [ "$(find . -name 'in-*' | wc -l)" -eq 26 ]
    for file in in-*.mat; do
        steps_right "$file"
        steps_right --from mat - < <(cat "$file")
        lifesimd "$file" "${file/in/out}"
    done
    in_octave <<'END'
want = char(strsplit(strtrim(fileread("next.txt")), "\n")) == "1";
for i = 1:8
  for version = {"v6", "v7", "text"}
    given = load(sprintf("in-%s-%d.mat", version{1}, i)).board;
    got = load(sprintf("out-%s-%d.mat", version{1}, i));
    assert(fieldnames(got), {"board"});
    assert(isequal(double(full(got.board)), want));
    % Octave reads no sparse logical matrix back as one, not even its own.
    assert(strcmp(version{1}, "text") || i == 8 || strcmp(class(got.board), class(given)) && issparse(got.board) == issparse(given));
  end
end
END
}

@test "scipy's files load, and it reads ours" {
    need_matio
    with_scipy <<'END'
kinds = [A, A > 0, A.astype("i1"), A.astype(">u4"), sp.csc_matrix(A), sp.csr_matrix(A > 0)]
for i, board in enumerate(kinds):
    for packed in (0, 1):
        io.savemat(f"in-{i}-{packed}.mat", {"n": 3, "s": "text", "grid": board}, do_compression=packed)
io.savemat("empty.mat", {"E": sp.csc_matrix((3, 4))})
io.savemat("cell.mat", {"one": True})
END
    for file in in-*.mat; do
        steps_right "$file"
        lifesimd "$file" "${file/in/out}"
    done
    lifesimd board.txt new.mat
    lifesimd board.txt --to mat.gz | gzip -d | cmp - new.mat
    lifesimd empty.mat empty.mat
    lifesimd -g 0 cell.mat cell.mat
    with_scipy <<'END'
want = np.genfromtxt("next.txt", delimiter=1)
for i in range(6):
    for packed in (0, 1):
        assert io.whosmat(f"out-{i}-{packed}.mat") == io.whosmat(f"in-{i}-{packed}.mat")[2:]
        assert (sp.csc_matrix(io.loadmat(f"out-{i}-{packed}.mat")["grid"]).toarray() == want).all()
        assert open(f"out-{i}-{packed}.mat", "rb").read()[128] == 14 + packed
assert io.whosmat("new.mat") == [("A", (21, 37), "logical")] and (io.loadmat("new.mat")["A"] == want).all()
assert io.loadmat("empty.mat")["E"].shape == (3, 4) and io.loadmat("cell.mat")["one"] == 1
END
}

@test "a file of version 7.3 loads by its name" {
    need_matio
    with_scipy h5py <<'END'
import h5py
with h5py.File("big.mat", "w", userblock_size=512) as file:
    board = file.create_dataset("B", data=A.T, compression="gzip")
    board.attrs.create("MATLAB_class", b"double", dtype="S7")
with open("big.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
END
    steps_right big.mat
    fails 1 "only read by its name" lifesimd - out.txt < <(cat big.mat)
    head -c 1500 big.mat >cut.mat
    run -1 lifesimd cut.mat out.txt
    [ "$output" = "lifesimd: cut.mat: the MAT-file is damaged; get the whole file, or save it again with -v7" ]
}

@test "of several matrices the refusal lists all, and --variable picks one" {
    need_matio
    in_octave <<'END'
first = ones(2, 3); board = load("board.txt"); n = 1; cube = zeros(2, 2, 2); wave = [1i 0]; ages = [0 1; 1 7]; s = "x";
save -v7 binary.mat
save text.mat
save -v7 none.mat s
save -binary own.mat board
END
    for file in binary.mat text.mat; do
        fails 1 "several matrices (ages, board, cube, first, wave); choose one with --variable" lifesimd $file out.txt
        fails 1 "no matrix of numbers is called 'Board'; give --variable one of these: ages, b" lifesimd --variable Board $file out.txt
        fails 1 "'cube' " lifesimd --variable cube $file out.txt
        fails 1 "complex" lifesimd --variable wave $file out.txt
        fails 1 "column" lifesimd --variable ages $file out.txt
        steps_right --variable board $file
        [ "$(lifesimd -g 0 --variable n --to txt $file)" = 1 ]
        # The other variables would be lost.
        fails 2 "holds other variables" lifesimd --variable board $file $file
    done
    fails 1 "no matrix of numbers" lifesimd none.mat out.txt
    fails 1 "save it with -v7" lifesimd own.mat out.txt
    fails 1 "leave out --variable" lifesimd --variable board board.txt out.txt
    [ ! -e out.txt ]
}

@test "a vast board that is nearly empty is a sparse matrix, both ways" {
    need_matio
    printf 'x = 3, y = 1, rule = B3/S23:P1000000,2000000\n3o!' >vast.rle
    lifesimd --memory 64M vast.rle vast.mat
    lifesimd --memory 64M vast.mat | lifesimd -g 0 --to rle - | cmp - <(lifesimd -g 2 vast.rle | sed 's/ Gen=2//')
    with_scipy <<'END'
got = io.loadmat("vast.mat")["A"]
assert got.shape == (2000000, 1000000) and [list(axis) for axis in got.nonzero()] == [[999999, 1000000, 1000001], [500000] * 3]
END
    fails 1 "too large for a MAT-file" lifesimd --random 0.5 --size 50000 out.mat
    fails 1 "needs a memory budget of" lifesimd --memory 1M --random 0.5 --size 5000 out.mat
}

@test "a build without libmatio says so" {
    ! has_matio || skip "this build has libmatio"
    fails 1 "built without libmatio" lifesimd board.txt out.mat
    fails 1 "built without libmatio" lifesimd "$SOURCE_DIR/tests/fuzz/corpus/mat/full" out.txt
    [ -z "$(find . -name 'out*')" ]
}
