/* PNG files as editors leave them: our text chunk moved or compressed, among other chunks, or damaged. */
#include "format/convert.h"

#include "base/memory.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define STAMP "rule=B36/S23 edges=torus generation=7 size=3x2 scale=5"
#define CELLS "011/100"
#define HIGHLIFE 0x000c0048U

enum { SCALE = 5, COLUMNS = 3 * SCALE, ROWS = 2 * SCALE, ROW_BYTES = 1 + COLUMNS };

static file_bytes file;
static FILE *stream;

static void put_number(uint32_t number)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        fputc((int)(number >> shift & 0xff), stream);
}

static void put_chunk(const char *type, const void *data, size_t length)
{
    put_number((uint32_t)length);
    fwrite(type, 1, 4, stream);
    fwrite(data, 1, length, stream);
    put_number((uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)length));
}

static void begin(void)
{
    stream = open_memstream(&file.bytes, &file.length);
    fputs("\x89PNG\r\n\x1a\n", stream);
    put_chunk("IHDR", (uint8_t[]){0, 0, 0, COLUMNS, 0, 0, 0, ROWS, 8, 0, 0, 0, 0}, 13);
}

/* Only the middle pixel of a live cell is black, so a reader that picks another gets other cells. */
static void put_pixels(size_t rows)
{
    uint8_t pixels[2 * ROWS][ROW_BYTES];
    memset(pixels, 0xff, sizeof pixels);
    for (size_t y = 0; y < rows; y++)
        pixels[y][0] = 0;
    pixels[2][1 + 7] = pixels[2][1 + 12] = pixels[7][1 + 2] = 0;
    uint8_t packed[sizeof pixels];
    uLongf length = sizeof packed;
    cr_assert_eq(compress(packed, &length, pixels[0], rows * ROW_BYTES), Z_OK);
    put_chunk("IDAT", packed, length);
}

typedef struct {
    const char *type, *start; /* The bytes before the text. */
    size_t start_bytes;
    bool compressed;
} text_kind;

static const text_kind kinds[] = {{"tEXt", "lifesimd\0", 9, false},
                                  {"zTXt", "lifesimd\0\0", 10, true},
                                  {"iTXt", "Lifesimd\0\0\0\0\0", 13, false},
                                  {"iTXt", "lifesimd\0\1\0en\0Life\0", 19, true}};

static void put_text(text_kind kind, const char *text)
{
    uint8_t chunk[200];
    memcpy(chunk, kind.start, kind.start_bytes);
    uLongf length = sizeof chunk - kind.start_bytes;
    if (kind.compressed)
        cr_assert_eq(compress(chunk + kind.start_bytes, &length, (const Bytef *)text, strlen(text)), Z_OK);
    else
        length = (uLongf)snprintf((char *)chunk + kind.start_bytes, length, "%s", text);
    put_chunk(kind.type, chunk, kind.start_bytes + length);
}

static loaded finish(void)
{
    put_chunk("IEND", "", 0);
    fclose(stream);
    const loaded got = load_bytes("in", file.bytes, file.length, (ls_read_options){0}, LS_BUDGET_FLOOR);
    free(file.bytes);
    return got;
}

static void expect_board(loaded got)
{
    const oracle_board want = oracle_parse(CELLS);
    cr_expect(got.status == LIFESIMD_OK && same_cells(got.cells, want), "%s", got.message);
    cr_expect(got.meta.world.rule.counts == HIGHLIFE &&
              ls_grids_equal(&got.meta.world.grid, &ls_grid_torus) && got.meta.generation == 7);
    cr_expect_str_empty(got.warnings);
    oracle_free(got.cells);
    oracle_free(want);
}

static void expect_words(loaded got, lifesimd_status status, const char *words)
{
    cr_expect(got.status == status && strstr(status ? got.message : got.warnings, words), "%s: %s%s", words,
              got.message, got.warnings);
    oracle_free(got.cells);
}

Test(png, our_text_counts_in_any_kind_of_chunk_before_or_after_the_pixels)
{
    for (size_t i = 0; i < 3 * LS_COUNT(kinds); i++) {
        begin();
        if (i % 3 != 0)
            put_text(kinds[i / 3], STAMP);
        put_pixels(ROWS);
        if (i % 3 != 1)
            put_text(kinds[i / 3], STAMP);
        expect_board(finish());
    }
}

Test(png, other_text_takes_no_memory_however_much_there_is)
{
    const size_t length = 9 * LS_MIB;
    char *vast = calloc(length, 1);
    snprintf(vast, length, "XML:com.adobe.xmp");
    begin();
    put_chunk("iTXt", vast, length);
    put_pixels(ROWS);
    for (int i = 0; i < 1100; i++)
        put_chunk("tEXt", "lifesimd notes\0rule=B2/S", 24);
    put_text(kinds[0], STAMP);
    expect_board(finish());
    free(vast);
}

Test(png, a_late_text_is_checked_like_an_early_one)
{
    static const struct {
        const char *early, *late;
        lifesimd_status status;
        const char *words;
    } cases[] = {{NULL, "size=150x100 scale=1/10", LIFESIMD_EDATA, "is an overview"},
                 {NULL, "edges=round", LIFESIMD_EDATA, "the edges 'round' are unknown"},
                 {NULL, "size=5x5 scale=2", LIFESIMD_OK, "has been resized"},
                 {NULL, "size=3x2 scale=1", LIFESIMD_OK, "has been resized"},
                 {STAMP, "rule=B2/S", LIFESIMD_EDATA, "two lifesimd texts that differ"}};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        begin();
        if (cases[i].early)
            put_text(kinds[0], cases[i].early);
        put_pixels(ROWS);
        put_text(kinds[1], cases[i].late);
        expect_words(finish(), cases[i].status, cases[i].words);
    }
}

Test(png, damage_that_the_checksums_hide_is_told)
{
    begin();
    put_pixels(ROWS + 3);
    expect_words(finish(), LIFESIMD_OK, "in: the PNG file may be damaged: IDAT: Too much image data");
    begin();
    put_chunk("tRNS", "x", 1);
    put_pixels(ROWS);
    expect_words(finish(), LIFESIMD_OK, "in: the PNG file may be damaged: tRNS");
    begin();
    put_chunk("zTXt", "lifesimd\0\0nonsense", 18);
    put_pixels(ROWS);
    expect_words(finish(), LIFESIMD_EDATA, "its lifesimd text cannot be read");
}
