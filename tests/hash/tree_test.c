/* A tree shows the same cells, counts, pictures and files as the other forms. */
#include "base/memory.h"
#include "board/compare.h"
#include "board/copy.h"
#include "board/edit.h"
#include "format/convert.h"
#include "format/memory_file.h"
#include "format/picture/painter.h"
#include "sparse/boards.h"
#include "support/checked.h"

#include <stdlib.h>

static ls_context ctx;

static void open_context(void)
{
    ls_context_init(&ctx, 256 * LS_MIB, 1);
}

static void all_is_freed(void)
{
    cr_assert_eq(ctx.used_bytes, 0);
}

TestSuite(tree, .init = open_context, .timeout = 300);

#define succeeds(call) cr_assert_eq(call, LIFESIMD_OK, "%s", ctx.message)

static ls_board plane_of(oracle_board cells, const ls_form *form, int64_t x, int64_t y)
{
    ls_board board = board_in_form(&ctx, cells, ls_life_on(&ls_grid_plane), form, x, y);
    succeeds(ls_board_hold(&board));
    return board;
}

static oracle_board part_of(oracle_board cells, ls_rect window)
{
    const oracle_board part = oracle_new(window.width, window.height);
    for (int64_t i = 0; i < part.width * part.height; i++) {
        const int64_t x = window.x + i % part.width;
        const int64_t y = window.y + i / part.width;
        part.cells[i] =
            x >= 0 && x < cells.width && y >= 0 && y < cells.height && cells.cells[y * cells.width + x];
    }
    return part;
}

static ls_rect window_near(oracle_board cells, uint64_t *seed)
{
    return (ls_rect){oracle_between(seed, -70, cells.width), oracle_between(seed, -40, cells.height),
                     oracle_between(seed, 1, cells.width + 70), oracle_between(seed, 1, cells.height + 40)};
}

static void check_window(const ls_board *board, oracle_board cells, int64_t x, int64_t y, ls_rect window)
{
    const oracle_board want = part_of(cells, window);
    const ls_rect placed = {x + window.x, y + window.y, window.width, window.height};
    ls_count population = 0;
    succeeds(ls_window_population(board, placed, &population));
    cr_assert(population == oracle_population(want));
    const ls_form *const forms[] = {&ls_form_rows, &ls_form_tiles, &ls_form_tree};
    uint64_t hashes[LS_COUNT(forms)];
    for (size_t i = 0; i < LS_COUNT(forms); i++) {
        ls_board copy LS_CLOSED_AT_EXIT = {.ctx = &ctx};
        succeeds(ls_board_copy(board, placed, forms[i], UINT64_MAX, &copy));
        const oracle_board got = board_window(&copy, placed);
        succeeds(ls_board_population(&copy, &population));
        succeeds(ls_board_hash(&copy, placed, &hashes[i]));
        cr_assert(same_cells(got, want) && population == oracle_population(want) && hashes[i] == hashes[0],
                  "form %zu", i);
        oracle_free(got);
    }
    oracle_free(want);
}

/* Some are wide and thin, so that their rows come in pieces. */
static oracle_board random_cells(uint64_t round, uint64_t *seed)
{
    if (round % 3 == 0)
        return oracle_soup(oracle_between(seed, 1, 150), oracle_between(seed, 1, 150), round % 2 ? 50 : 1,
                           seed);
    const oracle_board cells =
        oracle_new(oracle_between(seed, 1, round % 3 == 1 ? 9000 : 200), oracle_between(seed, 1, 100));
    for (int64_t left = oracle_between(seed, 0, 12); left > 0; left--)
        cells.cells[oracle_between(seed, 0, cells.width * cells.height - 1)] = 1;
    return cells;
}

TEST_THEN(all_is_freed, tree, windows_counts_and_copies_equal_the_cells)
{
    for (uint64_t round = 0, seed = 1; round < 60; round++) {
        const oracle_board cells = random_cells(round, &seed);
        const int64_t x = oracle_between(&seed, -300, 100) * (round % 4 ? 1 : 1000000000000001);
        const int64_t y = oracle_between(&seed, -120, 40) * (round % 5 ? 1 : 1000000000000001);
        ls_board tiles LS_CLOSED_AT_EXIT = plane_of(cells, &ls_form_tiles, x, y);
        ls_board tree LS_CLOSED_AT_EXIT = plane_of(cells, round % 2 ? &ls_form_tree : &ls_form_tiles, x, y);
        succeeds(ls_board_convert(&tree, tree.meta.area, &ls_form_tree, UINT64_MAX));
        succeeds(ls_board_hold(&tree));
        cr_assert(ls_rect_equal(tree.meta.area, tiles.meta.area), "round %lu", round);
        for (int32_t i = 0; i < 3; i++)
            check_window(i ? &tree : &tiles, cells, x, y, window_near(cells, &seed));
        oracle_free(cells);
    }
}

TEST_THEN(all_is_freed, tree, a_band_may_have_more_leaves_than_are_listed_at_once)
{
    const oracle_board cells = oracle_new(1400001, 2);
    for (int64_t x = 5; x < cells.width; x += 290)
        cells.cells[x % 3 / 2 * cells.width + x] = 1;
    ls_board tree LS_CLOSED_AT_EXIT = plane_of(cells, &ls_form_tree, -1003, 7);
    const oracle_board got = board_window(&tree, (ls_rect){-1003, 7, cells.width, cells.height});
    cr_assert(same_cells(got, cells));
    oracle_free(got);
    oracle_free(cells);
}

TEST_THEN(all_is_freed, tree, common_cells_are_counted_across_levels_and_forests)
{
    for (uint64_t round = 0, seed = 2; round < 30; round++) {
        const oracle_board cells = oracle_soup(90, 70, 50, &seed);
        ls_board first LS_CLOSED_AT_EXIT = plane_of(cells, &ls_form_tree, -40, -30);
        ls_board second LS_CLOSED_AT_EXIT = {.ctx = &ctx};
        succeeds(round % 2 ? ls_board_branch(&first, &second)
                           : ls_board_copy(&first, first.meta.area, &ls_form_tree, UINT64_MAX, &second));
        const ls_rect window = window_near(cells, &seed);
        uint8_t *dead = calloc(1, (size_t)(window.width * window.height));
        succeeds(ls_board_write(&second, (ls_rect){window.x - 40, window.y - 30, window.width, window.height},
                                dead));
        succeeds(ls_board_write(&second, (ls_rect){(int64_t)100 << round, 0, 1, 1}, (const uint8_t[]){0x80}));
        const oracle_board lost = part_of(cells, window);
        ls_count common = 0;
        succeeds(ls_boards_common(&first, &second, &common));
        cr_assert(common == oracle_population(cells) - oracle_population(lost), "round %lu", round);
        free(dead);
        oracle_free(lost);
        oracle_free(cells);
    }
}

typedef struct {
    ls_painter painter;
    uint64_t hash;
} picture;

static lifesimd_status hash_pixels(ls_painter *painter, int64_t y, uint8_t *pixels)
{
    picture *self = (picture *)painter;
    for (int64_t x = 0; x < painter->columns; x++)
        self->hash = ls_hash_word(self->hash, (uint64_t)y << 8 | pixels[x]);
    return LIFESIMD_OK;
}

static uint64_t overview_of(const ls_board *board, ls_rect window, int64_t side)
{
    picture self = {{.layout.scale = {1, side}, .put_row = hash_pixels}, 0};
    succeeds(ls_painter_start(&self.painter, &ctx, window));
    succeeds(ls_board_read(board, window, &self.painter.sink));
    ls_painter_end(&self.painter);
    return self.hash;
}

TEST_THEN(all_is_freed, tree, a_counted_overview_is_the_one_that_rows_give)
{
    for (uint64_t round = 0, seed = 3; round < 24; round++) {
        const oracle_board cells = oracle_soup(oracle_between(&seed, 100, 700), round % 4 ? 400 : 5000,
                                               1 + (uint32_t)round * 3, &seed);
        ls_board rows LS_CLOSED_AT_EXIT = plane_of(cells, &ls_form_rows, 0, 0);
        ls_board tree LS_CLOSED_AT_EXIT = plane_of(cells, &ls_form_tree, 0, 0);
        const ls_rect window = round % 4 ? window_near(cells, &seed) : (ls_rect){-3, -9, 500, 5100};
        const int64_t side = oracle_between(&seed, 128, 150);
        cr_assert_eq(overview_of(&tree, window, side), overview_of(&rows, window, side), "round %lu", round);
        oracle_free(cells);
    }
}

static file_bytes macrocell_of(const ls_board *board)
{
    file_bytes file = {0};
    FILE *stream = open_memstream(&file.bytes, &file.length);
    ls_bytes *out = open_memory(&ctx, "out", NULL, 0, stream);
    succeeds(ls_format_save(format_called("mc"), out, board));
    ls_bytes_close(out);
    fclose(stream);
    return file;
}

/* save_cells gives the sink rows, whatever the cells are. The boards repeat, so they go as trees. */
TEST_THEN(all_is_freed, tree, a_macrocell_file_has_the_bytes_that_rows_give)
{
    for (uint64_t round = 0, seed = 4; round < 12; round++) {
        const oracle_board motif =
            oracle_soup(32 << round % 2, round % 3 ? 32 : 48, round % 4 ? 2 : 30, &seed);
        const oracle_board cells =
            oracle_new(oracle_between(&seed, 700, 1100), oracle_between(&seed, 600, 900));
        for (int64_t i = 0; i < cells.width * cells.height; i++)
            cells.cells[i] =
                motif.cells[i / cells.width % motif.height * motif.width + i % cells.width % motif.width];
        for (int32_t i = 0; i < 9; i++)
            cells.cells[oracle_between(&seed, 0, cells.width * cells.height - 1)] = 1;
        const ls_form *const forms[] = {&ls_form_rows, &ls_form_tiles, &ls_form_tree};
        ls_board board LS_CLOSED_AT_EXIT = plane_of(
            cells, forms[round % 3], oracle_between(&seed, -2000, 500), oracle_between(&seed, -2000, 500));
        const oracle_board boxed = board_window(&board, board.meta.area);
        const file_bytes want = save_cells(format_called("mc"), &board.meta, boxed, round);
        const file_bytes got = macrocell_of(&board);
        cr_assert(strcmp(got.bytes, want.bytes) == 0, "round %lu", round);
        const loaded back = load_bytes("in", got.bytes, got.length, (ls_read_options){0}, 0);
        cr_assert(same_cells(back.cells, boxed) && ls_rect_equal(back.meta.area, board.meta.area), "%s",
                  back.message);
        free(got.bytes);
        free(want.bytes);
        oracle_free(back.cells);
        oracle_free(boxed);
        oracle_free(cells);
        oracle_free(motif);
    }
}
