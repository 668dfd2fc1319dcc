#!/usr/bin/env bats
# A new file gives the access that the old one gave, and a result is never lost for want of its name.
load ../support/common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    lifesimd -g 0 --random 0.5 --size 99 in.pbm
    lifesimd in.pbm want.pbm
    mkdir disk
    echo old >disk/out
}

need_lists() {
    need setfacl getfacl
    setfacl -m u:65534:r in.pbm 2>/dev/null || skip "this file system has no access lists"
}

list_of() {
    getfacl -cnE "$1" | xargs
}

# refused_at_once TEXT COMMAND...: the command's run would take days.
refused_at_once() {
    fails 1 "$1" "${@:2}" timeout 20 lifesimd -g 1e15 -r B34/S34 in.pbm disk/out
    [ "$(ls -A disk)" = out ]
}

# failing_after COMMAND ARGUMENT...: a run to disk/out must fail, as the command is run while it waits for input.
failing_after() {
    lifesimd -g 0 --random 0.5 --size 4000 large.pbm
    mkfifo slow
    # A pipe holds 1 MiB at most, so a run that has taken this much has opened its outputs.
    { cat large.pbm && eval "$1"; } >slow 3>&- &
    run -1 lifesimd "${@:2}" slow disk/out
    wait $!
}

# kept_as NAME: where the last message says that the file is.
kept_as() {
    sed -n "s|.*; the new $1 is kept as '\([^']*\)'.*|\1|p" <<<"$output"
}

@test "replacing a file keeps its mode, and follows a symlink" {
    chmod 640 disk/out
    ln -s disk/out link
    lifesimd in.pbm link
    [ -L link ]
    [ "$(stat -c %a disk/out)" = 640 ]
    cmp want.pbm disk/out
}

@test "an access list is kept, by shards too" {
    need_lists
    chmod 600 disk/out
    setfacl -m u:65534:rw disk/out
    for options in '' '--shard 1/1'; do
        # shellcheck disable=SC2086 # The options are several words, or none.
        lifesimd $options in.pbm disk/out
        cmp want.pbm disk/out
        [ "$(list_of disk/out)" = "user::rw- user:65534:rw- group::--- mask::rw- other::---" ]
    done
}

@test "the folder's default list reaches a new file, and not one that replaces another" {
    need_lists
    chmod 640 disk/out
    setfacl -d -m u:65534:rw disk
    lifesimd --report disk/new in.pbm disk/out
    [ "$(list_of disk/out)" = "user::rw- group::r-- other::---" ]
    [[ $(list_of disk/new) == *user:65534:rw-* ]]
}

@test "a group that cannot be kept gives nobody more than before" {
    need_lists
    need_nobody
    chmod 777 disk
    chmod 660 disk/out
    setfacl -m u:65534:rw disk/out
    install -m 606 /dev/null disk/report
    as_nobody lifesimd --report disk/report in.pbm disk/out
    [ "$(stat -c %g disk/out)" = 65534 ]
    [ "$(list_of disk/out)" = "user::rw- user:65534:rw- group::--- mask::rw- other::---" ]
    [ "$(stat -c %a disk/report)" = 600 ]
}

@test "a list that cannot be kept leaves the file to its owner, with a warning" {
    need_lists
    unshare -r true 2>/dev/null || skip "user namespaces are not allowed"
    setfacl -m u:65534:rw disk/out
    # The user in the list does not exist in the namespace.
    run -0 unshare -r lifesimd in.pbm disk/out
    [[ $output == *"warning: disk/out: its access list cannot be kept"* ]]
    [ "$(list_of disk/out)" = "user::rw- group::--- other::---" ]
}

@test "a security label is kept" {
    need setfattr getfattr
    local label=system_u:object_r:etc_t:s0
    setfattr -n security.selinux -v $label disk/out 2>/dev/null || skip "labels cannot be set here"
    lifesimd in.pbm disk/out
    [[ $(getfattr -n security.selinux disk/out) == *"$label"* ]]
}

@test "another user's file in a sticky folder is refused before the work, and one's own is replaced" {
    need_nobody
    chmod 1777 disk
    chmod 666 disk/out
    refused_at_once "disk/out: cannot be replaced, because it is another user's file in a sticky folder" as_nobody
    chown 65534 disk/out
    as_nobody lifesimd in.pbm disk/out
    cmp want.pbm disk/out
    chown 65534 disk
    lifesimd -g 0 in.pbm disk/out
    cmp in.pbm disk/out
}

@test "a file that is a mount point is refused before the work" {
    local mount='mount --bind in.pbm disk/out'
    unshare -rm sh -c "$mount" 2>/dev/null || skip "mounting is not allowed"
    refused_at_once "disk/out: is a mount point" unshare -rm sh -c "$mount && exec \"\$@\"" sh
}

@test "an append-only file or folder is refused before the work" {
    need chattr
    { chattr +a disk && chattr -a disk; } 2>/dev/null || skip "files cannot be made append-only here"
    for path in disk disk/out; do
        refused_at_once "is append-only" sh -c "chattr +a $path; \"\$@\"; status=\$?; chattr -a $path; exit \$status" sh
    done
}

@test "a result whose name is taken during the run is kept beside it" {
    failing_after 'rm disk/out && mkdir disk/out'
    [[ $output == *"disk/out: cannot put the finished file in place: Is a directory; the new"* ]]
    lifesimd large.pbm | cmp - "$(kept_as disk/out)"
    [[ $(ls -A disk) == lifesimd-kept-*-out$'\n'out ]]
}

@test "a result whose folder is removed during the run is kept here, for its owner alone" {
    [[ $(stat -f -c %T disk) =~ ext|tmpfs|xfs|btrfs ]] || skip "this file system may lack O_TMPFILE"
    failing_after 'rm -r disk'
    lifesimd large.pbm | cmp - "$(kept_as disk/out)"
    [ "$(stat -c %a lifesimd-kept-*)" = 600 ]
}

@test "if the statistics cannot get their name, the board is kept too" {
    failing_after 'mkdir stats.csv' --stats stats.csv
    [ "$(cat disk/out)" = old ]
    lifesimd --stats want.csv large.pbm | cmp - "$(kept_as disk/out)"
    cmp want.csv "$(kept_as stats.csv)"
}

@test "if the report cannot be written after a long run, the board is kept" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    failing_after 'sleep 10' --report /dev/full
    [[ $output == *"No space left on device; the new disk/out is kept as"* ]]
    lifesimd large.pbm | cmp - "$(kept_as disk/out)"
}
