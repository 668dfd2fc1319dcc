/* Every I/O method moves the same bytes, in any order and budget, and turns faults into errors. */
#include "io/fixture.h"

#include "io/open.h"
#include "io/ring.h"
#include "kernel/arithmetic.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

IO_SUITE(io_methods);

#define EACH_METHOD(name)              \
    IO_TEST(io_methods, name##_stream) \
    {                                  \
        name(LS_IO_STREAM);            \
    }                                  \
    IO_TEST(io_methods, name##_mmap)   \
    {                                  \
        name(LS_IO_MMAP);              \
    }                                  \
    IO_TEST(io_methods, name##_uring)  \
    {                                  \
        io_need_method(LS_IO_URING);   \
        name(LS_IO_URING);             \
    }

static const uint64_t budgets[] = {64 * LS_KIB, LS_MIB, 12 * LS_MIB, 64 * LS_MIB, LS_GIB};

static size_t some_length(uint64_t *seed)
{
    return (size_t)oracle_between(seed, 1, (int64_t)1 << oracle_between(seed, 1, 21));
}

static void evict(const char *path)
{
    const int fd = open(path, O_RDONLY);
    fsync(fd);
    posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
    close(fd);
}

static void reads_anywhere(ls_io_method method)
{
    uint64_t seed = 1;
    const size_t length = 9 * LS_MIB + 123;
    uint8_t *data = io_sample(length, &seed);
    uint8_t *buffer = malloc(2 * LS_MIB);
    io_put("in", data, length);
    for (size_t i = 0; i < LS_COUNT(budgets); i++) {
        io_restart(budgets[i]);
        const size_t base = i * 1001;
        const ls_descriptor input = {open("in", O_RDONLY), "in", method, .owned = true};
        lseek(input.fd, (off_t)base, SEEK_SET);
        ls_bytes *in = NULL;
        assert_ok(ls_descriptor_open(&io_context, &input, &in));
        cr_assert(in->method == method && in->positional && in->size == length - base);
        cr_assert_leq(io_context.used_bytes, budgets[i] / 10 + 8 * (uint64_t)getpagesize());
        for (size_t turn = 0, at = 0, got = 0; turn < 150; turn++, at += got) {
            if (oracle_between(&seed, 0, 9) == 0)
                at = (size_t)oracle_between(&seed, 0, (int64_t)in->size);
            const size_t wanted = some_length(&seed);
            assert_ok(ls_bytes_read(in, at, buffer, wanted, &got));
            cr_assert(got == ls_min_u(wanted, in->size - at) && memcmp(buffer, data + base + at, got) == 0);
        }
        ls_bytes_close(in);
    }
    free(buffer);
    free(data);
}
EACH_METHOD(reads_anywhere)

/* The last third first, as a torus does. */
static void write_in_pieces(ls_bytes *out, const uint8_t *data, size_t length, uint64_t *seed)
{
    for (size_t done = 0, count = 0; done < length; done += count) {
        const size_t at = (done + length / 3 * 2) % length;
        count = ls_min_u(some_length(seed), ls_min_u(length - at, length - done));
        assert_ok(ls_bytes_write_sparse(out, at, data + at, count));
    }
}

static void writes_anywhere(ls_io_method method)
{
    uint64_t seed = 2;
    for (size_t i = 0; i < 2 * LS_COUNT(budgets); i++) {
        io_restart(budgets[i / 2]);
        const size_t length = (size_t)oracle_between(&seed, 1, 10 << 20);
        uint8_t *data = io_sample(length, &seed);
        ls_output *output = NULL;
        /* So large a guess turns O_DIRECT on. */
        const ls_output_options options = {method, LS_SYNC_NEVER, .expected_bytes = i % 3 ? LS_GIB : 0};
        assert_ok(ls_output_open(&io_context, "out", &options, &output));
        ls_bytes *out = ls_output_bytes(output);
        cr_assert_eq(out->method, method);
        if (i % 2)
            assert_ok(ls_bytes_reserve(out, length, length));
        write_in_pieces(out, data, length, &seed);
        memset(data + length / 2, 7, length / 100);
        assert_ok(ls_bytes_write(out, length / 2, data + length / 2, length / 100));
        assert_ok(ls_output_publish(output));
        ls_output_close(output);
        cr_assert(io_holds("out", data, length), "case %zu", i);
        free(data);
    }
}
EACH_METHOD(writes_anywhere)

/* The first write may still be in flight when the second comes. */
static void a_later_write_wins(ls_io_method method)
{
    enum { ROUNDS = 40 };
    uint8_t *data = malloc(ROUNDS * LS_MIB);
    memset(data, 1, ROUNDS * LS_MIB);
    ls_output *output = NULL;
    assert_ok(
        ls_output_open(&io_context, "out", &(ls_output_options){method, .sync = LS_SYNC_NEVER}, &output));
    for (size_t at = 0; at < ROUNDS * LS_MIB; at += LS_MIB) {
        assert_ok(ls_bytes_write(ls_output_bytes(output), at, data + at, LS_MIB));
        const size_t late = at + LS_MIB - 2;
        data[late] = 2;
        assert_ok(ls_bytes_write(ls_output_bytes(output), late, data + late, 1));
    }
    assert_ok(ls_output_publish(output));
    ls_output_close(output);
    cr_assert(io_holds("out", data, ROUNDS * LS_MIB));
    free(data);
}
EACH_METHOD(a_later_write_wins)

IO_TEST(io_methods, a_ring_without_threads_reads_by_plain_calls)
{
    io_need_method(LS_IO_URING);
    enum { BASE = 1001, LENGTH = 3000000 };
    uint8_t *data = malloc(LENGTH);
    for (size_t i = 0; i < LENGTH; i++)
        data[i] = (uint8_t)(1 + i % 251);
    io_put("in", data, LENGTH);
    const ls_descriptor input = {open("in", O_RDONLY), "in", LS_IO_URING, .owned = true};
    lseek(input.fd, BASE, SEEK_SET);
    ls_bytes *in = NULL;
    assert_ok(ls_descriptor_open(&io_context, &input, &in));
    /* The method's state starts with its ring. */
    ((ls_ring *)((ls_file *)in)->method)->lacks_threads = true;
    uint8_t *back = malloc(LENGTH);
    size_t got = 0;
    assert_ok(ls_bytes_read(in, 0, back, LENGTH, &got));
    cr_assert(got == LENGTH - BASE && memcmp(back, data + BASE, got) == 0);
    ls_bytes_close(in);
    free(back);
    free(data);
}

static void zeroes_a_used_file(ls_io_method method)
{
    uint64_t seed = 3;
    const size_t length = 3 * LS_MIB;
    uint8_t *old = io_sample(length, &seed);
    uint8_t *data = io_sample(length, &seed);
    io_put("partial", old, length);
    const ls_descriptor partial = {open("partial", O_WRONLY), "partial", method, .writing = true,
                                   .owned = true};
    lseek(partial.fd, 77, SEEK_SET);
    ls_bytes *out = NULL;
    assert_ok(ls_descriptor_open(&io_context, &partial, &out));
    write_in_pieces(out, data, length - 177, &seed);
    assert_ok(ls_bytes_finish(out));
    ls_bytes_close(out);
    memcpy(old + 77, data, length - 177);
    cr_assert(io_holds("partial", old, length));
    free(old);
    free(data);
}
EACH_METHOD(zeroes_a_used_file)

static void reads_a_cold_file(ls_io_method method)
{
    uint64_t seed = 4;
    const size_t length = 64 * LS_MIB + 4097;
    uint8_t *data = io_sample(length, &seed);
    io_put("in", data, length);
    evict("in");
    ls_bytes *in = NULL;
    assert_ok(ls_input_open(&io_context, "in", method, &in));
    static uint8_t buffer[375001];
    size_t at = 0;
    for (size_t got = 1; got; at += got) {
        assert_ok(ls_bytes_read(in, at, buffer, sizeof buffer, &got));
        cr_assert(memcmp(buffer, data + at, got) == 0);
    }
    ls_bytes_close(in);
    cr_assert(at == length && io_context.bytes_read == length);
    free(data);
}
EACH_METHOD(reads_a_cold_file)

static void reads_strips_without_waste(ls_io_method method)
{
    io_put("in", "", 0);
    cr_assert_eq(truncate("in", 256 * LS_MIB), 0);
    ls_bytes *in = NULL;
    assert_ok(ls_input_open(&io_context, "in", method, &in));
    uint8_t buffer[100];
    size_t got = 0;
    for (uint64_t at = 0; at < in->size; at += 3 * LS_MIB) {
        assert_ok(ls_bytes_read(in, at, buffer, sizeof buffer, &got));
        assert_ok(ls_bytes_read(in, at + got, buffer, sizeof buffer, &got));
    }
    ls_bytes_close(in);
    cr_assert_lt(io_context.bytes_read, 5 * LS_MIB);
}
EACH_METHOD(reads_strips_without_waste)

static void notices_shrinking(ls_io_method method)
{
    static uint8_t data[1 << 20];
    const off_t sizes[] = {0, 500000, sizeof data - 1};
    for (size_t i = 0; i < LS_COUNT(sizes); i++) {
        io_restart(LS_MIB);
        io_put("in", data, sizeof data);
        ls_bytes *in = NULL;
        assert_ok(ls_input_open(&io_context, "in", method, &in));
        cr_assert_eq(truncate("in", sizes[i]), 0);
        size_t got = 0;
        assert_fails(ls_bytes_read(in, 0, data, sizeof data, &got), LIFESIMD_EIO, "in: the file shrank");
        const ls_extent lost = ls_bytes_next_data(in, sizeof data - 1);
        cr_assert_lt(lost.start, lost.end, "what was lost is no hole");
        ls_bytes_close(in);
    }
}
EACH_METHOD(notices_shrinking)

static void obeys_the_size_limit(ls_io_method method)
{
    static const uint8_t data[200000];
    io_put("out", "old", 3);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, limit.rlim_max});
    const lifesimd_status status = io_save("out", (ls_output_options){.method = method}, data, sizeof data);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_fails(status, LIFESIMD_EIO, "file size limit");
    cr_assert(io_holds("out", "old", 3) && io_files_here() == 1);
}
EACH_METHOD(obeys_the_size_limit)

static void goes_beyond_4_gib(ls_io_method method)
{
    io_need_holes();
    const uint64_t far = 5 * LS_GIB + 3;
    ls_output *output = NULL;
    assert_ok(ls_output_open(&io_context, "out", &(ls_output_options){.method = method}, &output));
    assert_ok(ls_bytes_write_zeros(ls_output_bytes(output), 0, far));
    assert_ok(ls_bytes_write(ls_output_bytes(output), far, "far", 3));
    assert_ok(ls_bytes_write_zeros(ls_output_bytes(output), far + 3, far));
    assert_ok(ls_output_publish(output));
    ls_output_close(output);
    cr_assert((uint64_t)io_status("out").st_size == 2 * far + 3 && io_status("out").st_blocks < 200);

    ls_bytes *in = NULL;
    char text[5];
    size_t got = 0;
    assert_ok(ls_input_open(&io_context, "out", method, &in));
    assert_ok(ls_bytes_read(in, far - 1, text, sizeof text, &got));
    cr_assert_arr_eq(text, "\0far", sizeof text);
    cr_assert_eq(ls_bytes_next_data(in, 0).start, 5 * LS_GIB);
    ls_bytes_close(in);
}
EACH_METHOD(goes_beyond_4_gib)

static void closes_with_work_in_flight(ls_io_method method)
{
    static uint8_t data[3 << 20];
    ls_output *output = NULL;
    assert_ok(
        ls_output_open(&io_context, "out", &(ls_output_options){method, .expected_bytes = LS_GIB}, &output));
    assert_ok(ls_bytes_write(ls_output_bytes(output), 0, data, sizeof data));
    ls_output_close(output);
    cr_assert(io_context.used_bytes == 0 && io_files_here() == 0);
}
EACH_METHOD(closes_with_work_in_flight)

IO_TEST(io_methods, auto_streams_an_ordinary_file)
{
    io_put("in", "abc", 3);
    ls_bytes *in = NULL;
    assert_ok(ls_input_open(&io_context, "in", LS_IO_AUTO, &in));
    cr_assert(in->method == LS_IO_STREAM && in->concurrent);
    ls_bytes_close(in);
}

/* io_uring needs a descriptor of its own, so a process that has none left stands for a system without it. */
IO_TEST(io_methods, only_explicit_uring_fails_without_it)
{
    ls_descriptor output = {open("out", O_CREAT | O_RDWR, 0600), "out", LS_IO_AUTO, true,
                            .expected_bytes = (uint64_t)1 << 50};
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, limit.rlim_max});
    ls_bytes *automatic = NULL;
    ls_bytes *forced = NULL;
    const lifesimd_status fallback = ls_descriptor_open(&io_context, &output, &automatic);
    output.method = LS_IO_URING;
    const lifesimd_status refusal = ls_descriptor_open(&io_context, &output, &forced);
    setrlimit(RLIMIT_NOFILE, &limit);
    cr_assert(fallback == LIFESIMD_OK && automatic->method == LS_IO_STREAM && !forced);
    assert_fails(refusal, LIFESIMD_EUNSUPPORTED, "out: io_uring is not available (");
    ls_bytes_close(automatic);
    close(output.fd);
}
