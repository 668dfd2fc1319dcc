/* Numbers of 2, 4 or 8 bytes, to and from a byte for each cell. Include a vec_*.h first.
 * These are plain loops of a known count, of which compilers make vector code. */
#ifndef LS_KERNEL_NUMBERS_H
#define LS_KERNEL_NUMBERS_H

#include "kernel/bytes.h"
#include "kernel/kernel.h"

/* One bit of a number tells its cell. */
#define CONVERSIONS(bits)                                                                                   \
    static bool narrow_##bits(uint8_t *restrict cells, const uint8_t *restrict numbers, size_t count,       \
                              uint##bits##_t one)                                                           \
    {                                                                                                       \
        const int32_t telling = __builtin_ctzll(one);                                                       \
        uint##bits##_t stray = 0;                                                                           \
        for (; count >= LS_NUMBER_GROUP;                                                                    \
             count -= LS_NUMBER_GROUP, cells += LS_NUMBER_GROUP, numbers += LS_NUMBER_GROUP * sizeof one) { \
            for (size_t line = 0; line < sizeof one; line++)                                                \
                prefetch_after(numbers + line * LS_NUMBER_GROUP);                                           \
            for (size_t i = 0; i < LS_NUMBER_GROUP; i++) {                                                  \
                uint##bits##_t value = 0;                                                                   \
                memcpy(&value, numbers + i * sizeof value, sizeof value);                                   \
                const uint##bits##_t cell = value >> telling & 1;                                           \
                stray |= (uint##bits##_t)(value ^ (one & -cell));                                           \
                cells[i] = (uint8_t)cell;                                                                   \
            }                                                                                               \
        }                                                                                                   \
        return !stray;                                                                                      \
    }                                                                                                       \
                                                                                                            \
    static void widen_##bits(uint8_t *restrict numbers, const uint8_t *restrict cells, size_t count,        \
                             uint##bits##_t one)                                                            \
    {                                                                                                       \
        for (; count >= LS_NUMBER_GROUP;                                                                    \
             count -= LS_NUMBER_GROUP, cells += LS_NUMBER_GROUP, numbers += LS_NUMBER_GROUP * sizeof one) { \
            for (size_t line = 0; line < sizeof one; line++)                                                \
                prefetch_after(numbers + line * LS_NUMBER_GROUP);                                           \
            for (size_t i = 0; i < LS_NUMBER_GROUP; i++) {                                                  \
                const uint##bits##_t value = (uint##bits##_t)(one & -(uint##bits##_t)cells[i]);             \
                memcpy(numbers + i * sizeof value, &value, sizeof value);                                   \
            }                                                                                               \
        }                                                                                                   \
    }

CONVERSIONS(16)
CONVERSIONS(32)
CONVERSIONS(64)

static bool narrow_numbers(uint8_t *cells, const uint8_t *numbers, size_t count, uint32_t bytes, uint64_t one)
{
    return bytes == 2   ? narrow_16(cells, numbers, count, (uint16_t)one)
           : bytes == 4 ? narrow_32(cells, numbers, count, (uint32_t)one)
                        : narrow_64(cells, numbers, count, one);
}

static void widen_numbers(uint8_t *numbers, const uint8_t *cells, size_t count, uint32_t bytes, uint64_t one)
{
    if (bytes == 2)
        widen_16(numbers, cells, count, (uint16_t)one);
    else if (bytes == 4)
        widen_32(numbers, cells, count, (uint32_t)one);
    else
        widen_64(numbers, cells, count, one);
}

#endif
