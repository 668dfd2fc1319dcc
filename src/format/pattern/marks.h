/* How a picture made of characters is drawn: its marks for live and dead, what separates them, and which
 * lines stand above it. All this is judged from the start of the file, and the reader holds the rest to it.
 */
#ifndef LS_MARKS_H
#define LS_MARKS_H

#include "format/span.h"

/* Each live mark of a plain picture has a further bit of its own, so that a mixture shows. */
enum { LS_MARK_LIVE = 1, LS_MARK_DEAD = 2, LS_MARK_HASH = 128 };

typedef struct {
    uint8_t of_byte[256]; /* 0 for what is no mark, and for all that is not ASCII. */
    const char *live;     /* From --live, which makes all other characters dead. Empty if it was not given. */
    char separator;       /* One of " ,;|\t", or 0. */
    bool has_long_fields; /* The rows have fields, but not of one mark each. */
    bool has_dead_mark;   /* Otherwise dead cells are blanks or empty fields. */
    uint64_t lines_above; /* Up to the first row, if titles or sizes stand there. Otherwise 0. */
    bool is_picture;      /* The text can be taken for a picture, though no option says so. */
} ls_marks;

/* '.' and the usual live marks, as in Life 1.05. */
ls_marks ls_plain_marks(void);

ls_marks ls_survey_marks(ls_span head, const char *live);

/* Moves past one character, which may take several bytes, and gives its mark. */
uint8_t ls_take_cell_mark(const ls_marks *marks, ls_span *text);

bool ls_is_picture_comment(const ls_marks *marks, ls_span line);

#endif
