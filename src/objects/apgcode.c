#include "objects/apgcode.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { STRIP_ROWS = 5, COLUMN_VALUES = 1 << STRIP_ROWS, SHORTEST_Y_GAP = 4, LONGEST_Y_GAP = 39 };

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

/* The part after the underscore. Its length is past the limit if it does not fit. */
typedef struct {
    size_t length;
    char text[LS_LONGEST_APGCODE_CELLS];
} spelling;

static bool fits(const spelling *self)
{
    return self->length <= sizeof self->text;
}

static void put(spelling *self, char character)
{
    if (self->length < sizeof self->text)
        self->text[self->length] = character;
    self->length++;
}

static void put_gap(spelling *self, int64_t columns)
{
    for (; columns >= SHORTEST_Y_GAP && fits(self); columns -= ls_min(columns, LONGEST_Y_GAP)) {
        put(self, 'y');
        put(self, digits[ls_min(columns, LONGEST_Y_GAP) - SHORTEST_Y_GAP]);
    }
    if (columns > 0 && fits(self))
        put(self, "0wx"[columns - 1]);
}

/* It overwrites the cells. */
static void spell(ls_cell *cells, size_t count, spelling *self)
{
    const ls_rect box = ls_cells_box(cells, count);
    for (size_t i = 0; i < count; i++) {
        const int64_t y = ls_cell_y(cells[i]) - box.y;
        cells[i] = ls_cell_at((ls_cell_x(cells[i]) - box.x) * STRIP_ROWS + y % STRIP_ROWS, y / STRIP_ROWS);
    }
    ls_cells_sort(cells, count);
    self->length = 0;
    int64_t strip = 0;
    int64_t next_x = 0;
    for (size_t i = 0; i < count && fits(self);) {
        for (; strip < ls_cell_y(cells[i]) && fits(self); strip++, next_x = 0)
            put(self, 'z');
        const int64_t x = ls_cell_x(cells[i]) / STRIP_ROWS;
        const ls_cell top = ls_cell_at(x * STRIP_ROWS, ls_cell_y(cells[i]));
        uint32_t column = 0;
        for (; i < count && cells[i] - top < STRIP_ROWS; i++)
            column |= 1U << (cells[i] - top);
        put_gap(self, x - next_x);
        put(self, digits[column]);
        next_x = x + 1;
    }
}

static void keep_better(spelling *best, const spelling *other)
{
    if (fits(other) && (other->length < best->length ||
                        (other->length == best->length && memcmp(other->text, best->text, best->length) < 0)))
        *best = *other;
}

static char kind_letter(bool moves, uint64_t period)
{
    return (char)(moves ? 'q' : period > 1 ? 'p' : 's');
}

ls_apgcode ls_apgcode_oversized(bool moves, uint64_t period, uint64_t population)
{
    ls_apgcode code;
    snprintf(code.text, sizeof code.text, "ov_%c%" PRIu64, kind_letter(moves, period),
             moves || period > 1 ? period : population);
    return code;
}

lifesimd_status ls_apgcode_of(ls_context *ctx, const ls_symmetry *symmetry, const ls_cycle *cycle,
                              ls_apgcode *code)
{
    ls_cells cells = {0};
    spelling best = {.length = LS_LONGEST_APGCODE_CELLS + 1};
    spelling other;
    for (const ls_phase *phase = cycle->phases; phase < cycle->phases + cycle->period; phase++) {
        if (cycle->total_cells > LS_MOST_SPELLED_CELLS || phase->count > best.length * STRIP_ROWS)
            continue;
        if (ls_poll(ctx) != LIFESIMD_OK || ls_list_reserve(ctx, &cells, phase->count) != LIFESIMD_OK)
            break;
        for (size_t i = 0; i < symmetry->orientation_count; i++) {
            const ls_orientation way = symmetry->orientations[i];
            for (size_t n = 0; n < phase->count; n++) {
                const int64_t x = ls_cell_x(phase->cells[n]);
                const int64_t y = ls_cell_y(phase->cells[n]);
                cells.items[n] = ls_cell_at(way.xx * x + way.xy * y, way.yx * x + way.yy * y);
            }
            spell(cells.items, phase->count, &other);
            keep_better(&best, &other);
        }
    }
    ls_free(ctx, cells.items);
    const bool moves = ls_cycle_moves(cycle);
    const uint64_t period = (uint64_t)cycle->period;
    if (fits(&best))
        snprintf(code->text, sizeof code->text, "x%c%" PRIu64 "_%.*s", kind_letter(moves, period),
                 moves || period > 1 ? period : cycle->total_cells, (int)best.length, best.text);
    else
        *code = ls_apgcode_oversized(moves, period, cycle->total_cells);
    return ctx->status;
}

static bool names_class(const char *text)
{
    return !strncasecmp(text, "ov_", 3) || !strncasecmp(text, "zz_", 3) ||
           (!strncasecmp(text, "yl", 2) && strspn(text + 2, "0123456789"));
}

static bool has_prefix(const char *text)
{
    return ls_lower(text[0]) == 'x' && text[1] && strchr("spq", ls_lower(text[1])) &&
           strspn(text + 2, "0123456789");
}

bool ls_is_like_apgcode(const char *text)
{
    return names_class(text) || has_prefix(text);
}

/* -1 if it is no digit. */
static int64_t value_of(char character)
{
    const char *digit = character ? strchr(digits, ls_lower(character)) : NULL;
    return digit ? digit - digits : -1;
}

static lifesimd_status refuse(ls_context *ctx, const char *name, const char *text, const char *why)
{
    return ls_fail(ctx, LIFESIMD_EINVAL, "%s: the apgcode '%.100s' %s", name, text, why);
}

lifesimd_status ls_apgcode_read(ls_context *ctx, const char *name, const char *text, ls_cells *cells)
{
    if (names_class(text))
        return refuse(ctx, name, text, "names a class of objects, and holds no cells");
    const char *at = text + 2;
    uint64_t number = 0;
    if (!ls_scan_unsigned(&at, &number) || *at++ != '_' || !*at)
        return refuse(ctx, name, text, "needs _ and the cells after its number, as in xs4_33");
    for (int64_t x = 0, top = 0; *at; at++) {
        const int64_t value = value_of(*at);
        if (value < 0 || (value == value_of('y') && value_of(at[1]) < 0))
            return refuse(ctx, name, text,
                          "may have only letters and digits after its _, and cannot end in y");
        if (value < COLUMN_VALUES) {
            for (int64_t row = 0; row < STRIP_ROWS; row++)
                LS_TRY(value >> row & 1 ? ls_list_add(ctx, cells, ls_cell_at(x, top + row)) : LIFESIMD_OK);
            x++;
        } else if (value == value_of('z')) {
            top += STRIP_ROWS;
            x = 0;
        } else {
            x += value == value_of('y') ? SHORTEST_Y_GAP + value_of(*++at) : 2 + value - value_of('w');
        }
    }
    if (ls_lower(text[1]) == 's' && number != cells->count)
        return ls_fail(ctx, LIFESIMD_EINVAL, "%s: the apgcode '%.100s' has %zu cells, and says %" PRIu64,
                       name, text, cells->count, number);
    return LIFESIMD_OK;
}
