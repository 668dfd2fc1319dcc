/* Matrices of 0 and 1 as text. One reader takes every dialect, and the formats differ in what they write. */
#ifndef LS_MATRIX_FORMATS_H
#define LS_MATRIX_FORMATS_H

#include "format/format.h"
#include "format/span.h"

extern const ls_format ls_format_txt, ls_format_spaced, ls_format_csv, ls_format_tsv, ls_format_json,
    ls_format_matlab;

/* The dialect of a file's first bytes, or NULL. A single column is given as `single_column`. */
const ls_format *ls_matrix_dialect(ls_span head, const ls_format *single_column);

/* octave.c: the text that Octave's `save` writes unless it is told otherwise. It counts as txt. */

bool ls_octave_recognise(ls_span head);
lifesimd_status ls_octave_read(ls_bytes *in, const ls_read_options *options, ls_board *board);

/* write.c */

typedef struct {
    const char *opening, *between_rows, *closing;
    char separator; /* Or 0. */
} ls_matrix_style;

lifesimd_status ls_matrix_open_sink(ls_bytes *out, const ls_meta *meta, const ls_matrix_style *style,
                                    ls_sink **sink);
uint64_t ls_matrix_disk_bytes(const ls_meta *meta, const ls_matrix_style *style);

#endif
