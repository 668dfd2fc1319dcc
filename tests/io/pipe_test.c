/* Pipes, FIFOs and standard streams: order, closing and cancelling. */
#include "io/fixture.h"

#include "io/open.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

IO_SUITE(io_pipe);

static ls_bytes *over(int fd, bool writing)
{
    ls_bytes *bytes = NULL;
    assert_ok(ls_descriptor_open(&io_context, &(ls_descriptor){fd, "pipe", LS_IO_MMAP, .writing = writing},
                                 &bytes));
    cr_assert(!bytes->positional && bytes->method == LS_IO_STREAM);
    return bytes;
}

/* Progress is reported ten times a second, so the second report comes from within a wait. */
static int cancel_second_report(void *reports, const lifesimd_progress *progress)
{
    (void)progress;
    return ++*(int *)reports > 1;
}

static void cancel_soon(void)
{
    static int reports;
    reports = 0;
    io_restart(LS_MIB);
    io_context.progress = cancel_second_report;
    io_context.progress_user = &reports;
}

IO_TEST(io_pipe, peeking_uses_nothing_up)
{
    uint64_t seed = 1;
    uint8_t *data = io_sample(20000, &seed);
    int ends[2];
    cr_assert(pipe(ends) == 0 && write(ends[1], data, 20000) == 20000 && close(ends[1]) == 0);
    ls_bytes *in = over(ends[0], false);
    const uint8_t *head = NULL;
    size_t got = 0;
    assert_ok(ls_bytes_peek(in, &head, &got));
    cr_assert(got == LS_PEEK_BYTES && memcmp(head, data, got) == 0);
    uint8_t buffer[30000];
    assert_ok(ls_bytes_read(in, 0, buffer, 10, &got));
    assert_ok(ls_bytes_read(in, 10, buffer + 10, sizeof buffer - 10, &got));
    cr_assert(got == 19990 && memcmp(buffer, data, 20000) == 0 && io_context.bytes_read == 20000);
    assert_fails(ls_bytes_read(in, 0, buffer, 1, &got), LIFESIMD_EIO, "cannot seek");
    ls_bytes_close(in);
    free(data);
}

IO_TEST(io_pipe, a_closed_pipe_or_socket_is_an_error_and_no_signal)
{
    for (int is_socket = 0; is_socket < 2; is_socket++) {
        io_restart(LS_MIB);
        int ends[2];
        cr_assert_eq(is_socket ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends), 0);
        signal(SIGPIPE, SIG_DFL);
        ls_bytes *out = over(ends[1], true);
        close(ends[0]);
        assert_fails(ls_bytes_write(out, 0, "x", 1), LIFESIMD_EIO, "Broken pipe");
        ls_bytes_close(out);
        sigset_t blocked;
        pthread_sigmask(SIG_BLOCK, NULL, &blocked);
        cr_assert(!sigismember(&blocked, SIGPIPE) && !(fcntl(ends[1], F_GETFL) & O_NONBLOCK));
    }
}

IO_TEST(io_pipe, appending_writes_real_zeros_and_obeys_the_size_limit)
{
    io_put("log", "ab", 2);
    ls_bytes *out = over(open("log", O_WRONLY | O_APPEND), true);
    assert_ok(ls_bytes_write_zeros(out, 0, 3));
    assert_ok(ls_bytes_write(out, 3, "c", 1));
    cr_assert(io_holds("log", "ab\0\0\0c", 6));
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, limit.rlim_max});
    const lifesimd_status status = ls_bytes_write_zeros(out, 4, 2000);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_fails(status, LIFESIMD_EIO, "File too large");
    ls_bytes_close(out);
}

IO_TEST(io_pipe, every_wait_can_be_cancelled)
{
    static uint8_t data[4 << 20];
    int ends[2];
    cr_assert(pipe(ends) == 0 && mkfifo("fifo", 0600) == 0);
    size_t got = 0;
    cancel_soon();
    ls_bytes *bytes = over(ends[0], false);
    cr_assert_eq(ls_bytes_read(bytes, 0, data, 1, &got), LIFESIMD_ECANCELLED);
    ls_bytes_close(bytes);

    cancel_soon();
    bytes = over(ends[1], true);
    cr_assert_eq(ls_bytes_write(bytes, 0, data, sizeof data), LIFESIMD_ECANCELLED);
    ls_bytes_close(bytes);

    cancel_soon();
    assert_ok(ls_input_open(&io_context, "fifo", LS_IO_AUTO, &bytes));
    cr_assert_eq(ls_bytes_read(bytes, 0, data, 1, &got), LIFESIMD_ECANCELLED);
    ls_bytes_close(bytes);

    cancel_soon();
    cr_assert_eq(io_save("fifo", (ls_output_options){0}, "x", 1), LIFESIMD_ECANCELLED);
}
