/* Rows that are written and then read: positional, concurrent, and all dead when new. */
#ifndef LS_STORE_H
#define LS_STORE_H

#include "rows/rows.h"

/* Closing the source frees the store. The sink needs no finish or close, and may be filled again. */
typedef struct {
    ls_source source;
    ls_sink sink;
    uint8_t *cells; /* NULL if on disk. */
    size_t stride;
} ls_store;

/* Over the caller's rows. */
ls_store ls_store_borrow(ls_context *ctx, uint8_t *cells, int64_t width, int64_t height, size_t stride);

lifesimd_status ls_store_in_memory(ls_context *ctx, int64_t width, int64_t height, ls_store **store);

/* The store in memory that a source belongs to, or NULL. */
ls_store *ls_store_behind(ls_source *source);

/* A scratch file, with holes where it is empty. */
lifesimd_status ls_store_on_disk(ls_context *ctx, int64_t width, int64_t height, ls_store **store);

/* Exchanges the cells of two stores of one size. False unless both are from ls_store_in_memory. */
bool ls_store_swap(ls_store *first, ls_store *second);

#endif
