/* lifesimd's kernels: one generation of a board in the caller's memory.
 *
 * Everything here is in lifesimd-kernel.o as well as in liblifesimd. These functions allocate nothing,
 * start no threads, do no I/O and need no set-up. They use at most 32 KiB of stack, and any number of
 * threads may call them at once on different outputs. Widths and heights count cells, from 1. */
/* Copyright (c) 2026 the lifesimd authors. SPDX-License-Identifier: MIT */
#ifndef LIFESIMD_KERNEL_H
#define LIFESIMD_KERNEL_H

#include <stddef.h>
#include <stdint.h>

/* The release that these headers belong to. lifesimd_version gives that of the library. */
#define LIFESIMD_VERSION_MAJOR 0
#define LIFESIMD_VERSION_MINOR 2
#define LIFESIMD_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add causes: treat every value but LIFESIMD_OK as a failure. */
typedef enum lifesimd_status {
    LIFESIMD_OK = 0,
    LIFESIMD_EINVAL = 1,       /* An argument or option is wrong. Nothing was changed. */
    LIFESIMD_EDATA = 2,        /* The input is malformed, cut off or beyond a stated limit. */
    LIFESIMD_EIO = 3,          /* Reading or writing failed, or the disk is too small. */
    LIFESIMD_ENOMEM = 4,       /* Memory or the memory budget ran out. */
    LIFESIMD_EUNSUPPORTED = 5, /* A valid request that lifesimd or this machine cannot serve. */
    LIFESIMD_ECANCELLED = 6    /* The caller stopped the job. */
} lifesimd_status;

/* For n from 0 to 8: bit n makes a dead cell with n live neighbours live, and bit 16 + n keeps a live
 * one alive. Other bits must be zero. */
typedef uint32_t lifesimd_rule;

#define LIFESIMD_CONWAY 0x000c0008U /* B3/S23 */

typedef enum lifesimd_edges {
    LIFESIMD_DEAD = 0, /* Cells outside the board are always dead, under B0 too. */
    LIFESIMD_TORUS = 1 /* Opposite edges are joined. */
} lifesimd_edges;

/* The release, as "MAJOR.MINOR.PATCH". The string is static. */
const char *lifesimd_version(void);

/* A static sentence fragment for any value, never NULL. */
const char *lifesimd_strerror(lifesimd_status status);

/* Reads "B3/S23", "b3s23", "S23/B3", "23/3" or a name such as "HighLife"; case and spaces are ignored.
 * Returns LIFESIMD_EUNSUPPORTED for another family of rules or a topology suffix, and LIFESIMD_EINVAL
 * for other text. *rule changes only on success. */
lifesimd_status lifesimd_rule_parse(const char *text, lifesimd_rule *rule);

/* One generation in place on a row-major matrix of 0 and 1, with O(1) extra memory.
 * Returns LIFESIMD_EDATA, leaving the matrix unchanged, if a cell has another value, and
 * LIFESIMD_EINVAL for a bad argument. */
lifesimd_status lifesimd_step_ints(int *cells, size_t width, size_t height, lifesimd_rule rule,
                                   lifesimd_edges edges);

/* One generation from src to dst, with the best kernel this CPU has.
 *
 * A row is (width + 7) / 8 bytes with its leftmost cell in the first byte's top bit, as in PBM. Rows
 * start stride_bytes apart in both buffers, at any alignment; bytes between them are never touched.
 * Padding bits are ignored in src and zero in dst.
 * Returns LIFESIMD_EINVAL for a bad argument, or if a row of dst overlaps a row of src. */
lifesimd_status lifesimd_step_bits(uint8_t *dst, const uint8_t *src, size_t width, size_t height,
                                   size_t stride_bytes, lifesimd_rule rule, lifesimd_edges edges);

#ifdef __cplusplus
}
#endif

#endif
