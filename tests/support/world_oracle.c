#include "world_oracle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char base_64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

typedef struct {
    int64_t range;
    char outline; /* M, N, C or H. */
    bool is_map;
    bool middle;   /* The centre is one of the cells that are looked at. */
    uint8_t *next; /* By the centre and the count, or by the cells in reading order. */
} plain_rule;

static bool sees(const plain_rule *rule, int64_t x, int64_t y)
{
    if (x == 0 && y == 0)
        return rule->middle;
    if (rule->outline == 'N')
        return labs(x) + labs(y) <= rule->range;
    if (rule->outline == 'C')
        return 4 * (x * x + y * y) < (2 * rule->range + 1) * (2 * rule->range + 1);
    return rule->outline != 'H' || x * y >= 0;
}

static void read_list(const char *text, uint8_t *next)
{
    while (*text >= '0' && *text <= '9') {
        char *end = NULL;
        const long low = strtol(text, &end, 10);
        const long high = *end == '.' || *end == '-' ? strtol(end + strspn(end, ".-"), &end, 10) : low;
        for (long count = low; count <= high; count++)
            next[2 * count] = 1;
        text = end + (*end == ',');
    }
}

static plain_rule read_rule(const char *text)
{
    const size_t length = strlen(text);
    const int64_t range = *text == 'R' ? strtol(text + 1, NULL, 10) : 1;
    plain_rule rule = {range, 'M', .next = calloc((size_t)(2 * (2 * range + 1) * (2 * range + 1) + 520), 1)};
    if (!rule.next)
        abort();
    if (*text == 'M') {
        rule = (plain_rule){1, (char)(length > 80 ? 'M' : length > 20 ? 'H' : 'N'), true, true, rule.next};
        for (size_t i = 0; i < 6 * (length - 3); i++)
            rule.next[i] = (strchr(base_64, text[3 + i / 6]) - base_64) >> (5 - i % 6) & 1;
    } else if (*text == 'R') {
        rule.outline = (char)(strchr(text, 'N') ? text[length - 1] : 'M');
        rule.middle = strstr(text, "M1");
        read_list(strchr(text, 'B') + 1, rule.next);
        read_list(strchr(text, 'S') + 1, rule.next + 1);
    } else {
        rule.outline = (char)(text[length - 1] == 'H' ? 'H' : text[length - 1] == 'V' ? 'N' : 'M');
        for (const char *c = text; *c; c++)
            if (*c >= '0' && *c <= '8')
                rule.next[2 * (*c - '0') + (c > strchr(text, 'S'))] = 1;
    }
    return rule;
}

/* What a suffix says after the width, or after the height. */
static int64_t shift_in(const char *side)
{
    side += strcspn(side, "+-,");
    return *side == ',' ? 0 : strtol(side, NULL, 10);
}

/* Crosses one edge after another, until it is on the board. */
static uint8_t cell_at(oracle_board board, const char *grid, int64_t x, int64_t y)
{
    const int64_t width = board.width;
    const int64_t height = board.height;
    while (x < 0 || x >= width || y < 0 || y >= height) {
        const char *second = grid + strcspn(grid, ",");
        const bool top_is_twisted =
            *grid == 'C' || (*grid == 'K' && memchr(grid, '*', (size_t)(second - grid)));
        const bool side_is_twisted = *grid == 'C' || (*grid == 'K' && !top_is_twisted);
        const int64_t shift_x = shift_in(grid);
        const int64_t shift_y = *second ? shift_in(second + 1) : 0;
        const bool vertical = y < 0 || y >= height;
        const int64_t way = (vertical ? y : x) < 0 ? -1 : 1;
        const int64_t old_x = x;
        if (*grid == 'P' || (*grid == 'c' && vertical))
            return 0;
        if (*grid == 'S' && vertical) {
            x = y < 0 ? -1 - y : 2 * width - 1 - y;
            y = old_x;
        } else if (*grid == 'S') {
            x = y;
            y = old_x < 0 ? -1 - old_x : 2 * width - 1 - old_x;
        } else if (vertical) {
            y -= way * height;
            x = top_is_twisted ? width - 1 - x - (shift_x && width % 2 == 0) : x + way * shift_x;
        } else {
            x -= way * width;
            y = side_is_twisted ? height - 1 - y - (shift_y && height % 2 == 0) : y + way * shift_y;
        }
    }
    return board.cells[y * width + x];
}

void oracle_world_step(oracle_board board, const oracle_world *world, uint64_t generations)
{
    const plain_rule rule = read_rule(world->rule);
    const int64_t range = rule.range;
    const oracle_board framed = oracle_new(board.width + 2 * range, board.height + 2 * range);
    int64_t *offsets = calloc((size_t)((2 * range + 1) * (2 * range + 1)), sizeof *offsets);
    uint32_t *sums = calloc((size_t)board.width, sizeof *sums);
    size_t seen = 0;
    if (!offsets || !sums)
        abort();
    /* A hexagonal MAP starts with the bottom row. */
    const int64_t down = rule.outline == 'H' ? -1 : 1;
    for (int64_t y = -range; y <= range; y++)
        for (int64_t x = -range; x <= range; x++)
            if (sees(&rule, x, down * y))
                offsets[seen++] = down * y * framed.width + x;
    for (; generations; generations--) {
        for (int64_t y = 0; y < framed.height; y++)
            for (int64_t x = 0; x < framed.width; x++)
                framed.cells[y * framed.width + x] = cell_at(board, world->grid, x - range, y - range);
        for (int64_t y = 0; y < board.height; y++) {
            const uint8_t *centres = framed.cells + (y + range) * framed.width + range;
            memset(sums, 0, (size_t)board.width * sizeof *sums);
            for (size_t i = 0; i < seen; i++)
                for (int64_t x = 0; x < board.width; x++)
                    sums[x] = (sums[x] << rule.is_map) + centres[offsets[i] + x];
            for (int64_t x = 0; x < board.width; x++)
                board.cells[y * board.width + x] =
                    rule.next[rule.is_map ? sums[x] : 2 * sums[x] + centres[x]];
        }
    }
    free(sums);
    free(offsets);
    free(rule.next);
    oracle_free(framed);
}

static char *choose_digits(char *to, int first, int last, uint64_t *seed)
{
    for (int count = first; count <= last; count++)
        if (oracle_between(seed, 0, 1))
            *to++ = (char)('0' + count);
    return to;
}

/* The least of the eight ways in which nine cells can lie. */
static int least_way(int cells)
{
    int least = cells;
    for (int way = 1; way < 8; way++) {
        int moved = 0;
        for (int i = 0; i < 9; i++) {
            const int x = way & 1 ? 2 - i % 3 : i % 3;
            const int y = way & 2 ? 2 - i / 3 : i / 3;
            moved |= (cells >> i & 1) << (way & 4 ? 3 * x + y : 3 * y + x);
        }
        least = moved < least ? moved : least;
    }
    return least;
}

static void choose_map(char *to, bool isotropic, bool allow_b0, uint64_t *seed)
{
    const int bits = isotropic || oracle_between(seed, 0, 1) ? 512 : oracle_between(seed, 0, 1) ? 128 : 32;
    uint8_t next[520] = {0};
    for (int i = !allow_b0; i < bits; i++)
        next[i] = isotropic && least_way(i) < i ? next[least_way(i)] : (uint8_t)oracle_between(seed, 0, 1);
    to = stpcpy(to, "MAP");
    for (int i = 0; i < bits; i += 6) {
        int digit = 0;
        for (int j = 0; j < 6; j++)
            digit = 2 * digit + next[i + j];
        *to++ = base_64[digit];
    }
    *to = '\0';
}

/* The counts lie near half of the neighbourhood, where those of a soup do. */
static void choose_larger(char *to, bool allow_b0, uint64_t *seed)
{
    const plain_rule rule = {oracle_between(seed, 0, 5) ? oracle_between(seed, 1, 5)
                                                        : oracle_between(seed, 6, 12),
                             .outline = "MNC"[oracle_between(seed, 0, 2)]};
    int64_t cells = 0;
    for (int64_t y = -rule.range; y <= rule.range; y++)
        for (int64_t x = -rule.range; x <= rule.range; x++)
            cells += sees(&rule, x, y);
    const bool hrot = oracle_between(seed, 0, 1);
    to += sprintf(to, hrot ? "R%ld,C2" : "R%ld,C0,M%ld", rule.range, oracle_between(seed, 0, 1));
    for (int birth = 0; birth < 2; birth++) {
        to += sprintf(to, birth ? ",B" : ",S");
        for (int64_t run = 0, runs = hrot ? oracle_between(seed, 0, 4) : 1; run < runs; run++) {
            const int64_t low = oracle_between(seed, birth && !allow_b0, hrot ? cells : cells / 2);
            const int64_t high =
                hrot ? oracle_between(seed, low, (3 * low + cells) / 4) : oracle_between(seed, low, cells);
            to += sprintf(to, hrot ? "%s%ld-%ld" : "%s%ld..%ld", run ? "," : "", low, high);
        }
    }
    if (!hrot || rule.outline != 'M')
        sprintf(to, ",N%c", rule.outline);
}

void oracle_choose_rule(oracle_world *world, oracle_family family, bool allow_b0, uint64_t *seed)
{
    char *to = world->rule;
    if (family == ORACLE_LARGER) {
        choose_larger(to, allow_b0, seed);
    } else if (family >= ORACLE_MAP) {
        choose_map(to, family == ORACLE_ISOTROPIC, allow_b0, seed);
    } else {
        const int most = 8 - 2 * (int)family;
        to = choose_digits(stpcpy(to, "B"), !allow_b0, most, seed);
        to = choose_digits(stpcpy(to, "/S"), 0, most, seed);
        stpcpy(to, most == 8 ? "" : most == 6 ? "H" : "V");
    }
}

void oracle_choose_grid(oracle_world *world, int64_t width, int64_t height, uint64_t *seed)
{
    static const char *const marks[][3] = {{"P", "", ""},  {"T", "", ""},    {"T", "s", ""},
                                           {"T", "", "s"}, {"K", "*", ""},   {"K", "", "*"},
                                           {"C", "", ""},  {"K", "*+1", ""}, {"K", "", "*+1"}};
    const int64_t kind = oracle_between(seed, 0, width == height ? 14 : 9);
    char shift[24];
    snprintf(shift, sizeof shift, "%+ld", oracle_between(seed, -width - height, width + height));
    if (kind >= 9)
        snprintf(world->grid, sizeof world->grid, kind == 9 ? "cylinder" : "S%ld", width);
    else
        snprintf(world->grid, sizeof world->grid, "%s%ld%s,%ld%s", marks[kind][0], width,
                 *marks[kind][1] == 's' ? shift : marks[kind][1], height,
                 *marks[kind][2] == 's' ? shift : marks[kind][2]);
}
