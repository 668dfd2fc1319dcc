/* Converts between packed cells and numbers, by comparing and copying bit patterns. */
#include "rows/file/elements.h"

#include <float.h>
#include <string.h>

#define LOW_BITS 0x0101010101010101U
/* Multiplying by this spreads or gathers the bits of a byte, top bit first, with no carries. */
#define DIAGONAL 0x8040201008040201U

enum { LONG_DOUBLE_BYTES = 16, X87_BYTES = 10, X87_DIGITS = 64 };

typedef struct {
    uint8_t bytes[LONG_DOUBLE_BYTES];
} number;

static number in_file_order(ls_element element, const void *native)
{
    number result = {0};
    for (uint32_t i = 0; i < element.bytes; i++)
        result.bytes[i] = ((const uint8_t *)native)[element.big_endian ? element.bytes - 1 - i : i];
    return result;
}

static number one_of(ls_element element)
{
    static const uint64_t float_ones[] = {[2] = 0x3c00, [4] = 0x3f800000, [8] = 0x3ff0000000000000};
    uint64_t one[2] = {1};
    if (element.bytes == LONG_DOUBLE_BYTES)
        memcpy(one, &(long double){1}, LDBL_MANT_DIG == X87_DIGITS ? X87_BYTES : sizeof(long double));
    else if (element.is_float)
        one[0] = float_ones[element.bytes];
    return in_file_order(element, one);
}

static uint64_t load(const uint8_t *bytes, size_t length)
{
    uint64_t value = 0;
    memcpy(&value, bytes, length);
    return value;
}

/* The slow and general way, which also knows -0.0. Returns -1 for other values than 0 and 1. */
static int cell_of(ls_element element, const number *one, const uint8_t *bytes)
{
    number native = in_file_order(element, bytes);
    if (element.bytes == LONG_DOUBLE_BYTES) {
        long double value = 0;
        memcpy(&value, native.bytes, sizeof value);
        return value == 0 ? 0 : value == 1 ? 1 : -1;
    }
    if (element.is_float)
        native.bytes[element.bytes - 1] &= 0x7f;
    return load(native.bytes, 8) == 0 ? 0 : memcmp(bytes, one->bytes, element.bytes) == 0 ? 1 : -1;
}

static size_t pack_slowly(ls_element element, uint8_t *bits, const uint8_t *numbers, size_t groups)
{
    const number one = one_of(element);
    for (size_t i = 0; i < 8 * groups; i++) {
        const int cell = cell_of(element, &one, numbers + i * element.bytes);
        if (cell < 0)
            return i;
        bits[i / 8] = (uint8_t)(bits[i / 8] << 1 | cell);
    }
    return 8 * groups;
}

/* The fast ways return false if any number has another bit pattern than 0 and 1. */
static bool pack_bytes(uint8_t *bits, const uint8_t *numbers, size_t groups)
{
    uint64_t seen = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < groups; i++) {
        const uint64_t word = load(numbers + 8 * i, 8);
        seen |= word;
        bits[i] = (uint8_t)(word * DIAGONAL >> 56);
    }
    return !(seen & ~LOW_BITS);
}

static inline __attribute__((always_inline)) bool pack_words(uint8_t *bits, const uint8_t *numbers,
                                                             size_t groups, size_t size, uint64_t one)
{
    uint64_t stray = 0;
    for (size_t i = 0; i < groups; i++) {
        uint64_t byte = 0;
#pragma GCC unroll 8
        for (size_t j = 0; j < 8; j++) {
            const uint64_t value = load(numbers + (8 * i + j) * size, size);
            const uint64_t dead = -(uint64_t)(value == 0);
            stray |= (value ^ one) & ~dead;
            byte = 2 * byte + dead;
        }
        bits[i] = (uint8_t)(byte - 1);
    }
    return !stray;
}

size_t ls_elements_pack(ls_element element, uint8_t *bits, const uint8_t *numbers, size_t groups)
{
    const uint64_t one = load(one_of(element).bytes, 8);
    const bool plain = element.bytes == 1   ? pack_bytes(bits, numbers, groups)
                       : element.bytes == 2 ? pack_words(bits, numbers, groups, 2, one)
                       : element.bytes == 4 ? pack_words(bits, numbers, groups, 4, one)
                                            : element.bytes == 8 && pack_words(bits, numbers, groups, 8, one);
    return plain ? 8 * groups : pack_slowly(element, bits, numbers, groups);
}

static void unpack_bytes(uint8_t *numbers, const uint8_t *bits, size_t groups)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < groups; i++) {
        const uint64_t word = bits[i] * DIAGONAL >> 7 & LOW_BITS;
        memcpy(numbers + 8 * i, &word, sizeof word);
    }
}

static inline __attribute__((always_inline)) void unpack_words(uint8_t *numbers, const uint8_t *bits,
                                                               size_t groups, size_t size, const number *one)
{
    uint8_t nibbles[16][4 * LONG_DOUBLE_BYTES] = {0};
    for (size_t nibble = 0; nibble < 16; nibble++)
        for (size_t j = 0; j < 4; j++)
            if (nibble >> (3 - j) & 1)
                memcpy(nibbles[nibble] + j * size, one->bytes, size);
    for (size_t i = 0; i < groups; i++) {
        const uint8_t byte = bits[i];
        memcpy(numbers + 8 * i * size, nibbles[byte >> 4], 4 * size);
        memcpy(numbers + (8 * i + 4) * size, nibbles[byte & 15], 4 * size);
    }
}

void ls_elements_unpack(ls_element element, uint8_t *numbers, const uint8_t *bits, size_t groups)
{
    if (element.bytes == 1) {
        unpack_bytes(numbers, bits, groups);
        return;
    }
    const number one = one_of(element);
    if (element.bytes == 2)
        unpack_words(numbers, bits, groups, 2, &one);
    else if (element.bytes == 4)
        unpack_words(numbers, bits, groups, 4, &one);
    else if (element.bytes == 8)
        unpack_words(numbers, bits, groups, 8, &one);
    else
        unpack_words(numbers, bits, groups, LONG_DOUBLE_BYTES, &one);
}
