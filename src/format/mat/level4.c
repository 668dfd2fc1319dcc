/* The framing of a level 4 MAT-file. It has no header. Each variable is five words, a name and its numbers.
 */
#include "format/mat/mat.h"

enum { KIND, ROWS, COLUMNS, IS_COMPLEX, NAME_BYTES, WORDS };

/* The decimal digits of a kind are the byte order, a zero, the type of number, and the class. */
enum { KIND_LIMIT = 2000, LONGEST_NAME = 256 };

/* Returns the variable's length, or 0 if these words start none. */
static uint64_t variable_bytes(uint32_t words[WORDS])
{
    static const uint8_t number_bytes[10] = {8, 4, 4, 2, 2, 1};
    const bool swapped = words[KIND] >= KIND_LIMIT;
    for (size_t i = 0; swapped && i < WORDS; i++)
        words[i] = __builtin_bswap32(words[i]);
    const uint64_t cell_bytes = (uint64_t)number_bytes[words[KIND] / 10 % 10] * (words[IS_COMPLEX] ? 2 : 1);
    if (words[KIND] >= KIND_LIMIT || swapped != (words[KIND] >= KIND_LIMIT / 2) || !cell_bytes ||
        words[NAME_BYTES] > LONGEST_NAME)
        return 0;
    return ls_add_saturated(WORDS * sizeof *words + words[NAME_BYTES],
                            ls_multiply_saturated((uint64_t)words[ROWS] * words[COLUMNS], cell_bytes));
}

lifesimd_status ls_level4_check(ls_bytes *in)
{
    for (uint64_t offset = 0, length = 0; offset < in->size; offset += length) {
        uint32_t words[WORDS] = {0};
        size_t got = 0;
        LS_TRY(ls_poll(in->ctx));
        LS_TRY(ls_bytes_read(in, offset, (uint8_t *)words, sizeof words, &got));
        length = variable_bytes(words);
        if (!length || length > in->size - offset)
            return ls_fail(in->ctx, LIFESIMD_EDATA,
                           "%s: this is no MAT-file, or it is cut off or damaged; name its format with "
                           "--from, or save it again",
                           in->name);
    }
    return LIFESIMD_OK;
}
