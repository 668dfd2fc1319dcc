/* The reader of matrices. Each rule of its grammar is a function, and the manual has the same rules in words.
 *
 *   file   = { title | sizes } ( table | lists | object )       file.c
 *   table  = { [ row number ] cells [ ";" ] line end }          table.c
 *   lists  = [ label ] ( "[" rows "]" | "[" flat "]" | rows )   lists.c
 *   rows   = { "[" cells "]" | a string of digits }
 *   flat   = { cells ( ";" | line end ) }
 *   object = [ label ] "{" members, one of which is lists "}"   object.c
 *   cells  = { value | digits side by side | separator }        cells.c
 *
 * Blanks and comments may stand anywhere (comments.c). What was skipped, but could have been meant as cells,
 * is judged in doubts.c. */
#ifndef LS_MATRIX_H
#define LS_MATRIX_H

#include "format/format.h"
#include "format/line.h"
#include "format/text.h"

enum { LS_MATRIX_FLAGS = 32768 };

/* A title, as far as it resembles a row. */
typedef struct {
    uint64_t line;
    ls_line survey;
    int64_t signs; /* The most cells, or signs that could stand for cells, that it has side by side. */
    bool bare;     /* It has no other words than a label, as in "A = 0110". */
} ls_title;

typedef struct {
    ls_title titles[LS_MOST_TITLES + 1];
    size_t title_count;

    uint64_t hash_line;    /* The first with a comment such as "#00#", or 0. */
    uint64_t picture_line; /* The same for "#..#". */
    uint64_t indent_line;  /* The first whose spaces could be dead cells, or 0. */
    size_t indent;         /* Of the first row. */
    uint64_t spaces_line;  /* The longest that has only spaces. */
    int64_t spaces;

    bool opens_with_comment, after_blank, after_comment, warned_of_break;
    int64_t rows_together; /* Since the last comment. */
} ls_doubts;

typedef struct {
    ls_text text;
    const ls_read_options *options;
    ls_meta *meta;
    ls_doubts doubts;

    /* How cells are written. */
    char separator;     /* One of ",;|\t", or ' ' for any blank. */
    bool in_list;       /* Brackets end a row, and blanks separate as commas do. */
    bool empty_is_dead; /* The sheet has no zeros. */
    int64_t margin;     /* Otherwise, the empty fields before each row. */
    ls_value live;      /* 1 or 255, once a live cell has come. */
    bool any_zero, any_empty, any_comma;
    bool any_full_row; /* Its last field is not empty. */

    /* The row that is being read. */
    int64_t x, separators;         /* The second counts from the last cell. */
    uint64_t groups, first_groups; /* Hashes of where this row and the first have digits side by side. */
    int64_t last_group;            /* Its cells. */

    /* Rows gather a byte for each cell, padded to a multiple of 8, and move on to the spool packed. */
    int64_t width, height;
    bool by_columns; /* These rows are the columns of the board. */
    ls_bytes *spool;
    size_t filled;
    uint8_t flags[LS_MATRIX_FLAGS + 8];
} ls_matrix;

/* rows.c */

typedef lifesimd_status ls_matrix_parser(ls_matrix *matrix, const void *user);

/* An ls_format's read. The text gives no size up front, so all is parsed before the first row is lent. */
lifesimd_status ls_matrix_read(ls_bytes *in, const ls_read_options *options, ls_board *board,
                               ls_matrix_parser *parse, const void *user);

/* So many cells have been put at flags + filled, where there is room up to LS_MATRIX_FLAGS. */
lifesimd_status ls_matrix_add(ls_matrix *matrix, size_t count);

/* Does nothing if the row has no cell. */
lifesimd_status ls_matrix_end_row(ls_matrix *matrix);

/* The grammar. */

ls_matrix_parser ls_matrix_read_file;
lifesimd_status ls_matrix_read_table(ls_matrix *matrix, ls_line first_row, ls_rect empty_above);
lifesimd_status ls_matrix_read_lists(ls_matrix *matrix, bool is_member);
lifesimd_status ls_matrix_read_object(ls_matrix *matrix);

/* Whether a row of a list starts here: a bracket, or a string of digits. */
bool ls_starts_row(ls_span text);

/* Stops at a line end, at a ';' that is not the separator, and in a list at a bracket or a last "...". */
lifesimd_status ls_matrix_read_cells(ls_matrix *matrix);
lifesimd_status ls_matrix_read_digits(ls_matrix *matrix);
lifesimd_status ls_matrix_add_empty_cells(ls_matrix *matrix, int64_t count);
lifesimd_status ls_matrix_refuse_ellipsis(ls_text *text);

/* comments.c */

/* Skips one blank, or a comment up to its line end. */
bool ls_matrix_skip_filler(ls_matrix *matrix);

/* At the start of a line: if that opens a block comment, moves to the end of the line that closes it. */
lifesimd_status ls_matrix_skip_block(ls_text *text);

/* Whether MATLAB's "..." is next, and joins this line to the one below. */
bool ls_continues_line(ls_text *text);

/* doubts.c */

void ls_note_title(ls_matrix *matrix, ls_line survey);
void ls_note_spaces(ls_matrix *matrix); /* At the start of a line. */
void ls_note_hashes(ls_matrix *matrix); /* At a comment. */
void ls_warn_of_break(
    ls_matrix *matrix); /* At each row, after lines that set after_blank or after_comment. */

/* After the last row of a table: fails or warns. */
lifesimd_status ls_doubts_settle(const ls_matrix *matrix);

#endif
