/* Spools, and stores on disk. */
#include "io/fixture.h"
#include "rows/counter.h"

#include "io/scratch.h"
#include "rows/store.h"

IO_SUITE(io_scratch);

IO_TEST(io_scratch, a_spool_outgrows_its_memory_and_has_no_name)
{
    uint64_t seed = 1;
    const size_t length = 1000000;
    uint8_t *data = io_sample(length, &seed);
    uint8_t *back = malloc(length);
    io_restart(LS_MIB);
    ls_bytes *spool = NULL;
    assert_ok(ls_spool_open(&io_context, &spool));
    for (size_t at = 0, got = 0; at < length; at += 20000) {
        memset(data + at, 0, 5000);
        assert_ok(ls_bytes_write(spool, at + 5000, data + at + 5000, 15000));
        assert_ok(ls_bytes_read(spool, 0, back, length, &got));
        cr_assert(got == at + 20000 && got == spool->size && memcmp(back, data, got) == 0);
        cr_assert((io_context.bytes_written == 0) == (got <= LS_MIB / 10) &&
                  io_context.used_bytes < LS_MIB / 8);
    }
    cr_assert_eq(io_files_here(), 0);
    ls_bytes_close(spool);
    free(back);
    free(data);
}

IO_TEST(io_scratch, a_store_is_dead_when_new_and_forgets_when_refilled)
{
    enum { ROW_BYTES = 1001, HEIGHT = 500 };
    const ls_rect whole = {0, 0, 8 * ROW_BYTES, HEIGHT};
    uint64_t seed = 2;
    static uint8_t back[ROW_BYTES * HEIGHT];
    ls_store *store = NULL;
    assert_ok(ls_store_on_disk(&io_context, whole.width, whole.height, &store));
    uint64_t population = 1;
    assert_ok(ls_source_population(&store->source, &population));
    cr_assert_eq(population, 0);
    for (int fill = 0; fill < 3; fill++) {
        uint8_t *data = io_sample(sizeof back, &seed);
        assert_ok(store->sink.write(&store->sink, whole, data, ROW_BYTES));
        assert_ok(ls_sink_zeros(&store->sink, (ls_rect){80, 7, 24, 9}));
        for (size_t y = 7; y < 16; y++)
            memset(data + y * ROW_BYTES + 10, 0, 3);
        assert_ok(store->source.read(&store->source, whole, back, ROW_BYTES));
        cr_assert(memcmp(back, data, sizeof back) == 0);
        free(data);
    }
    ls_source_close(&store->source);
}
