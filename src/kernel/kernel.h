/* The kernels: one pure function for each instruction set, which steps a panel several generations. */
#ifndef LS_KERNEL_H
#define LS_KERNEL_H

#include "kernel/arithmetic.h"
#include "kernel/rule.h"

#include <stdatomic.h>

enum {
    LS_MAX_DEPTH = 64,  /* The bits of count_when. */
    LS_BLOCK_ROWS = 64, /* What a generation works on: 16 KiB with AVX-512, in the first-level cache. */
};

/* Vectors that lie one above the other, with a cell in each bit. The same bit of `west` and of `east` is the
 * cell's neighbour on that side. Each has two rows more than are stepped, and `to` is apart from them, or
 * else is `centre`. */
typedef struct {
    void *to;
    const void *west, *centre, *east;
    size_t stride; /* In vectors. */
    int64_t rows;  /* An even number. */
} ls_cell_column;

/* A rule of range 1 that is not B/S. Each engine lays its cells out in columns for it, and so needs no code
 * of its own for any such rule. */
typedef struct {
    void (*step)(const void *table, const ls_cell_column *column);
    const void *table;
} ls_column_rule;

/* `depth` generations of a board's rows, from one buffer to another. Rows are packed as in PBM. */
typedef struct {
    const uint8_t *src;
    uint8_t *dst;
    size_t src_stride, dst_stride;
    int64_t src_y, dst_y;   /* The rows at src and dst. */
    const uint8_t *carried; /* The end of the rows before src_y, if any are read. */

    int64_t width;
    int64_t live_top, live_bottom; /* Rows outside these stay dead, and are never read. */
    int64_t wrap_rows;             /* If not 0, row y is read at y modulo this. */
    bool wrap_columns;

    lifesimd_rule rule;
    int32_t depth;        /* From 1 to the kernel's. */
    ls_column_rule other; /* If it is set, it takes the place of `rule`. */

    /* Where bit g is set, the live cells inside `counted` after g + 1 generations add to populations[g]. */
    uint64_t count_when;
    ls_rect counted;
    _Atomic uint64_t *populations;
} ls_step;

static inline const uint8_t *ls_step_row(const ls_step *step, int64_t y)
{
    const int64_t row = (step->wrap_rows ? ls_modulo(y, step->wrap_rows) : y) - step->src_y;
    return (row < 0 ? step->carried : step->src) + row * (ptrdiff_t)step->src_stride;
}

/* How many of the rows from y on lie src_stride apart. */
static inline int64_t ls_step_rows_together(const ls_step *step, int64_t y)
{
    if (step->wrap_rows)
        return step->wrap_rows - ls_modulo(y, step->wrap_rows);
    return y < step->src_y ? step->src_y - y : INT64_MAX;
}

/* The columns that a kernel steps at once, in bytes of a row. It reads a halo round those it writes. */
typedef struct {
    int64_t read_from; /* Negative where the halo wraps. */
    int64_t write_from, write_to;
    int32_t vectors; /* 2 or 4. */
    bool ring;       /* It is exactly the torus's width, and wraps without a halo. */
} ls_strip;

/* Writes a strip of the rows from top to bottom, and reads `depth` more above and below. It touches no
 * byte outside the rows. The workspace is 64-byte aligned, and has room for at least 2 * depth + 2 rows of
 * four vectors. */
typedef void ls_panel_fn(const ls_step *step, ls_strip strip, int64_t top, int64_t bottom, void *workspace,
                         size_t workspace_bytes);

enum { LS_NUMBER_GROUP = 64 };

typedef enum { LS_ISA_AVX512, LS_ISA_AVX2, LS_ISA_NEON, LS_ISA_PORTABLE, LS_ISA_COUNT } ls_isa;

/* An array with an entry for each instruction set that this architecture has. */
#if defined(__x86_64__)
#define LS_BY_ISA(name)                                                                                   \
    {                                                                                                     \
        [LS_ISA_AVX512] = name##_avx512, [LS_ISA_AVX2] = name##_avx2, [LS_ISA_PORTABLE] = name##_portable \
    }
#elif defined(__aarch64__)
#define LS_BY_ISA(name)                                                  \
    {                                                                    \
        [LS_ISA_NEON] = name##_neon, [LS_ISA_PORTABLE] = name##_portable \
    }
#else
#define LS_BY_ISA(name)                     \
    {                                       \
        [LS_ISA_PORTABLE] = name##_portable \
    }
#endif

typedef struct {
    ls_isa isa;
    int32_t vector_bytes;
    int32_t depth; /* The fastest: deeper panels spend more on halos than they save on loading. */
    ls_panel_fn *panel;
    uint64_t (*count)(const uint8_t *bytes, size_t length);
    lifesimd_status (*step_ints)(int *cells, int64_t width, int64_t height, lifesimd_rule rule, bool torus);

    /* Between packed rows and rows with a byte for each cell, which have no gap between them. Packing returns
     * false if a byte is neither 0 nor 1. Neither touches a byte outside the rows. */
    bool (*pack)(uint8_t *rows, size_t stride, const uint8_t *cells, size_t width, size_t height);
    void (*unpack)(uint8_t *cells, const uint8_t *rows, size_t stride, size_t width, size_t height);

    /* Between such bytes and numbers of 2, 4 or 8 bytes, in which 1 has the bits `one`. The count is a
     * multiple of LS_NUMBER_GROUP. Narrowing returns false if a number has other bits than those of 0 and 1.
     */
    bool (*narrow)(uint8_t *cells, const uint8_t *numbers, size_t count, uint32_t bytes, uint64_t one);
    void (*widen)(uint8_t *numbers, const uint8_t *cells, size_t count, uint32_t bytes, uint64_t one);
} ls_kernel;

extern const ls_kernel ls_kernel_avx512, ls_kernel_zen_avx512, ls_kernel_avx2, ls_kernel_neon,
    ls_kernel_portable;
extern const char *const ls_isa_names[LS_ISA_COUNT];

/* NULL if this CPU cannot run it. */
const ls_kernel *ls_kernel_for(ls_isa isa);
const ls_kernel *ls_kernel_best(void);

/* Whether this CPU has AVX-512's permutes of bytes, VBMI. */
bool ls_cpu_permutes_bytes(void);

int64_t ls_strip_count(const ls_kernel *kernel, const ls_step *step);
ls_strip ls_strip_at(const ls_kernel *kernel, const ls_step *step, int64_t index);

/* A panel of narrow rows is folded, as folded.h tells. These give the rows that a fold holds to write those
 * from top to bottom, and how many of so many rows each lane gets. */
ls_rect ls_fold_rows(const ls_step *step, int64_t top, int64_t bottom);
int64_t ls_fold_band_rows(int32_t vector_bytes, int64_t rows);

/* How many of a panel's rows each fold writes, or 0 if the strip is faster. */
int64_t ls_fold_piece_rows(int32_t vector_bytes, const ls_step *step, ls_strip strip, int64_t top,
                           int64_t bottom, size_t workspace_bytes);

/* The workspace in which a board folds at full speed, or 0 if it is too wide to be folded. */
size_t ls_fold_workspace_bytes(const ls_kernel *kernel, int64_t width, int64_t height, int32_t depth);

/* A step over a whole board with the same stride on both sides. */
ls_step ls_step_whole(uint8_t *dst, const uint8_t *src, size_t stride, int64_t width, int64_t height,
                      bool wrap_columns, bool wrap_rows);

/* The checks that the public functions share. */
bool ls_valid_board(size_t width, size_t height, size_t row_bytes, size_t stride_bytes, lifesimd_rule rule,
                    lifesimd_edges edges);

#endif
