/* Matrices of 0 and 1 as text. One reader takes every dialect; the five formats differ in what they write. */
#ifndef LS_MATRIX_H
#define LS_MATRIX_H

#include "format/format.h"
#include "format/text.h"

extern const ls_format ls_format_txt, ls_format_csv, ls_format_tsv, ls_format_json, ls_format_matlab;

/* The dialect of a file's first bytes, or NULL. A single column is given as `single_column`. */
const ls_format *ls_matrix_dialect(ls_span head, const ls_format *single_column);

/* survey.c: what a line is, judged from its start. */

typedef enum {
    LS_LINE_BLANK,    /* Or a comment, or only separators. */
    LS_LINE_TITLE,    /* Words, or the numbers of the columns. */
    LS_LINE_CELLS,    /* Though perhaps with a wrong value. */
    LS_LINE_BRACKETS, /* The start of a matrix in brackets. */
} ls_line_kind;

typedef struct {
    ls_line_kind kind;
    char separator;    /* One of ",;|\t", or ' ' for any white space. */
    bool starts_empty; /* Its first field is empty. */
    bool one_cell;     /* It could be a row of any dialect. */
    bool numbers_two;  /* ",0,1": the column numbers of a table, if row numbers follow. */
    bool numbers_columns;
    bool like_a_row; /* A title that has cells among its words. */
    bool damaged;    /* A title with a label, as in "A = 0110", or other signs for cells: "0OO0", ".11.". */
    int64_t run;     /* The most cells side by side in a title of words. */
    int64_t fields;  /* Up to a limit. */
    size_t bracket;  /* Where the first bracket is. */
} ls_line_survey;

ls_line_survey ls_survey_line(ls_span line);

/* Whether text ends by changing a matrix that exists, as "A(2:3,2:4) =" and "A +=" do. */
bool ls_assigns_part(ls_span text);

/* values.c: cells from text. */

/* 0, 1, or one of these. */
enum { LS_OTHER_NUMBER = 2, LS_NO_NUMBER = 3 };
int ls_value_of(ls_span token);

enum { LS_MATRIX_FLAGS = 32768 };

/* Rows gather a byte per cell, each padded to a multiple of 8, and move on to the spool packed. */
typedef struct {
    ls_text text;
    ls_bytes *spool;
    uint64_t spooled_bytes;
    int64_t width, height;
    int64_t x;                     /* The cells so far in this row. */
    uint64_t groups, first_groups; /* Hashes of where this row and the first have several digits together. */
    int64_t last_group;            /* Its cells; 0 if this row has none. */
    bool any_dead, any_live;
    size_t filled;
    uint8_t flags[LS_MATRIX_FLAGS + 8];
} ls_matrix;

/* Reads one value or more of a row. *separated tells whether a separator after the last was read too. */
lifesimd_status ls_matrix_read_values(ls_matrix *matrix, char separator, bool *separated);

/* Does nothing if the row has no cell. */
lifesimd_status ls_matrix_end_row(ls_matrix *matrix);

lifesimd_status ls_matrix_flush(ls_matrix *matrix);

bool ls_starts_comment(ls_span text);

/* Skips one blank, or a comment up to its line end. */
bool ls_matrix_skip_filler(ls_text *text);

/* 1 for a line that opens one of MATLAB's block comments, -1 for one that closes it, else 0. */
int ls_block_comment_step(ls_span line);

/* At the start of a line: if that opens a block comment, moves to the end of the line that closes it. */
lifesimd_status ls_matrix_skip_block(ls_text *text);

/* lines.c and brackets.c: the two grammars. */

lifesimd_status ls_matrix_read_text(ls_matrix *matrix);
lifesimd_status ls_matrix_read_brackets(ls_matrix *matrix);

/* write.c */

typedef struct {
    const char *opening, *between_rows, *closing;
    char separator; /* Or 0. */
} ls_matrix_style;

lifesimd_status ls_matrix_open_sink(ls_bytes *out, const ls_meta *meta, const ls_matrix_style *style,
                                    ls_sink **sink);
uint64_t ls_matrix_disk_bytes(const ls_meta *meta, const ls_matrix_style *style);

#endif
