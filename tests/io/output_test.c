/* An output appears whole or not at all, and only plain files are ever replaced. */
#include "io/fixture.h"

#include "io/disk.h"
#include "io/target.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

IO_SUITE(io_output);

static lifesimd_status save(const char *path)
{
    io_restart(LS_MIB);
    return io_save(path, (ls_output_options){0}, "new", 3);
}

IO_TEST(io_output, nothing_changes_until_it_is_published)
{
    io_put("out", "old", 3);
    chmod("out", 0640);
    for (int publish = 0; publish < 2; publish++) {
        ls_output *output = NULL;
        assert_ok(ls_output_open(&io_context, "out", &(ls_output_options){0}, &output));
        assert_ok(ls_bytes_write(ls_output_bytes(output), 0, "newer", 5));
        cr_assert(io_holds("out", "old", 3));
        if (publish)
            assert_ok(ls_output_publish(output));
        ls_output_close(output);
        cr_assert_eq(io_files_here(), 1);
    }
    cr_assert(io_holds("out", "newer", 5) && (io_status("out").st_mode & 0777) == 0640);
}

IO_TEST(io_output, a_new_file_follows_the_umask)
{
    umask(027);
    assert_ok(save("out"));
    cr_assert_eq(io_status("out").st_mode & 0777, 0640);
}

IO_TEST(io_output, follows_symlinks_dangling_or_not)
{
    cr_assert(mkdir("sub", 0700) == 0 && symlink("sub/second", "first") == 0 &&
              symlink("real", "sub/second") == 0);
    cr_assert(ls_same_file("first", false, "./sub/../sub/real") && !ls_same_file("first", false, "real"));
    for (int turn = 0; turn < 2; turn++) {
        assert_ok(save("first"));
        cr_assert(S_ISLNK(io_status("first").st_mode) && S_ISLNK(io_status("sub/second").st_mode));
        cr_assert(io_holds("sub/real", "new", 3));
    }
    ls_destination destination;
    assert_ok(ls_output_inspect(&io_context, "first", &destination));
    cr_assert(!destination.direct && destination.positional && strcmp(destination.folder, "sub") == 0);
    cr_assert(link("sub/real", "hard") == 0 && ls_same_file("hard", true, "first"));
    cr_assert(!ls_same_file("/dev/null", true, "/dev/null"));
}

IO_TEST(io_output, refuses_with_the_cause)
{
    io_put("kept", "old", 3);
    cr_assert(chmod("kept", 0444) == 0 && symlink("loop", "loop") == 0);
    assert_fails(save("kept"), LIFESIMD_EIO, "kept: is read-only");
    assert_fails(save("."), LIFESIMD_EIO, ".: is a folder");
    assert_fails(save("no/out"), LIFESIMD_EIO, "no/out: cannot create a file in the folder 'no': No such");
    assert_fails(save("loop"), LIFESIMD_EIO, "symbolic links");
    assert_fails(save(""), LIFESIMD_EIO, "No such file");
    cr_assert(io_holds("kept", "old", 3) && io_files_here() == 2);
    io_restart(LS_MIB);
    assert_fails(ls_require_disk(&io_context, "out", ".", (uint64_t)1 << 63), LIFESIMD_EIO,
                 "needs 8 EiB of disk space");
}

IO_TEST(io_output, writes_into_a_fifo)
{
    cr_assert_eq(mkfifo("fifo", 0600), 0);
    const int fd = open("fifo", O_RDONLY | O_NONBLOCK);
    assert_ok(io_save("fifo", (ls_output_options){.sync = LS_SYNC_ALWAYS}, "new", 3));
    char text[4] = "";
    cr_assert(read(fd, text, 4) == 3 && strcmp(text, "new") == 0 && S_ISFIFO(io_status("fifo").st_mode));
}

IO_TEST(io_output, an_open_descriptor_is_continued_and_not_replaced)
{
    const int fd = open("out", O_CREAT | O_WRONLY, 0600);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    cr_assert_eq(write(fd, "<", 1), 1);
    assert_ok(save(path));
    cr_assert(ls_same_file("out", true, path));

    ls_output *failed = NULL;
    assert_ok(ls_output_open(&io_context, path, &(ls_output_options){0}, &failed));
    assert_ok(ls_bytes_reserve(ls_output_bytes(failed), 1000, 1000));
    ls_output_close(failed);
    cr_assert(write(fd, ">", 1) == 1 && io_holds("out", "<new>", 5));
}
