/* PBM, raw bits and npy: cells in and out of every layout, holes, and bad files. */
#include "io/fixture.h"
#include "rows/counter.h"

#include "format/format.h"
#include "format/packed/bits.h"
#include "io/open.h"

#include <stdio.h>

IO_SUITE(io_packed);

typedef struct {
    ls_bytes *in;
    ls_board board;
} loaded;

static ls_source *rows_of(const loaded *file)
{
    return ls_board_cells(&file->board, &ls_form_rows);
}

static void unload(loaded *file)
{
    ls_board_close(&file->board);
    ls_bytes_close(file->in);
}

static lifesimd_status load(const ls_format *format, int64_t width, int64_t height, loaded *file)
{
    *file = (loaded){.board = {&io_context, .meta = {.world = ls_life_on(&ls_grid_dead)}}};
    LS_TRY(ls_input_open(&io_context, "file", LS_IO_AUTO, &file->in));
    LS_TRY(ls_codec_unwrap(&file->in));
    return format->read(file->in, &(ls_read_options){.width = width, .height = height}, &file->board);
}

/* Cuts a grid up in a random way that its end allows, and moves each piece through a sink or a source. */
static void move_pieces(ls_sink *sink, ls_source *source, uint8_t *rows, size_t stride, uint64_t *seed)
{
    cr_assert(sink || source);
    const int64_t width = sink ? sink->width : source->width;
    const int64_t height = sink ? sink->height : source->height;
    const bool positional = sink ? sink->positional : source->positional;
    for (int64_t y = 0, band = 0; y < height; y += band) {
        const bool strips = oracle_between(seed, 0, 1);
        band = strips && !positional ? 1 : oracle_between(seed, 1, height - y);
        for (int64_t x = 0, across = 0; x < width; x += across) {
            across = strips ? ls_min(width - x, 8 * oracle_between(seed, 1, width / 8 + 1)) : width;
            const ls_rect rect = {x, positional ? height - y - band : y, across, band};
            uint8_t *first = rows + (size_t)rect.y * stride + x / 8;
            assert_ok(sink ? sink->write(sink, rect, first, stride)
                           : source->read(source, rect, first, stride));
        }
    }
}

static void assert_cells(ls_source *source, oracle_board want, uint64_t *seed)
{
    cr_assert(source->width == want.width && source->height == want.height);
    const size_t stride = ls_row_bytes(want.width) + (size_t)oracle_between(seed, 0, 1);
    uint8_t *rows = malloc(stride * (size_t)want.height);
    memset(rows, 0xff, stride * (size_t)want.height);
    move_pieces(NULL, source, rows, stride, seed);
    cr_assert(oracle_matches(want, rows, stride), "%d x %d", (int)want.width, (int)want.height);
    free(rows);
}

static void save(const ls_format *format, const ls_meta *meta, ls_codec codec, oracle_board board,
                 uint64_t *seed)
{
    const size_t stride = ls_row_bytes(board.width) + (size_t)oracle_between(seed, 0, 1);
    uint8_t *rows = calloc(stride, (size_t)board.height);
    oracle_pack(board, rows, stride);
    const ls_write_options options = {.live_bytes = LS_SIZE_UNKNOWN};
    ls_output *output = NULL;
    ls_sink *sink = NULL;
    assert_ok(ls_output_open(&io_context, "file", &(ls_output_options){.sync = LS_SYNC_NEVER, .codec = codec},
                             &output));
    assert_ok(format->open_sink(ls_output_bytes(output), meta, &options, &sink));
    move_pieces(sink, NULL, rows, stride, seed);
    assert_ok(ls_sink_finish(sink));
    assert_ok(ls_output_publish(output));
    ls_sink_close(sink);
    ls_output_close(output);
    cr_assert(codec || (uint64_t)io_status("file").st_size == format->disk_bytes(meta, &options));
    free(rows);
}

IO_TEST(io_packed, every_layout_round_trips_in_any_pieces)
{
    static const struct {
        const ls_format *format;
        const char *variant;
    } kinds[] = {{&ls_format_pbm, ""},       {&ls_format_bits, "rows"}, {&ls_format_bits, "stream"},
                 {&ls_format_bits, "bytes"}, {&ls_format_npy, "|b1"},   {&ls_format_npy, ">u2"},
                 {&ls_format_npy, "<f2"},    {&ls_format_npy, ">f4"},   {&ls_format_npy, "<i8"},
                 {&ls_format_npy, "<f8"},    {&ls_format_npy, ">f16"}};
    uint64_t seed = 1;
    for (size_t i = 0; i < 40 * LS_COUNT(kinds); i++) {
        io_restart(i % 3 ? 64 * LS_KIB : 64 * LS_MIB);
        const int64_t width = oracle_between(&seed, 1, i % 7 ? 70 : 40000);
        const oracle_board board =
            oracle_soup(width, oracle_between(&seed, 1, 2 + 4000 / width), i % 5 ? 50 : 0, &seed);
        ls_meta meta = {.area = {0, 0, board.width, board.height}, .world = ls_life_on(&ls_grid_dead)};
        const ls_format *format = kinds[i % LS_COUNT(kinds)].format;
        snprintf(meta.variant, sizeof meta.variant, "%s", kinds[i % LS_COUNT(kinds)].variant);
        save(format, &meta, i % 2 ? LS_CODEC_GZIP : LS_CODEC_NONE, board, &seed);
        loaded file;
        assert_ok(load(format, board.width, board.height, &file));
        assert_cells(rows_of(&file), board, &seed);
        if (format != &ls_format_bits || (board.width % 8 && board.width > 1 && board.height > 8))
            cr_assert_str_eq(file.board.meta.variant, meta.variant);
        unload(&file);
        oracle_free(board);
    }
}

#define BYTES(text) text, sizeof(text) - 1

IO_TEST(io_packed, known_bytes)
{
    static const struct {
        const ls_format *format;
        const char *variant, *bytes;
        size_t length;
    } files[] = {
        {&ls_format_pbm, "",
         BYTES("P4\n# lifesimd rule=B3/S23 edges=infinite generation=7 position=-1,2\n3 3\n\x40\x20\xe0")},
        {&ls_format_bits, "<f8", BYTES("\x40\x20\xe0")},
        {&ls_format_bits, "stream", BYTES("\x47\x80")},
        {&ls_format_bits, "bytes", BYTES("\0\1\0\0\0\1\1\1\1")},
    };
    uint64_t seed = 2;
    const oracle_board glider = oracle_parse("010/001/111");
    for (size_t i = 0; i < LS_COUNT(files); i++) {
        ls_meta meta = {{-1, 2, 3, 3}, ls_life_on(&ls_grid_plane), .generation = 7};
        snprintf(meta.variant, sizeof meta.variant, "%s", files[i].variant);
        save(files[i].format, &meta, LS_CODEC_NONE, glider, &seed);
        cr_assert(io_holds("file", files[i].bytes, files[i].length), "file %zu", i);
        cr_assert(ls_bits_length_fits(files[i].length, 3, 3) == (files[i].format == &ls_format_bits));
    }
    oracle_free(glider);
}

IO_TEST(io_packed, pbm_as_people_write_it)
{
    static const char *const files[] = {
        "P4 3 2 \x5f\xbf",
        "P4#a\n3#b\n2#c\n\x40\xa0",
        "P4\r3\t2\r\x40\xa0",
        "P4\n3 2\n\x40\xa0\n",
        "P4\n# lifesimd is here future=1 position=5,5\n# other rule=x\n3 2\n\x40\xa0",
        "P1 3 2 010101",
        "P1\r\n3 2\r\n0 1 # 111\r\n0 1\r\n0\t1\r\n# end\r\n",
        "P4 3 2 \x40\xa0P4 1 1 \x80",
        "P1 3 2 010101\nP1 1 1 1",
    };
    uint64_t seed = 3;
    const oracle_board want = oracle_parse("010/101");
    for (size_t i = 0; i < LS_COUNT(files); i++) {
        io_restart(LS_MIB);
        io_put("file", files[i], strlen(files[i]));
        loaded file;
        assert_ok(load(&ls_format_pbm, 0, 0, &file));
        assert_cells(rows_of(&file), want, &seed);
        cr_assert_eq(file.board.meta.area.x, 0);
        cr_assert_eq(strstr(io_context.warnings, "more than one image") != NULL, i + 2 >= LS_COUNT(files));
        unload(&file);
    }
    oracle_free(want);
}

IO_TEST(io_packed, a_large_pbm_is_aligned_and_keeps_its_comment)
{
    uint64_t seed = 4;
    const oracle_board board = oracle_new(8192, 1024);
    const ls_meta meta = {{-LS_MAX_SIDE, 9, 8192, 1024},
                          {ls_rule_of_counts(0x01ff01fe), ls_grid_plane},
                          .generation = UINT64_MAX};
    save(&ls_format_pbm, &meta, LS_CODEC_NONE, board, &seed);
    cr_assert_eq(io_status("file").st_size, 4096 + LS_MIB);
    loaded file;
    assert_ok(load(&ls_format_pbm, 0, 0, &file));
    const ls_meta *got = &file.board.meta;
    cr_assert(memcmp(&got->area, &meta.area, sizeof meta.area) == 0 &&
              ls_grids_equal(&got->world.grid, &meta.world.grid));
    cr_assert(got->world.rule.counts == meta.world.rule.counts && got->generation == meta.generation);
    unload(&file);
    oracle_free(board);
}

/* As a file and as a stream. */
static void assert_refused(const ls_format *format, const void *bytes, size_t length, const char *cause)
{
    for (ls_codec codec = LS_CODEC_NONE; codec <= LS_CODEC_GZIP; codec++) {
        io_restart(LS_MIB);
        assert_ok(io_save("file", (ls_output_options){.sync = LS_SYNC_NEVER, .codec = codec}, bytes, length));
        loaded file;
        uint64_t population = 0;
        lifesimd_status status = load(format, 5, 3, &file);
        if (status == LIFESIMD_OK)
            status = ls_source_population(rows_of(&file), &population);
        unload(&file);
        assert_fails(status, LIFESIMD_EDATA, cause);
    }
}

IO_TEST(io_packed, bad_pbm_and_bits_are_refused_with_the_cause)
{
    static const char *const files[][2] = {
        {"P4\n8 3\nab", "cut off: it ends after 9 bytes, and a 8x3 board needs 10"},
        {"P4\n1000000000 1000000000\nab", "cut off"},
        {"P4\n1152921504606846976 1152921504606846976\nab", "file: the "},
        {"P4\n1152921504606846977 1\nab", "file:2: the width is above the limit"},
        {"P4\n8 2\nabc", "data follows the last row"},
        {"P4\n8 2\n\na\n", "data follows the last row"},
        {"P4\r\n8 2\r\nab", "CRLF"},
        {"P4\n8 0\n", "file:2: the height"},
        {"P4\n-8 1\na", "file:2: the width"},
        {"P4\n8x1\na", "file:2: the width"},
        {"P4\n8", "cut off"},
        {"P5\n1 1\n255\na", "grey or colour"},
        {"hello", "not a PBM"},
        {"P4\n# lifesimd rule=B9/S\n8 1\na", "file:2: the rule 'B9/S'"},
        {"P4\n# lifesimd edges=moebius\n8 1\na", "the edges 'moebius'"},
        {"P4\n# lifesimd generation=-1\n8 1\na", "the generation '-1'"},
        {"P4\n# lifesimd position=1\n8 1\na", "the position '1'"},
        {"P4\n# lifesimd edges=infinite position=1152921504606846976,0\n8 1\na", "beyond the limit"},
        {"P4\n# lifesimd edges=infinite position=0,1152921504606846976\n8 1\na", "beyond the limit"},
        {"P1\n2 2\n0 1\n2 0\n", "file:4: '2' is not a cell"},
        {"P1\n2 2\n0 1\n1\n", "cut off 1 cell before"},
        {"P1\n2 2\n0 1\n1 0\n1 1\n", "file:5: data follows"},
    };
    for (size_t i = 0; i < LS_COUNT(files); i++)
        assert_refused(&ls_format_pbm, files[i][0], strlen(files[i][0]), files[i][1]);
    assert_refused(
        &ls_format_bits, BYTES("abcd"),
        "has 4 bytes, but a 5x3 board takes 3 as rows padded to bytes, 2 as one bit stream, or 15 as");
    assert_refused(&ls_format_bits, BYTES("abcdefghijklmnopq"), "a 5x3 board takes");
    assert_refused(&ls_format_bits, BYTES("\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"), "row 1, column 2");
}

static size_t npy_start(uint8_t *file, const char *dictionary)
{
    return (size_t)sprintf((char *)file, "\x93NUMPY%c%c%c%c%s", 1, 0, (int)strlen(dictionary), 0, dictionary);
}

IO_TEST(io_packed, a_long_double_that_is_no_cell_is_refused)
{
    const long double values[] = {1, 0, 0.5L};
    uint8_t file[200] = {0};
    const size_t start = npy_start(file, "{'descr':'<f16','fortran_order':False,'shape':(1,3)}");
    memcpy(file + start, values, sizeof values);
    assert_refused(&ls_format_npy, (const char *)file, start + sizeof values, "row 0, column 2");
}

IO_TEST(io_packed, bad_npy_is_refused_with_the_cause)
{
    static const char *const files[][2] = {
        {"{'descr':'|u1','fortran_order':False,'shape':(2,4)}", "row 1, column 0"},
        {"{'descr':'|u1','fortran_order':True,'shape':(2,4)}", "row 0, column 2"},
        {"{'descr':'<f4','fortran_order':False,'shape':(1,2)}", "row 0, column 1"},
        {"{'descr':'|u1','fortran_order':False,'shape':(2,2)}", "data follows"},
        {"{\"shape\":(3L,4L,),\"descr\":\"<u8\",\"fortran_order\":True}", "a 4x3 board needs"},
        {"{'descr':'|u1','fortran_order':False,'shape':(8,)}", "has 1 dimension;"},
        {"{'descr':'|u1','fortran_order':False,'shape':(2,2,2)}", "has 3 dimensions"},
        {"{'descr':'|u1','fortran_order':False,'shape':(0,2)}", "the shape is (0, 2)"},
        {"{'descr':'<c8','fortran_order':False,'shape':(1,1)}", "the dtype '<c8'"},
        {"{'descr':'|O','fortran_order':False,'shape':(1,1)}", "the dtype '|O'"},
        {"{'descr':[('a','|u1')],'fortran_order':False,'shape':(2,4)}", "structured"},
        {"{'descr':'|u1','shape':(2,4)}", "malformed"},
        {"{'descr':'|u1", "malformed"},
    };
    for (size_t i = 0; i < LS_COUNT(files); i++) {
        uint8_t file[200] = {0};
        const size_t length = npy_start(file, files[i][0]);
        file[length + 4] = 2;
        assert_refused(&ls_format_npy, file, length + 8, files[i][1]);
        assert_refused(&ls_format_npy, file, i + 2, "cut off");
    }
}

IO_TEST(io_packed, fortran_order_is_transposed_in_any_budget)
{
    uint64_t seed = 5;
    const int64_t sizes[][2] = {{1, 1}, {9, 70}, {70001, 3}, {2, 70001}, {1031, 777}};
    for (size_t i = 0; i < 2 * LS_COUNT(sizes); i++) {
        io_restart(i % 2 ? 64 * LS_KIB : 64 * LS_MIB);
        const oracle_board board = oracle_soup(sizes[i / 2][0], sizes[i / 2][1], 50, &seed);
        char dictionary[100];
        snprintf(dictionary, sizeof dictionary, "{'descr':'|b1','fortran_order':True,'shape':(%d,%d)}",
                 (int)board.height, (int)board.width);
        uint8_t *bytes = malloc(200 + (size_t)(board.width * board.height));
        size_t length = npy_start(bytes, dictionary);
        for (int64_t x = 0; x < board.width; x++)
            for (int64_t y = 0; y < board.height; y++)
                bytes[length++] = board.cells[y * board.width + x];
        io_put("file", bytes, length);
        loaded file;
        assert_ok(load(&ls_format_npy, 0, 0, &file));
        assert_cells(rows_of(&file), board, &seed);
        unload(&file);
        free(bytes);
        oracle_free(board);
    }
}

/* Writes a live cell at three corners and in the middle, and leaves the rest to holes. */
static void save_four_cells(const ls_format *format, int64_t width, int64_t height, uint64_t live_bytes)
{
    const ls_meta meta = {.area = {0, 0, width, height}, .world = ls_life_on(&ls_grid_dead)};
    const int64_t cells[][2] = {{0, 0}, {width - 1, 0}, {width / 2, height / 2}, {0, height - 1}};
    ls_output *output = NULL;
    ls_sink *sink = NULL;
    assert_ok(ls_output_open(&io_context, "file", &(ls_output_options){.sync = LS_SYNC_NEVER}, &output));
    assert_ok(format->open_sink(ls_output_bytes(output), &meta, &(ls_write_options){.live_bytes = live_bytes},
                                &sink));
    assert_ok(ls_sink_zeros(sink, (ls_rect){0, 1, width, height / 2 - 1}));
    for (size_t i = 0; i < LS_COUNT(cells); i++) {
        const int64_t x = cells[i][0] / 8 * 8;
        const uint8_t byte = (uint8_t)(0x80 >> cells[i][0] % 8);
        assert_ok(sink->write(sink, (ls_rect){x, cells[i][1], ls_min(8, width - x), 1}, &byte, 1));
    }
    assert_ok(ls_output_publish(output));
    ls_sink_close(sink);
    ls_output_close(output);
}

IO_TEST(io_packed, holes_cost_no_disk_and_no_reading)
{
    io_need_holes();
    static const struct {
        const ls_format *format;
        int64_t width, height;
        uint64_t live_bytes;
    } boards[] = {{&ls_format_pbm, 1000000, 1000000, 4},
                  {&ls_format_pbm, 21, 3000000000, 4},
                  {&ls_format_npy, 100003, 100000, 4},
                  {&ls_format_npy, 13, 10000000, 4},
                  {&ls_format_bits, 9999, 9999, LS_SIZE_UNKNOWN}};
    for (size_t i = 0; i < LS_COUNT(boards); i++) {
        io_restart(LS_MIB);
        save_four_cells(boards[i].format, boards[i].width, boards[i].height, boards[i].live_bytes);
        cr_assert_lt(io_status("file").st_blocks, 200, "board %zu", i);
        loaded file;
        uint64_t population = 0;
        assert_ok(load(boards[i].format, boards[i].width, boards[i].height, &file));
        cr_assert(rows_of(&file)->next_live && rows_of(&file)->live_bytes < 100000);
        assert_ok(ls_source_population(rows_of(&file), &population));
        cr_assert(population == 4 && io_context.bytes_read < 100000);
        unload(&file);
    }
}
