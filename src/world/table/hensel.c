#include "world/table/hensel.h"

#include "base/context.h"
#include "kernel/arithmetic.h"

#include <ctype.h>
#include <string.h>

enum { MOST_LETTERS = 13 };

/* One block for each letter. Above four neighbours, a letter tells how the dead ones lie. */
static const struct {
    char letters[MOST_LETTERS + 1];
    uint16_t blocks[MOST_LETTERS];
} shapes[] = {
    {"", {0}},
    {"ce", {0400, 0200}},
    {"aceikn", {0600, 0500, 0240, 0050, 0410, 0401}},
    {"aceijknqry", {0640, 0501, 0250, 0700, 0340, 0214, 0540, 0304, 0450, 0414}},
    {"aceijknqrtwyz", {0740, 0505, 0252, 0550, 0254, 0614, 0704, 0314, 0650, 0454, 0344, 0514, 0154}},
};

static const char *letters_of(uint32_t count)
{
    return shapes[ls_min_u(count, 8 - count)].letters;
}

/* A bit for each letter. The counts 0 and 8 have no letter, and one way to lie. */
static uint32_t all_ways(uint32_t count)
{
    return (1U << ls_max_u(strlen(letters_of(count)), 1)) - 1;
}

static uint32_t block_of(uint32_t count, uint32_t way, bool live)
{
    return (count <= 4 ? shapes[count].blocks[way] : shapes[8 - count].blocks[way] ^ (uint32_t)LS_MOORE) |
           (live ? LS_CENTRE : 0);
}

typedef struct {
    char letter; /* 'b', 's' or 0. */
    uint32_t ways[9];
    uint32_t subtracted; /* A bit for each count that had a minus. */
} rule_half;

typedef struct {
    const char *at, *end;
    ls_neighbourhood neighbours;
    ls_fault *fault;
} reader;

static char next_of(const reader *self)
{
    return (char)(self->at < self->end ? *self->at : 0);
}

static const char *name_of(ls_neighbourhood neighbours)
{
    return neighbours == LS_MOORE ? "a" : neighbours == LS_HEXAGONAL ? "a hexagonal" : "a von Neumann";
}

/* A number of states follows G, or H or V and a slash. It follows C too, but so may a count where c is a
 * letter. */
static bool states_follow(const reader *self, uint32_t count)
{
    const char next = next_of(self);
    if (next == 'h' || next == 'v')
        return self->at[1] == '/';
    return (next == 'g' || (next == 'c' && !*letters_of(count))) && isdigit((uint8_t)self->at[1]);
}

static lifesimd_status read_letters(reader *self, uint32_t count, uint32_t *ways)
{
    const char *letters = letters_of(count);
    for (char c; c = next_of(self), c >= 'a' && c <= 'z' && c != 'b' && c != 's'; self->at++) {
        const char *found = strchr(letters, c);
        if (states_follow(self, count))
            return ls_fault_set(self->fault, LIFESIMD_EUNSUPPORTED, LS_GENERATIONS_REFUSAL);
        if (self->neighbours != LS_MOORE)
            return ls_fault_set(
                self->fault, LIFESIMD_EUNSUPPORTED,
                "has the letter '%c' after %u, and %s rule takes only counts; write it as a MAP", c, count,
                name_of(self->neighbours));
        if (!found)
            return ls_fault_set(self->fault, LIFESIMD_EDATA, "has the letter '%c' after %u, which takes %s%s",
                                c, count, *letters ? "only the letters " : "no letters", letters);
        *ways |= 1U << (found - letters);
    }
    return LIFESIMD_OK;
}

static lifesimd_status read_half(reader *self, rule_half *half)
{
    const uint32_t most = (uint32_t)__builtin_popcount(self->neighbours);
    if (next_of(self) == 'b' || next_of(self) == 's') {
        half->letter = next_of(self);
        self->at++;
    }
    while (isdigit((uint8_t)next_of(self))) {
        const uint32_t count = (uint32_t)(*self->at++ - '0');
        if (count > most)
            return ls_fault_set(self->fault, LIFESIMD_EDATA,
                                "has the count %u, and %s cell has only %u neighbours", count,
                                name_of(self->neighbours), most);
        const bool minus = next_of(self) == '-';
        self->at += minus;
        if (half->subtracted >> count & 1 || (minus && half->ways[count]))
            return ls_fault_set(self->fault, LIFESIMD_EDATA,
                                "has the count %u twice, once with a minus; give it once", count);
        half->subtracted |= (uint32_t)minus << count;
        uint32_t ways = 0;
        LS_TRY(read_letters(self, count, &ways));
        half->ways[count] |= minus || !ways ? all_ways(count) & ~ways : ways;
    }
    return LIFESIMD_OK;
}

static void add_half(uint8_t map[LS_MAP_BYTES], const rule_half *half, bool live)
{
    for (uint32_t count = 0; count <= 8; count++) {
        for (uint32_t way = 0; half->ways[count] >> way; way++) {
            uint32_t block = block_of(count, way, live);
            for (uint32_t turn = 0; turn < 4; turn++, block = ls_block_turn(block)) {
                ls_map_add(map, block, half->ways[count] >> way & 1);
                ls_map_add(map, ls_block_mirror_x(block), half->ways[count] >> way & 1);
            }
        }
    }
}

static uint32_t counts_in(const rule_half *half)
{
    uint32_t counts = 0;
    for (uint32_t count = 0; count <= 8; count++)
        counts |= (uint32_t)(half->ways[count] != 0) << count;
    return counts;
}

lifesimd_status ls_hensel_read(const char *text, uint8_t map[LS_MAP_BYTES], ls_fault *fault)
{
    const char *last = text + strlen(text) - 1;
    const ls_neighbourhood neighbours = *last == 'h'   ? LS_HEXAGONAL
                                        : *last == 'v' ? LS_VON_NEUMANN
                                                       : LS_MOORE;
    reader self = {text, last + (neighbours == LS_MOORE), neighbours, fault};
    rule_half first = {0};
    rule_half second = {0};
    LS_TRY(read_half(&self, &first));
    const bool slash = next_of(&self) == '/' || next_of(&self) == '_';
    self.at += slash;
    LS_TRY(read_half(&self, &second));
    if (next_of(&self) == '/' || next_of(&self) == '_' || states_follow(&self, 0))
        return ls_fault_set(fault, LIFESIMD_EUNSUPPORTED, LS_GENERATIONS_REFUSAL);
    if (next_of(&self))
        return ls_fault_wants(fault, self.at, "a count of neighbours, as in B3/S23");
    if (first.letter && first.letter == second.letter)
        return ls_fault_set(fault, LIFESIMD_EDATA, "has %c twice; write it like B3/S23",
                            first.letter == 'b' ? 'B' : 'S');
    if (!slash && !first.letter)
        return ls_fault_set(fault, LIFESIMD_EDATA, "does not tell birth from survival; write it like B3/S23");

    /* Without letters, survival comes first. */
    const bool birth_first = first.letter == 'b' || second.letter == 's';
    const rule_half *birth = birth_first ? &first : &second;
    const rule_half *survival = birth_first ? &second : &first;
    if (neighbours != LS_MOORE) {
        ls_map_of_counts(map, neighbours, counts_in(birth) | counts_in(survival) << LS_RULE_SURVIVAL_SHIFT);
        return LIFESIMD_OK;
    }
    memset(map, 0, LS_MAP_BYTES);
    add_half(map, birth, false);
    add_half(map, survival, true);
    return LIFESIMD_OK;
}

/* The minus is used only where it makes the text shorter. */
static char *spell_count(const uint8_t map[LS_MAP_BYTES], uint32_t count, bool live, char *text)
{
    const uint32_t all = all_ways(count);
    uint32_t ways = 0;
    for (uint32_t way = 0; all >> way; way++)
        ways |= (uint32_t)ls_map_at(map, block_of(count, way, live)) << way;
    if (ways)
        *text++ = (char)('0' + count);
    if (ways == all)
        return text;
    if (__builtin_popcount(all & ~ways) + 1 < __builtin_popcount(ways)) {
        *text++ = '-';
        ways ^= all;
    }
    for (uint32_t way = 0; ways >> way; way++)
        if (ways >> way & 1)
            *text++ = letters_of(count)[way];
    return text;
}

void ls_hensel_spell(const uint8_t map[LS_MAP_BYTES], char *text)
{
    for (uint32_t live = 0; live < 2; live++) {
        text = stpcpy(text, live ? "/S" : "B");
        for (uint32_t count = 0; count <= 8; count++)
            text = spell_count(map, count, live, text);
    }
    *text = '\0';
}
