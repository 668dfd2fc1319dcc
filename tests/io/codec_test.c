/* gzip and zstd: round trips, joined streams, and damage. */
#include "io/fixture.h"

#include "io/open.h"
#include "kernel/arithmetic.h"

#include <stdio.h>

IO_SUITE(io_codec);

static const ls_codec codecs[] = {LS_CODEC_GZIP, LS_CODEC_ZSTD};

static lifesimd_status load(uint8_t *buffer, size_t capacity, size_t *length)
{
    ls_bytes *in = NULL;
    LS_TRY(ls_input_open(&io_context, "packed", LS_IO_AUTO, &in));
    lifesimd_status status = ls_codec_unwrap(&in);
    *length = 0;
    for (size_t got = 1, piece = 1; got && status == LIFESIMD_OK; *length += got, piece *= 3)
        status = ls_bytes_read(in, *length, buffer + *length, ls_min_u(piece, capacity - *length), &got);
    ls_bytes_close(in);
    return status;
}

static uint8_t *pack(ls_codec codec, const void *data, size_t length, size_t *packed_length)
{
    assert_ok(io_save("packed", (ls_output_options){.sync = LS_SYNC_NEVER, .codec = codec}, data, length));
    return io_get("packed", packed_length);
}

IO_TEST(io_codec, round_trips_in_any_budget)
{
    uint64_t seed = 1;
    const size_t lengths[] = {0, 1, 70000, 2500000};
    for (size_t i = 0; i < 4 * LS_COUNT(lengths); i++) {
        io_restart(i & 2 ? 64 * LS_KIB : 64 * LS_MIB);
        const size_t length = lengths[i / 4];
        uint8_t *data = io_sample(length, &seed);
        uint8_t *back = malloc(length + 1);
        size_t got = 0;
        free(pack(codecs[i % 2], data, length, &got));
        assert_ok(load(back, length + 1, &got));
        cr_assert(got == length && memcmp(back, data, length) == 0);
        free(back);
        free(data);
    }
}

IO_TEST(io_codec, joined_streams_are_one_and_any_cut_or_damage_is_an_error)
{
    for (size_t i = 0; i < LS_COUNT(codecs); i++) {
        io_restart(LS_MIB);
        size_t length = 0;
        size_t got = 0;
        uint8_t *one = pack(codecs[i], "glider", 6, &length);
        uint8_t two[200];
        uint8_t back[100];
        memcpy(two, one, length);
        memcpy(two + length, one, length);
        io_put("packed", two, 2 * length);
        assert_ok(load(back, sizeof back, &got));
        cr_assert(got == 12 && memcmp(back, "gliderglider", 12) == 0);
        for (size_t cut = 4; cut < 2 * length; cut += cut + 1 == length ? 2 : 1) {
            io_restart(LS_MIB);
            io_put("packed", two, cut);
            assert_fails(load(back, sizeof back, &got), LIFESIMD_EDATA, "data is cut off");
        }
        /* The checksum, and then the second signature. */
        for (size_t at = length - 1; at <= length; at++) {
            io_restart(LS_MIB);
            two[at] ^= 0x40;
            io_put("packed", two, 2 * length);
            two[at] ^= 0x40;
            assert_fails(load(back, sizeof back, &got), LIFESIMD_EDATA,
                         at < length ? "data is corrupt" : "other data follows");
        }
        free(one);
    }
}

IO_TEST(io_codec, zeros_may_follow_a_stream_and_other_bytes_are_named_wherever_a_buffer_ends)
{
    enum { BUFFER_BYTES = 4096 };
    for (size_t i = 0; i < LS_COUNT(codecs); i++) {
        size_t length = 0;
        size_t got = 0;
        uint8_t *one = pack(codecs[i], "glider", 6, &length);
        char cause[64];
        snprintf(cause, sizeof cause, "stream, which is whole and ends after %zu bytes", length);
        const size_t places[] = {length, BUFFER_BYTES - 3, BUFFER_BYTES - 1, BUFFER_BYTES};
        for (size_t j = 0; j < LS_COUNT(places); j++) {
            uint8_t file[2 * BUFFER_BYTES] = {0};
            uint8_t back[100];
            memcpy(file, one, length);
            memcpy(file + places[j], one, length);
            io_restart(64 * LS_KIB);
            io_put("packed", file, sizeof file);
            assert_ok(load(back, sizeof back, &got));
            cr_assert(got == 12 && memcmp(back, "gliderglider", 12) == 0);
            file[places[j]] = '\n';
            for (size_t more = 1; more < 100; more *= 9) {
                io_put("packed", file, places[j] + more);
                assert_fails(load(back, sizeof back, &got), LIFESIMD_EDATA, cause);
                io_restart(64 * LS_KIB);
            }
        }
        free(one);
    }
}

IO_TEST(io_codec, a_window_beyond_the_budget_says_what_it_needs)
{
    /* A frame with a window of 128 MiB, and one raw block. */
    const uint8_t frame[] = {0x28, 0xb5, 0x2f, 0xfd, 0, 17 << 3, 1 << 3 | 1, 0, 0, 'x'};
    io_put("packed", frame, sizeof frame);
    uint8_t back[2];
    size_t got = 0;
    assert_fails(load(back, sizeof back, &got), LIFESIMD_ENOMEM, "budget of 16");
    io_restart(129 * LS_MIB);
    assert_ok(load(back, sizeof back, &got));
    cr_assert(got == 1 && back[0] == 'x');
}
