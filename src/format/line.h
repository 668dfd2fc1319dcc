/* What a value is, and what a line is, for all text boards. These judge text that is in memory, and read
 * nothing. */
#ifndef LS_LINE_H
#define LS_LINE_H

#include "format/sizes.h"

/* The characters that are live in a picture, unless --live names others. */
#define LS_LIVE_MARKS "O*oXx"

typedef enum { LS_VALUE_0, LS_VALUE_1, LS_VALUE_255, LS_OTHER_NUMBER, LS_WORD } ls_value;

ls_value ls_value_of(ls_span field);

bool ls_starts_comment(ls_span text);

/* Whether a line has three different letters with nothing but spaces between them, as rows of marks seldom
 * do. */
bool ls_has_words(ls_span line);

/* 1 for a line that opens one of MATLAB's block comments, -1 for one that closes it, else 0. */
int32_t ls_block_comment_step(ls_span line);

/* Splits off the next field, whatever the separator. False at the end of the line, or at a comment. */
bool ls_take_field(ls_span *line, ls_span *field);

typedef enum {
    LS_LINE_BLANK, /* Or a comment, or only separators. */
    LS_LINE_TITLE, /* At least as many words as cells, or the numbers of the columns. */
    LS_LINE_ROW,   /* Though perhaps with a wrong value. */
    LS_LINE_LISTS,
    LS_LINE_OBJECT,
} ls_line_kind;

/* No more of a line's fields are looked at. */
enum { LS_SURVEYED_FIELDS = 32 };

typedef struct {
    ls_line_kind kind;
    char separator;    /* One of ",;|\t", or ' ' for any blank. */
    bool starts_empty; /* Its first field is empty. */
    bool counts_up;    /* Its fields are 0, 1, 2 and so on, or 1, 2, 3. */
    int64_t fields;
    int64_t cell_fields, width; /* Those that hold cells, and the cells in them. */
    size_t bracket;             /* Where lists or an object start. */
} ls_line;

ls_line ls_survey_line(ls_span line);

/* Takes a line of numbers as sizes, unless it is a row like the next one below it. */
bool ls_is_sizes(ls_sizes *sizes, ls_span line, ls_line survey, ls_span below);

/* Passes over blank lines and comments, and judges the first other line. */
ls_line ls_survey_next_line(ls_span *text, ls_span *line);

#endif
