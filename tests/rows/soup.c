#include "rows/soup.h"
#include "base/memory.h"
#include "rows/counter.h"

#include <criterion/criterion.h>
#include <math.h>

Test(soup, has_its_density)
{
    const double densities[] = {0, 0.001, 0.1, 0.37, 0.5, 0.9, 1};
    for (size_t i = 0; i < LS_COUNT(densities); i++) {
        ls_context ctx;
        ls_context_init(&ctx, LS_GIB, 1);
        ls_soup soup = ls_soups_of(&ctx, 3001, 2003, densities[i], i, 1);
        uint64_t population = 0;
        cr_assert_eq(ls_source_population(&soup.source, &population), LIFESIMD_OK);
        const double cells = 3001.0 * 2003;
        cr_assert_leq(fabs((double)population - cells * densities[i]),
                      4 * sqrt(cells * densities[i] * (1 - densities[i])));
    }
}

Test(soup, a_cell_does_not_depend_on_the_board_or_the_rectangle)
{
    ls_soup small = ls_soups_of(NULL, 400, 3, 0.3, 9, 1);
    ls_soup large = ls_soups_of(NULL, (int64_t)1 << 40, 1000, 0.3, 9, 1);
    uint8_t whole[3][50];
    small.source.read(&small.source, (ls_rect){0, 0, 400, 3}, whole[0], 50);
    for (int64_t from = 0; from < 20; from++) {
        uint8_t piece[30];
        large.source.read(&large.source, (ls_rect){8 * from, 2, 8 * (1 + from), 1}, piece, 30);
        cr_assert_arr_eq(piece, whole[2] + from, (size_t)(1 + from));
    }
}
