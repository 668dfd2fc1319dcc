/* What a text format writes, it reads back: for any board, any cutting, any encoding and any budget. */
#include "format/convert.h"

#include "base/memory.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    bool keeps_size, keeps_rule, keeps_all, keeps_position;
} formats[] = {
    {"txt", true, false, false, false},    {"csv", true, false, false, false},
    {"tsv", true, false, false, false},    {"json", true, false, false, false},
    {"matlab", true, false, false, false}, {"rle", true, true, true, true},
    {"mc", true, true, true, true},        {"cells", false, true, false, false},
    {"life105", false, true, false, true}, {"life106", false, true, false, true},
};

static int64_t random_side(uint64_t *seed)
{
    static const int64_t limits[] = {1, 3, 20, 140};
    return oracle_between(seed, 1, limits[oracle_between(seed, 0, 3)]);
}

static oracle_board random_board(uint64_t *seed)
{
    static const uint32_t percents[] = {0, 1, 10, 50, 90, 99, 100};
    const bool wide = !oracle_between(seed, 0, 7);
    const int64_t width = wide ? oracle_between(seed, 1000, 9000) : random_side(seed);
    const int64_t height = wide ? oracle_between(seed, 1, 4) : random_side(seed);
    return oracle_soup(width, height, percents[oracle_between(seed, 0, LS_COUNT(percents) - 1)], seed);
}

static ls_meta random_meta(oracle_board cells, uint64_t *seed)
{
    ls_meta meta = {.area = {0, 0, cells.width, cells.height}};
    meta.world.grid = oracle_between(seed, 0, 1) ? ls_grid_torus : ls_grid_dead;
    meta.world.rule = ls_rule_of_counts(oracle_random_rule(seed));
    meta.generation = oracle_between(seed, 0, 1) ? UINT64_MAX - (uint64_t)oracle_between(seed, 0, 9) : 0;
    return meta;
}

Test(round_trip, boards_come_back_however_they_are_cut)
{
    for (uint64_t round = 0; round < 1500; round++) {
        uint64_t seed = round;
        const size_t f = round % LS_COUNT(formats);
        const ls_format *format = format_called(formats[f].name);
        const oracle_board cells = random_board(&seed);
        const ls_meta meta = random_meta(cells, &seed);
        const file_bytes file = save_cells(format, &meta, cells, 1);
        const file_bytes again = save_cells(format, &meta, cells, seed);
        cr_assert(strcmp(file.bytes, again.bytes) == 0, "%s, round %d", format->name, (int)round);
        if (format->disk_bytes && !format->is_pattern)
            cr_assert_eq(format->disk_bytes(&meta, &(ls_write_options){.live_bytes = LS_SIZE_UNKNOWN}),
                         file.length);

        ls_read_options options = {0};
        if (!formats[f].keeps_size && formats[f].keeps_position)
            options = (ls_read_options){.width = cells.width, .height = cells.height};
        else if (!formats[f].keeps_size)
            options = (ls_read_options){.has_grid = true, .grid = ls_grid_dead};
        const loaded got = load_text(file.bytes, options);
        cr_assert(same_cells(got.cells, cells) && !*got.warnings, "%s, round %d: %s%s", format->name,
                  (int)round, got.message, got.warnings);
        cr_assert(got.format == format || cells.width == 1, "%s, round %d", format->name, (int)round);
        cr_assert(!formats[f].keeps_rule || got.meta.world.rule.counts == meta.world.rule.counts);
        cr_assert(!formats[f].keeps_all || (ls_grids_equal(&got.meta.world.grid, &meta.world.grid) &&
                                            got.meta.generation == meta.generation));
        free(file.bytes);
        free(again.bytes);
        oracle_free(cells);
        oracle_free(got.cells);
    }
}

Test(round_trip, planes_keep_their_position)
{
    for (uint64_t round = 0; round < 800; round++) {
        uint64_t seed = round;
        const size_t f = round % LS_COUNT(formats);
        if (!formats[f].keeps_position)
            continue;
        const oracle_board cells = random_board(&seed);
        cells.cells[0] = cells.cells[cells.width * cells.height - 1] = 1;
        ls_meta meta = random_meta(cells, &seed);
        const int64_t reach = (int64_t)1 << oracle_between(&seed, 0, 58);
        meta.world.grid = ls_grid_plane;
        meta.area.x = oracle_between(&seed, -reach, reach);
        meta.area.y = oracle_between(&seed, -reach, reach);
        const file_bytes file = save_cells(format_called(formats[f].name), &meta, cells, seed);
        const loaded got = load_text(file.bytes, (ls_read_options){0});
        cr_assert(same_cells(got.cells, cells), "%s, round %d: %s", formats[f].name, (int)round, got.message);
        cr_assert(ls_grids_equal(&got.meta.world.grid, &ls_grid_plane) && got.meta.area.x == meta.area.x &&
                  got.meta.area.y == meta.area.y);
        free(file.bytes);
        oracle_free(cells);
        oracle_free(got.cells);
    }
}

Test(round_trip, the_empty_plane)
{
    for (size_t f = 0; f < LS_COUNT(formats); f++) {
        const ls_format *format = format_called(formats[f].name);
        if (!format->holds_empty)
            continue;
        const ls_meta meta = {.world = ls_life_on(&ls_grid_plane)};
        const file_bytes file = save_cells(format, &meta, (oracle_board){0}, 0);
        const loaded got = load_text(file.bytes, (ls_read_options){0});
        cr_assert(got.status == LIFESIMD_OK && got.format == format && !got.meta.area.width, "%s",
                  format->name);
        free(file.bytes);
    }
}

Test(round_trip, patterns_larger_than_the_budget)
{
    uint64_t seed = 5;
    const oracle_board cells = oracle_soup(2501, 2203, 4, &seed);
    const ls_meta meta = random_meta(cells, &seed);
    for (size_t f = 0; f < LS_COUNT(formats); f++) {
        const file_bytes file = save_cells(format_called(formats[f].name), &meta, cells, seed);
        const uint64_t budget = strcmp(formats[f].name, "mc") ? LS_BUDGET_FLOOR : 2 * LS_MIB;
        const loaded got =
            load_bytes("in", file.bytes, file.length,
                       (ls_read_options){.width = cells.width, .height = cells.height}, budget);
        cr_assert(same_cells(got.cells, cells) && !got.had_tiles, "%s: %s", formats[f].name, got.message);
        free(file.bytes);
        oracle_free(got.cells);
    }
    oracle_free(cells);
}

/* Each character becomes `unit_bytes` bytes, after a byte-order mark if that is asked for. */
static file_bytes as_windows_saves(file_bytes file, size_t unit_bytes, bool big_endian, bool mark)
{
    file_bytes wide = {calloc(2 * file.length + 1, unit_bytes), 0};
    if (mark) {
        wide.bytes[big_endian ? unit_bytes - 1 : 0] = (char)0xff;
        wide.bytes[big_endian ? unit_bytes - 2 : 1] = (char)0xfe;
        wide.length = unit_bytes;
    }
    for (const char *c = file.bytes; *c; c++) {
        for (int part = *c != '\n'; part < 2; part++, wide.length += unit_bytes)
            wide.bytes[wide.length + (big_endian ? unit_bytes - 1 : 0)] = (char)(part ? *c : '\r');
    }
    return wide;
}

Test(round_trip, utf16_and_crlf)
{
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        const ls_format *format = format_called(formats[round % LS_COUNT(formats)].name);
        const oracle_board cells = random_board(&seed);
        const ls_meta meta = random_meta(cells, &seed);
        const file_bytes file = save_cells(format, &meta, cells, seed);
        const int64_t kind = oracle_between(&seed, 0, 5);
        const file_bytes wide = as_windows_saves(file, kind < 4 ? 2 : 4, kind % 2, kind >= 2);
        const loaded got = load_bytes("in", wide.bytes, wide.length,
                                      (ls_read_options){.width = cells.width, .height = cells.height}, 0);
        cr_assert(same_cells(got.cells, cells), "%s, round %d: %s", format->name, (int)round, got.message);
        free(file.bytes);
        free(wide.bytes);
        oracle_free(cells);
        oracle_free(got.cells);
    }
}

Test(round_trip, the_bytes_are_these)
{
    static const char *const cases[][2] = {
        {"txt", "0100\n0000\n1110\n"},
        {"csv", "0,1,0,0\n0,0,0,0\n1,1,1,0\n"},
        {"tsv", "0\t1\t0\t0\n0\t0\t0\t0\n1\t1\t1\t0\n"},
        {"json", "[[0,1,0,0],\n [0,0,0,0],\n [1,1,1,0]]\n"},
        {"matlab", "A = [\n0 1 0 0;\n0 0 0 0;\n1 1 1 0\n];\n"},
        {"rle", "#CXRLE Pos=-2,-1 Gen=9\n#N Name\n#C Note\nx = 4, y = 3, rule = B36/S23:T4,3\nbo2$3o!\n"},
        {"cells", "!Name: Name\n! Note\n!Rule: B36/S23\n.O..\n....\nOOO.\n"},
        {"life105", "#Life 1.05\n#D Name\n#D Note\n#R 23/36\n#P -2 -1\n.*\n.\n***\n"},
        {"life106", "#Life 1.06\n#R 23/36\n-1 -1\n-2 1\n-1 1\n0 1\n"},
        {"mc", "[M2] (lifesimd)\n#R B36/S23:T4,3\n#G 9\n#N Name\n#C Note\n$$$$$$.......*$\n......**$\n*$\n4 "
               "1 0 2 3\n"},
    };
    const oracle_board cells = oracle_parse("0100/0000/1110");
    char comments[] = "#N Name\n#C Note\n";
    const ls_meta meta = {
        {0, 0, 4, 3}, {ls_rule_of_counts(0x000c0048), ls_grid_torus}, 9, .comments = comments};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const file_bytes file = save_cells(format_called(cases[i][0]), &meta, cells, 0);
        cr_expect_str_eq(file.bytes, cases[i][1]);
        free(file.bytes);
    }
    oracle_free(cells);
}
