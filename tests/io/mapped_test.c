/* The dense engine between two mapped files, against the oracle. */
#include "io/fixture.h"

#include "base/pool.h"
#include "engine/dense/dense.h"
#include "io/file.h"
#include "io/open.h"
#include "rows/file/raster.h"

IO_SUITE(io_mapped);

/* The bytes that each end has lent. */
static _Atomic uint64_t lent_in, lent_out;
static ls_loan (*real_lend_input)(ls_source *, int64_t, int64_t);
static ls_loan (*real_lend_output)(ls_sink *, int64_t, int64_t);

static ls_loan count_input(ls_source *source, int64_t y, int64_t rows)
{
    const ls_loan loan = real_lend_input(source, y, rows);
    lent_in += loan.length;
    return loan;
}

static ls_loan count_output(ls_sink *sink, int64_t y, int64_t rows)
{
    const ls_loan loan = real_lend_output(sink, y, rows);
    lent_out += loan.length;
    return loan;
}

/* From the file "in" to the file "out". */
static void step_file(int64_t width, int64_t height, ls_task task)
{
    ls_raster raster = {.width = width, .height = height};
    ls_source *source = NULL;
    assert_ok(ls_input_open(&io_context, "in", LS_IO_MMAP, &raster.bytes));
    ls_bytes *in = raster.bytes;
    assert_ok(ls_raster_source(&raster, &source));
    ls_output *output = NULL;
    ls_sink *sink = NULL;
    assert_ok(
        ls_output_open(&io_context, "out", &(ls_output_options){LS_IO_MMAP, .sync = LS_SYNC_NEVER}, &output));
    raster.bytes = ls_output_bytes(output);
    assert_ok(ls_raster_sink(&raster, NULL, LS_SIZE_UNKNOWN, &sink));
    if (!((ls_file *)raster.bytes)->allocated_bytes)
        cr_skip_test("this file system cannot reserve space");
    real_lend_input = source->lend;
    real_lend_output = sink->lend;
    source->lend = count_input;
    sink->lend = count_output;
    lent_in = lent_out = 0;

    ls_stepper stepper = {&io_context, ls_kernel_best(), .log = NULL};
    assert_ok(ls_dense_run(&stepper, task, source, sink));
    assert_ok(ls_output_publish(output));
    ls_pool_stop(&io_context);
    ls_sink_close(sink);
    ls_output_close(output);
    ls_source_close(source);
    ls_bytes_close(in);
}

/* Returns the length of either file. The input's padding bits are set. */
static size_t check_step(oracle_board board, bool torus, uint64_t generations)
{
    const size_t row_bytes = ls_row_bytes(board.width);
    const size_t length = row_bytes * (size_t)board.height;
    uint8_t *rows = malloc(length);
    oracle_pack(board, rows, row_bytes);
    for (size_t end = row_bytes; end <= length; end += row_bytes)
        rows[end - 1] |= (uint8_t)~ls_last_byte_mask(board.width);
    io_put("in", rows, length);
    free(rows);
    const ls_grid grid = torus ? ls_grid_torus : ls_grid_dead;
    const ls_rule life = ls_rule_of_counts(LIFESIMD_CONWAY);
    step_file(board.width, board.height, (ls_task){&life, grid, 0, generations});

    oracle_step(board, ORACLE_LIFE, torus, generations);
    size_t written = 0;
    rows = io_get("out", &written);
    cr_assert(written == length && oracle_matches(board, rows, row_bytes), "%ld x %ld, torus %d",
              (long)board.width, (long)board.height, torus);
    free(rows);
    oracle_free(board);
    return length;
}

IO_TEST(io_mapped, lent_rows_equal_the_oracle)
{
    static const struct {
        int64_t width, height;
        uint64_t generations, budget_bytes;
        uint32_t threads;
    } cases[] = {
        {4099, 3001, 1, LS_GIB, 1},      {8192, 2001, 2, 6 * LS_MIB, 1}, /* The windows move. */
        {333, 30001, 5, 24 * LS_MIB, 1}, {20001, 1801, 1, LS_GIB, 2}, /* Each thread has bands of its own. */
        {120001, 199, 2, LS_GIB, 2},                                  /* The threads share each chunk. */
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * LS_COUNT(cases); i++) {
        io_restart(cases[i / 2].budget_bytes);
        io_context.threads = cases[i / 2].threads;
        const oracle_board board = oracle_soup(cases[i / 2].width, cases[i / 2].height, 40, &seed);
        const size_t length = check_step(board, i % 2, cases[i / 2].generations);
        cr_assert(lent_in > length / 4 && lent_out > length / 2, "case %zu: %lu and %lu of %zu", i,
                  (unsigned long)lent_in, (unsigned long)lent_out, length);
        cr_assert(io_context.bytes_read >= length && io_context.bytes_written == length, "case %zu", i);
    }
}

IO_TEST(io_mapped, an_empty_stretch_is_not_stored_and_becomes_a_hole)
{
    io_need_holes();
    io_context.threads = 1;
    uint64_t seed = 2;
    const oracle_board board = oracle_soup(8191, 4000, 40, &seed);
    memset(board.cells + 100 * board.width, 0, 3800 * (size_t)board.width);
    const size_t length = check_step(board, false, 1);
    cr_assert(lent_out > 0 && lent_out < length / 4);
    cr_assert_lt((size_t)io_status("out").st_blocks * 512, length / 16);
}
