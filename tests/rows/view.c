#include "rows/view.h"
#include "base/memory.h"
#include "rows/store.h"
#include "support/sample.h"

#include <criterion/criterion.h>

static uint8_t cell_at(sample s, int64_t x, int64_t y)
{
    const int64_t width = s.board.width;
    const int64_t height = s.board.height;
    if (!s.torus && (x < 0 || y < 0 || x >= width || y >= height))
        return 0;
    return s.board.cells[(y % height + height) % height * width + (x % width + width) % width];
}

Test(view, shows_any_window_with_either_border)
{
    uint64_t seed = 9;
    for (int32_t i = 0; i < 800; i++) {
        const int64_t most = i % 100 ? 90 : 200000;
        const sample s = sample_new(oracle_between(&seed, 1, most), oracle_between(&seed, 1, 9), &seed);
        const ls_rect window = {oracle_between(&seed, -40, 40), oracle_between(&seed, -9, 9),
                                oracle_between(&seed, 1, most), oracle_between(&seed, 1, 20)};
        const sample seen = sample_new(window.width, window.height, &seed);
        for (int64_t y = 0; y < window.height; y++)
            for (int64_t x = 0; x < window.width; x++)
                seen.board.cells[y * window.width + x] = cell_at(s, window.x + x, window.y + y);

        ls_context ctx;
        ls_context_init(&ctx, LS_BUDGET_FLOOR / 2, 1);
        ls_store from = ls_store_borrow(&ctx, s.in.bytes, s.board.width, s.board.height, s.stride);
        ls_store to = ls_store_borrow(&ctx, seen.out.bytes, window.width, window.height, seen.stride);
        ls_view view = ls_view_of(&from.source, window, s.torus ? &ls_grid_torus : &ls_grid_dead);
        cr_assert_eq(ls_source_copy(&view.source, &to.sink, 0), LIFESIMD_OK);
        cr_assert(sample_matches(seen, seen.out), "case %d", i);
        sample_free(seen);
        sample_free(s);
    }
}
