/* RLE: reading the runs. Sixteen bytes of plain short runs go at once, and all else one run at a time. */
#include "format/pattern/pattern.h"

#include <simde/x86/sse2.h>
#include <string.h>

enum { LANES = 16 };

typedef simde__m128i lanes;

static inline lanes equal(lanes bytes, char c)
{
    return simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8((int8_t)c));
}

/* Finds the whole runs at the start of 16 bytes that are 'b' up to 99 or 'o' up to 16, between line ends.
 * Returns the bytes that they take. For each of these, gives the length of the run that ends there. */
static inline uint32_t scan_runs(const char *at, lanes *lengths, lanes *live)
{
    const lanes bytes = simde_mm_loadu_si128(at);
    *live = equal(bytes, 'o');
    const lanes letter = simde_mm_or_si128(*live, equal(bytes, 'b'));
    const lanes value = simde_mm_sub_epi8(bytes, simde_mm_set1_epi8('0'));
    const lanes digit = simde_mm_cmpeq_epi8(simde_mm_min_epu8(value, simde_mm_set1_epi8(9)), value);
    const lanes counted = simde_mm_slli_si128(digit, 1);
    const lanes digits = simde_mm_and_si128(value, digit);
    const lanes tens = simde_mm_and_si128(simde_mm_slli_si128(digits, 2), counted);
    const lanes count = simde_mm_add_epi8(simde_mm_slli_si128(digits, 1),
                                          simde_mm_mullo_epi16(tens, simde_mm_set1_epi16(10)));
    *lengths = simde_mm_and_si128(
        letter, simde_mm_or_si128(count, simde_mm_andnot_si128(counted, simde_mm_set1_epi8(1))));

    const lanes too_long =
        simde_mm_and_si128(*live, simde_mm_cmpgt_epi8(*lengths, simde_mm_set1_epi8(LANES)));
    const uint32_t ends = (uint32_t)simde_mm_movemask_epi8(
        simde_mm_andnot_si128(too_long, simde_mm_cmpgt_epi8(*lengths, simde_mm_setzero_si128())));
    const uint32_t in_count = (uint32_t)simde_mm_movemask_epi8(digit);
    const uint32_t line_ends = (uint32_t)simde_mm_movemask_epi8(equal(bytes, '\n'));
    const uint32_t plain =
        ends | (in_count & ~(in_count << 1 & in_count << 2)) | (line_ends & ~(in_count << 1));
    const uint32_t taken = ends & plain & ~(plain + 1);
    return taken ? 32 - (uint32_t)__builtin_clz(taken) : 0;
}

/* Each byte of text stores 16 cells and then moves on by its length, so no branch depends on the text. */
static void read_short_runs(ls_text *text, ls_pen *pen)
{
    static const _Alignas(32)
        uint8_t ones_then_zeros[2 * LANES] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const char *at = text->at;
    uint8_t *to = pen->flags + pen->used;
    while (to < pen->flags + LS_PEN_CELLS) {
        lanes lengths;
        lanes live;
        const uint32_t taken = scan_runs(at, &lengths, &live);
        if (!taken)
            break;
        const lanes inside = equal(simde_mm_loadu_si128(ones_then_zeros + LANES - taken), 1);
        uint8_t steps[LANES];
        uint8_t fills[LANES];
        simde_mm_storeu_si128(steps, simde_mm_and_si128(lengths, inside));
        simde_mm_storeu_si128(fills, simde_mm_andnot_si128(live, simde_mm_set1_epi8(LANES)));
#pragma GCC unroll 16
        for (size_t i = 0; i < LANES; i++) {
            memcpy(to, ones_then_zeros + fills[i], LANES);
            to += steps[i];
        }
        at += taken;
    }
    memset(to, 0, LANES);
    text->at = at;
    pen->used = (size_t)(to - pen->flags);
}

/* A count may be split over lines. It is 0 if there is none. */
static lifesimd_status read_count(ls_text *text, int64_t *count)
{
    *count = 0;
    if (!ls_is_digit(ls_text_peek(text)))
        return LIFESIMD_OK;
    bool spaced = false;
    bool new_line = false;
    for (int c = 0; (c = ls_text_peek(text)) != LS_TEXT_END; text->at++) {
        if (c == '\n' || ls_is_blank(c)) {
            new_line |= c == '\n';
            spaced = !new_line;
            continue;
        }
        /* Golly drops such a count, and other programs keep it. */
        if (spaced)
            return ls_text_fail(text,
                                "a space follows a count, which programs read in different ways; remove it");
        if (!ls_is_digit(c))
            return *count ? LIFESIMD_OK : ls_text_fail(text, "a run has a count of 0; remove it");
        new_line = false;
        if (*count > (LS_MAX_SIDE - (c - '0')) / 10)
            return ls_text_fail(text, "a run is longer than 2^60 cells");
        *count = *count * 10 + (c - '0');
    }
    return ls_text_fail(text, "the file ends after a count; it may be cut off");
}

static lifesimd_status read_state(ls_pattern *pattern, bool *live)
{
    enum { LETTERS = 'X' - 'A' + 1 };
    ls_text *text = &pattern->text;
    const char *at = ls_text_ahead(text, 2).at;
    const bool prefixed = at[0] >= 'p' && at[0] <= 'y' && at[1] >= 'A' && at[1] <= 'X';
    int state = 0;
    if (prefixed)
        state = (at[0] - 'p' + 1) * LETTERS + at[1] - 'A' + 1;
    else if (at[0] >= 'A' && at[0] <= 'X')
        state = at[0] - 'A' + 1;
    else if (at[0] >= 'o' && at[0] <= 'y')
        state = 1;
    else if (at[0] != 'b' && at[0] != '.')
        return ls_text_fail(text, "%s is not RLE; runs are made of counts, b, o and $, and end with !",
                            ls_text_character(text).text);
    if (!pattern->history && (at[0] == 'B' || at[0] == 'O'))
        return ls_text_fail(
            text, "'%c' is state %d, but the rule has two states; write b and o in lower case", at[0], state);
    LS_TRY(ls_pattern_reduce_state(pattern, (uint64_t)state, live));
    text->at += 1 + prefixed;
    return LIFESIMD_OK;
}

/* The bytes of the line end or the blank that is next, or 0. */
static size_t blank_bytes(ls_text *text, int c)
{
    if (c == '\n' || ls_is_blank(c))
        return 1;
    return c == 0xc2 && ls_span_starts(ls_text_ahead(text, 2), "\xc2\xa0") ? 2 : 0; /* A no-break space. */
}

/* What stands before a '#' on its line. */
typedef enum { AFTER_NOTHING, AFTER_RUN, AFTER_BLANK } line_place;

/* After a blank, people also write short comments such as "# 2". */
static bool could_be_runs(ls_span text, line_place place)
{
    bool ends_row = false;
    for (; text.at < text.end; text.at++) {
        if (!ls_is_one_of(*text.at, "0123456789bo.A#$! "))
            return false;
        ends_row |= *text.at == '$' || *text.at == '!';
    }
    return place == AFTER_RUN || (place == AFTER_BLANK && ends_row);
}

/* Golly reads on after a '#' in the middle of a line, where people mean a comment. */
static lifesimd_status skip_comment(ls_pattern *pattern, line_place place)
{
    ls_text *text = &pattern->text;
    const ls_span line = ls_span_trim(ls_text_line(text));
    if (could_be_runs(line, place))
        return ls_text_fail(text,
                            "a '#' stands among the runs; write o for a live cell, and give a comment a line "
                            "of its own");
    LS_TRY(ls_pattern_heed(pattern, line));
    ls_text_skip_line(text);
    return LIFESIMD_OK;
}

static lifesimd_status refuse_bare_counts(ls_text *text)
{
    return ls_text_fail(text,
                        "the runs hold no cell, only counts and row ends; write b and o, or save rows of 0 "
                        "and 1 as a matrix without '$'");
}

lifesimd_status ls_rle_read_runs(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    bool any = false;
    line_place place = AFTER_BLANK;
    for (int c = 0; (c = ls_text_peek(text)) != '!' && c != LS_TEXT_END;) {
        if (c == '#') {
            LS_TRY(skip_comment(pattern, place));
            place = AFTER_NOTHING;
            continue;
        }
        const size_t blanks = blank_bytes(text, c);
        if (blanks) {
            text->at += blanks;
            place = c == '\n' || place == AFTER_NOTHING ? AFTER_NOTHING : AFTER_BLANK;
            continue;
        }
        any = true;
        place = AFTER_RUN;
        int64_t count = 0;
        LS_TRY(read_count(text, &count));
        if (*text->at == '$') {
            LS_TRY(ls_pattern_next_row(pattern, 0, ls_max(count, 1)));
            text->at++;
        } else if (*text->at != '!') {
            bool live = false;
            LS_TRY(read_state(pattern, &live));
            LS_TRY(ls_pattern_draw_run(pattern, live, ls_max(count, 1)));
        } else if (!pattern->has_cells) {
            return refuse_bare_counts(text);
        }
        read_short_runs(text, &pattern->pen);
        pattern->has_cells |= ls_pen_x(&pattern->pen) > 0;
    }
    if (ls_text_peek(text) == LS_TEXT_END && !any)
        return ls_text_fail(text, "the file ends after the header; it may be cut off");
    /* Rows of digits that end in '$' read as counts of empty rows. Only a header can vouch for those. */
    if (!pattern->has_cells &&
        !(pattern->has_signature && pattern->pen.y <= ls_max(pattern->header.height, 1)))
        return refuse_bare_counts(text);
    if (ls_text_peek(text) == LS_TEXT_END && text->status == LIFESIMD_OK)
        ls_warn(text->ctx, "%s: the closing '!' is missing; the file may be cut off", text->in->name);
    LS_TRY(ls_pattern_next_row(pattern, 0, 0));
    pattern->extent = (ls_rect){0, 0, pattern->extent.width, pattern->extent.y + pattern->extent.height};
    return LIFESIMD_OK;
}
