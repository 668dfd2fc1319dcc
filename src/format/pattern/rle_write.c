/* RLE: writing. Runs are found a word at a time, and short ones are spelled from a table. */
#include "format/pattern/pattern.h"

#include "base/bits.h"

enum { LINE_BYTES = 70, TABLED_RUNS = 100, WORD_TEXT_BYTES = 256 };

typedef struct {
    char text[3];
    uint8_t bytes;
} spelling;

typedef struct {
    ls_writer writer;
    int64_t y;
    int64_t run_x, end_x; /* Where the unwritten run starts, and how far its row has been seen. */
    bool live;            /* That run. */
    size_t column;
    spelling spellings[TABLED_RUNS][2];
} rle_writer;

static void put_run(rle_writer *self, int64_t length, char letter)
{
    size_t bytes = 1;
    for (int64_t rest = length > 1 ? length : 0; rest; rest /= 10)
        bytes++;
    self->column += bytes;
    if (self->column > LINE_BYTES) {
        ls_put_char(&self->writer, '\n');
        self->column = bytes;
    }
    if (length > 1)
        ls_put_unsigned(&self->writer, (uint64_t)length);
    ls_put_char(&self->writer, letter);
}

static void end_live_run(rle_writer *self)
{
    if (!self->live)
        return;
    put_run(self, self->end_x - self->run_x, 'o');
    self->run_x = self->end_x;
    self->live = false;
}

/* Up to 64 cells with the leftmost in the lowest bit, where it is cheapest to find and clear. */
static uint64_t load_mirrored(const uint8_t *cells, int64_t count)
{
    uint64_t word = 0;
    if (count >= 64)
        memcpy(&word, cells, sizeof word);
    else
        memcpy(&word, cells, ls_row_bytes(count));
    return ls_mirror_each_byte(word);
}

/* Ends a run at each set bit, counted from column x. Only the first run can be too long for the table. */
static void put_changes(rle_writer *self, int64_t x, uint64_t changes)
{
    const int64_t first = x + __builtin_ctzll(changes);
    if (first - self->run_x >= TABLED_RUNS) {
        put_run(self, first - self->run_x, self->live ? 'o' : 'b');
        self->run_x = first;
    }
    char *to = ls_writer_room(&self->writer, WORD_TEXT_BYTES);
    const char *limit = to + (LINE_BYTES - self->column);
    int64_t start = self->run_x - x;
    size_t live = self->live;
    for (; changes; changes &= changes - 1, live ^= 1) {
        const int64_t end = __builtin_ctzll(changes);
        const spelling *run = &self->spellings[end - start][live];
        const size_t bytes = run->bytes;
        if (__builtin_expect(to + bytes > limit, 0)) {
            *to++ = '\n';
            limit = to + LINE_BYTES;
        }
        memcpy(to, run, sizeof *run);
        to += bytes;
        start = end;
    }
    self->writer.at = to;
    self->column = LINE_BYTES - (size_t)(limit - to);
    self->run_x = x + start;
    self->live = live;
}

static void put_piece(ls_writer *writer, ls_row_piece piece)
{
    rle_writer *self = (rle_writer *)writer;
    if (piece.y != self->y || piece.x != self->end_x)
        end_live_run(self);
    if (piece.y != self->y) {
        put_run(self, piece.y - self->y, '$');
        self->y = piece.y;
        self->run_x = 0;
    }
    for (int64_t x = 0; x < piece.width; x += 64) {
        const uint64_t cells = load_mirrored(piece.cells + x / 8, piece.width - x);
        const uint64_t changes =
            (cells ^ (cells << 1 | self->live)) & UINT64_MAX >> (64 - ls_min(64, piece.width - x));
        if (changes)
            put_changes(self, piece.x + x, changes);
    }
    self->end_x = piece.x + piece.width;
}

static void finish(ls_writer *writer)
{
    end_live_run((rle_writer *)writer);
    put_run((rle_writer *)writer, 1, '!');
    ls_put_char(writer, '\n');
}

/* A run of no cells takes no bytes. */
static void fill_spellings(rle_writer *self)
{
    for (int length = 1; length < TABLED_RUNS; length++) {
        for (size_t live = 0; live < 2; live++) {
            spelling *run = &self->spellings[length][live];
            if (length >= 10)
                run->text[run->bytes++] = (char)('0' + length / 10);
            if (length > 1)
                run->text[run->bytes++] = (char)('0' + length % 10);
            run->text[run->bytes++] = live ? 'o' : 'b';
        }
    }
}

static void put_header(ls_writer *writer, const ls_meta *meta, const ls_write_options *options)
{
    const ls_rect area = ls_golly_area(meta);
    ls_put_text(writer, "#CXRLE Pos=");
    ls_put_pair(writer, area.x, ',', area.y);
    if (meta->generation) {
        ls_put_text(writer, " Gen=");
        ls_put_unsigned(writer, meta->generation);
    }
    ls_put_cylinder(writer, meta, options, " ");
    ls_put_char(writer, '\n');
    if (meta->comments)
        ls_put_text(writer, meta->comments);
    ls_put_text(writer, "x = ");
    ls_put_unsigned(writer, (uint64_t)area.width);
    ls_put_text(writer, ", y = ");
    ls_put_unsigned(writer, (uint64_t)area.height);
    ls_put_text(writer, ", rule = ");
    ls_put_golly_rule(writer, meta);
    ls_put_char(writer, '\n');
}

lifesimd_status ls_rle_open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    static const ls_writer_ops ops = {sizeof(rle_writer), .skips_dead = true, .put = put_piece,
                                      .finish = finish};
    rle_writer *self = ls_writer_new(out, meta, &ops, sink);
    if (!self)
        return LIFESIMD_ENOMEM;
    fill_spellings(self);
    put_header(&self->writer, meta, options);
    return LIFESIMD_OK;
}
