/* Any input is loaded or refused in clean words, leaks nothing, and can be cancelled. What is loaded comes
 * back the same after it has been written. */
#include "fuzz/targets.h"

#include "base/memory.h"
#include "base/pool.h"
#include "format/format.h"
#include "format/memory_file.h"
#include "kernel/rule.h"
#include "observe/notes.h"
#include "world/notation.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define NAME "fuzzed"

enum { MOST_POLLS = 300, MOST_COMPARED_CELLS = 1 << 18 };

static void require(bool kept, const char *promise, const char *detail)
{
    if (kept)
        return;
    fprintf(stderr, "broken promise: %s\n%s\n", promise, detail);
    abort();
}

static void require_clean_lines(const char *text)
{
    char *copy = strdup(text);
    ls_sanitize(copy);
    for (size_t i = 0; text[i]; i++)
        require(text[i] == copy[i] || text[i] == '\n', "text has no control codes", copy);
    free(copy);
}

typedef struct {
    ls_context ctx;
    uint32_t polls;
} trial;

/* Counting polls rather than seconds keeps a finding repeatable. A loop that never polls is a timeout. */
static int count_poll(void *user, const lifesimd_progress *progress)
{
    (void)progress;
    trial *self = user;
    self->ctx.progress_due = 0;
    return ++self->polls > MOST_POLLS;
}

static void begin(trial *self, uint64_t budget_bytes)
{
    ls_context_init(&self->ctx, budget_bytes, 1);
    self->ctx.subject = NAME;
    self->ctx.progress = count_poll;
    self->ctx.progress_user = self;
    self->polls = 0;
}

static void end(trial *self, lifesimd_status status)
{
    const ls_context *ctx = &self->ctx;
    ls_pool_stop(&self->ctx);
    require(ctx->used_bytes == 0, "all memory is returned", ctx->message);
    require(ctx->status == status, "the status is that of the message", ctx->message);
    require(status == LIFESIMD_OK || status == LIFESIMD_ECANCELLED || strstr(ctx->message, NAME),
            "a refusal names the file", ctx->message);
    require(!strchr(ctx->message, '\n'), "a refusal is one line", ctx->message);
    require_clean_lines(ctx->message);
    require_clean_lines(ctx->warnings);
}

typedef struct {
    char *bytes; /* From malloc, or NULL if the board was refused or too large. */
    size_t length;
    const ls_format *format;
    ls_meta meta;
    lifesimd_status status;
} saved;

static lifesimd_status save(const ls_board *board, saved *result)
{
    const ls_rect area = ls_all_rows(&board->meta);
    if (board->meta.comments)
        require_clean_lines(board->meta.comments);
    if (!area.width || !area.height ||
        ls_multiply_saturated((uint64_t)area.width, (uint64_t)area.height) > MOST_COMPARED_CELLS)
        return LIFESIMD_OK;
    FILE *stream = open_memstream(&result->bytes, &result->length);
    ls_bytes *out = open_memory(board->ctx, NAME, NULL, 0, stream);
    ls_meta meta = board->meta;
    meta.comments = NULL;
    ls_sink *sink = NULL;
    lifesimd_status status =
        result->format->open_sink(out, &meta, &(ls_write_options){LS_SIZE_UNKNOWN, .scale = {1, 1}}, &sink);
    if (status == LIFESIMD_OK)
        status = ls_board_read(board, area, sink);
    if (status == LIFESIMD_OK)
        status = ls_sink_finish(sink);
    ls_sink_close(sink);
    ls_bytes_close(out);
    fclose(stream);
    return status;
}

/* Loads a file, and writes it in its own format. */
static saved rewrite(const void *data, size_t length, const ls_read_options *options, bool piped,
                     uint64_t budget_bytes)
{
    trial self;
    begin(&self, budget_bytes);
    ls_bytes *in = open_memory(&self.ctx, NAME, data, length, NULL);
    in->positional = !piped;
    in->size = piped ? LS_SIZE_UNKNOWN : length;
    ls_board board;
    saved result = {0};
    result.status = ls_format_load(&in, options, &board, &result.format);
    if (result.status == LIFESIMD_OK && !result.format->open_sink)
        result.format = ls_format_named("rle", &(ls_codec){0});
    if (result.status == LIFESIMD_OK)
        result.status = save(&board, &result);
    result.meta = board.meta;
    ls_board_close(&board);
    ls_bytes_close(in);
    end(&self, result.status);
    return result;
}

static void require_read_back(const saved *first)
{
    const ls_rect area = first->meta.area;
    ls_read_options options = {.format = first->format};
    /* These files do not hold their size. */
    if (first->format == &ls_format_bits ||
        (first->format->is_pattern && !ls_grid_has(&first->meta.world.grid, LS_AXIS_OPEN)))
        options = (ls_read_options){first->format, area.width, area.height, .has_grid = true,
                                    .grid = first->meta.world.grid};
    else if (!first->format->is_pattern)
        options = (ls_read_options){first->format, .has_grid = true, .grid = first->meta.world.grid};
    options.takes_batch = true;
    const saved second = rewrite(first->bytes, first->length, &options, false, 64 * LS_MIB);
    require(second.status == LIFESIMD_OK || second.status == LIFESIMD_ECANCELLED, "our own file loads",
            first->bytes);
    /* On the plane, a dead margin is not kept. */
    const bool same_size = second.meta.area.width == area.width && second.meta.area.height == area.height;
    if (second.status == LIFESIMD_OK && (same_size || !ls_grid_has(&first->meta.world.grid, LS_AXIS_OPEN)))
        require(second.length == first->length && memcmp(second.bytes, first->bytes, first->length) == 0,
                "our own file comes back the same", first->bytes);
    free(second.bytes);
}

static void load_with(const uint8_t *data, size_t length, const ls_read_options *options)
{
    const saved first = rewrite(data, length, options, length % 2, length % 5 ? 4 * LS_MIB : LS_BUDGET_FLOOR);
    if (first.status == LIFESIMD_OK && first.bytes)
        require_read_back(&first);
    free(first.bytes);
}

/* The input's length chooses the options, so that the corpus can be ordinary files. */
static void load(const uint8_t *data, size_t length, const char *const *names, size_t name_count)
{
    const ls_read_options choices[] = {
        {0},
        {.has_grid = true, .grid = ls_grid_torus},
        {0},
        {.width = 37, .height = 12},
        {.invert = true},
        {.width = 9, .height = 5, .has_grid = true, .grid = ls_grid_plane},
        {.has_rule = true, .rule = ls_rule_of_counts(LIFESIMD_CONWAY)},
        {.live = "#1\xe2\x96\x88"},
        {.variable = "A"},
    };
    ls_read_options options = choices[length % LS_COUNT(choices)];
    const size_t choice = length / LS_COUNT(choices);
    ls_codec codec = LS_CODEC_NONE;
    if (choice % 3)
        options.format = ls_format_named(names[choice / 3 % name_count], &codec);
    load_with(data, length, &options);
}

static void load_rle(const uint8_t *data, size_t length)
{
    static const char *const names[] = {"rle"};
    load(data, length, names, LS_COUNT(names));
}

static void load_pattern(const uint8_t *data, size_t length)
{
    static const char *const names[] = {"cells", "life105", "life106", "mc", "dblife", "mcell"};
    load(data, length, names, LS_COUNT(names));
}

static void load_matrix(const uint8_t *data, size_t length)
{
    static const char *const names[] = {"csv"};
    load(data, length, names, LS_COUNT(names));
}

/* A variable that is not compressed has no checksum, so changes reach libmatio. */
static void load_mat(const uint8_t *data, size_t length)
{
    static const char *const names[] = {"mat"};
    load(data, length, names, LS_COUNT(names));
    load_with(data, length, &(ls_read_options){.format = &ls_format_mat});
}

/* Otherwise no changed PNG would get past its checksums. */
static void mend_png_chunks(uint8_t *data, size_t length)
{
    enum { SIGNATURE_BYTES = 8, FRAME_BYTES = 12 };
    uint32_t word = 0;
    for (size_t at = SIGNATURE_BYTES; at + FRAME_BYTES <= length;) {
        memcpy(&word, data + at, sizeof word);
        const uint32_t bytes = be32toh(word);
        if (bytes > length - at - FRAME_BYTES)
            return;
        word = htobe32((uint32_t)crc32(0, data + at + sizeof word, bytes + sizeof word));
        at += FRAME_BYTES + bytes;
        memcpy(data + at - sizeof word, &word, sizeof word);
    }
}

static void read_checkpoint_notes(const uint8_t *data, size_t length)
{
    trial self;
    begin(&self, LS_MIB);
    ls_bytes *in = open_memory(&self.ctx, NAME, data, length, NULL);
    in->positional = true;
    ls_notes notes;
    uint64_t word = 0;
    lifesimd_status status = ls_notes_find(&notes, in);
    while (status == LIFESIMD_OK)
        status = ls_notes_exchange(&notes, &word, sizeof word);
    ls_bytes_close(in);
    end(&self, status);
}

static void load_packed(const uint8_t *data, size_t length)
{
    static const char *const names[] = {"pbm", "npy", "bits", "png"};
    uint8_t *copy = memcpy(malloc(length + 1), data, length);
    if (length > 4 && memcmp(copy + 1, "PNG", 3) == 0)
        mend_png_chunks(copy, length);
    /* These files have little choice of length, so each also gets options that fit it. */
    load(copy, length, names, LS_COUNT(names));
    load_with(copy, length, &(ls_read_options){.takes_batch = true});
    const size_t heights[] = {length / 2, length * 8 / 13, length / 13};
    load_with(
        copy, length,
        &(ls_read_options){&ls_format_bits, 13, (int64_t)ls_max_u(1, heights[length % 3]), .invert = false});
    free(copy);
    read_checkpoint_notes(data, length);
}

/* The text is the value of every option in turn, and a rule. */
static void set_options(const uint8_t *data, size_t length)
{
    char *text = strndup(length ? (const char *)data : "", length);
    lifesimd_job *job = lifesimd_job_new();
    const lifesimd_option *option = NULL;
    for (size_t i = 0; (option = lifesimd_option_at(i)); i++) {
        const bool refused = lifesimd_job_set(job, option->name, text) != LIFESIMD_OK;
        require(refused == (*lifesimd_job_message(job) != '\0'), "a refusal has a message", option->name);
        require_clean_lines(lifesimd_job_message(job));
    }
    lifesimd_job_set(job, text, NULL);
    require_clean_lines(lifesimd_job_message(job));
    lifesimd_job_free(job);

    lifesimd_rule rule = 0;
    lifesimd_rule again = 0;
    if (lifesimd_rule_parse(text, &rule) == LIFESIMD_OK) {
        const ls_rule read = ls_rule_of_counts(rule);
        require(ls_rule_valid(rule) && lifesimd_rule_parse(ls_rule_text(&read).text, &again) == LIFESIMD_OK &&
                    again == rule,
                "a rule reads back", text);
    }
    ls_rule any;
    ls_rule respelled;
    ls_fault fault;
    if (ls_rule_read(text, &any, &fault) == LIFESIMD_OK)
        require(ls_rule_read(ls_rule_text(&any).text, &respelled, &fault) == LIFESIMD_OK &&
                    ls_rules_equal(&any, &respelled),
                "a rule of any family reads back", text);
    free(text);
}

const fuzz_target *fuzz_target_at(size_t index)
{
    static const fuzz_target targets[] = {{"rle", load_rle},       {"pattern", load_pattern},
                                          {"matrix", load_matrix}, {"mat", load_mat},
                                          {"packed", load_packed}, {"options", set_options}};
    return index < LS_COUNT(targets) ? &targets[index] : NULL;
}
