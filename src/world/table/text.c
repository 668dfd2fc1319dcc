#include "world/table/text.h"

#include "kernel/arithmetic.h"
#include "world/table/hensel.h"

#include <ctype.h>
#include <string.h>

/* A MAP is base 64, with a bit for each state of the centre and its neighbours. Their number tells which. */
static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const ls_neighbourhood smallest_first[] = {LS_VON_NEUMANN, LS_HEXAGONAL, LS_MOORE};
enum { DIGIT_BITS = 6, PREFIX_BYTES = 3 };

static size_t digits_for(ls_neighbourhood neighbours)
{
    return ls_divide_up_u(2U << __builtin_popcount(neighbours), DIGIT_BITS);
}

/* The place of a block's bit: the block without the cells that are not neighbours. Golly takes the rows of a
 * hexagonal one from the bottom up. */
static uint32_t place_of(uint32_t block, ls_neighbourhood neighbours)
{
    uint32_t seen = neighbours | LS_CENTRE;
    if (neighbours == LS_HEXAGONAL) {
        block = ls_block_mirror_y(block);
        seen = ls_block_mirror_y(seen);
    }
    uint32_t place = 0;
    for (uint32_t cell = LS_BLOCKS / 2; cell; cell /= 2)
        if (cell & seen)
            place = 2 * place + ((block & cell) != 0);
    return place;
}

static lifesimd_status read_digits(const char *text, uint8_t map[LS_MAP_BYTES], ls_fault *fault)
{
    const size_t length = strspn(text, digits);
    const char *rest = text + length + (strncmp(text + length, "==", 2) == 0 ? 2 : 0);
    for (size_t i = 0; i < LS_COUNT(smallest_first); i++) {
        const ls_neighbourhood neighbours = smallest_first[i];
        const size_t wanted = digits_for(neighbours);
        const char *after = length == wanted ? rest : text + ls_min_u(wanted, length);
        if (*after == '/' && after[1] && !after[1 + strspn(after + 1, "0123456789")] && strlen(after) <= 4)
            return ls_fault_set(fault, LIFESIMD_EUNSUPPORTED, LS_GENERATIONS_REFUSAL);
        if (length != wanted || *rest)
            continue;
        memset(map, 0, LS_MAP_BYTES);
        for (uint32_t block = 0; block < LS_BLOCKS; block++) {
            const uint32_t place = place_of(block, neighbours);
            const ptrdiff_t digit = strchr(digits, text[place / DIGIT_BITS]) - digits;
            ls_map_add(map, block, digit >> (DIGIT_BITS - 1 - place % DIGIT_BITS) & 1);
        }
        return LIFESIMD_OK;
    }
    if (*rest)
        return ls_fault_wants(fault, rest, "a character of base 64: a letter, a digit, + or /");
    return ls_fault_set(fault, LIFESIMD_EDATA,
                        "has %zu characters after MAP, and needs 86, or 22 if it is hexagonal, or 6 for von "
                        "Neumann's neighbours",
                        length);
}

static void spell_digits(const uint8_t map[LS_MAP_BYTES], ls_neighbourhood neighbours, char *text)
{
    uint8_t values[LS_BLOCKS / DIGIT_BITS + 1] = {0};
    for (uint32_t block = 0; block < LS_BLOCKS; block++) {
        const uint32_t place = place_of(block, neighbours);
        values[place / DIGIT_BITS] |=
            (uint8_t)(ls_map_at(map, block) << (DIGIT_BITS - 1 - place % DIGIT_BITS));
    }
    text = stpcpy(text, "MAP");
    for (size_t i = 0; i < digits_for(neighbours); i++)
        *text++ = digits[values[i]];
    *text = '\0';
}

static bool is_digits(const char *text)
{
    return strncmp(text, "map", PREFIX_BYTES) == 0;
}

bool ls_map_is_meant(const char *text)
{
    const char *counts = text + (*text && strchr("bs", *text));
    return is_digits(text) || isdigit((uint8_t)*counts) || *counts == '/' || *counts == '_' ||
           (counts > text && *counts && strchr("bs", *counts) && isdigit((uint8_t)counts[1]));
}

lifesimd_status ls_map_read(const char *text, uint8_t map[LS_MAP_BYTES], ls_fault *fault)
{
    return is_digits(text) ? read_digits(text + PREFIX_BYTES, map, fault) : ls_hensel_read(text, map, fault);
}

void ls_map_spell(const uint8_t map[LS_MAP_BYTES], char *text)
{
    lifesimd_rule counts = 0;
    const bool von_neumann = ls_map_counts(map, LS_VON_NEUMANN, &counts);
    if (von_neumann || ls_map_counts(map, LS_HEXAGONAL, &counts)) {
        ls_counts_spell(counts, text);
        memcpy(text + strlen(text), von_neumann ? "V" : "H", 2);
    } else if (ls_map_keeps(map, ls_block_turn) && ls_map_keeps(map, ls_block_mirror_x)) {
        ls_hensel_spell(map, text);
    } else {
        size_t i = 0;
        while (i + 1 < LS_COUNT(smallest_first) && !ls_map_sees_only(map, smallest_first[i]))
            i++;
        spell_digits(map, smallest_first[i], text);
    }
}
