/* Golly's family of formats: what their readers and writers share. */
#ifndef LS_PATTERN_H
#define LS_PATTERN_H

#include "format/pattern/canvas.h"
#include "format/pattern/marks.h"
#include "format/pattern/nodes.h"
#include "format/text.h"
#include "format/writer.h"

#include <string.h>

extern const ls_format ls_format_rle, ls_format_cells, ls_format_life105, ls_format_life106, ls_format_mc,
    ls_format_dblife, ls_format_mcell;

/* Where in a file the reader is. Only RLE gets past the first part. */
typedef enum { LS_PART_LINES, LS_PART_RUNS, LS_PART_AFTER_END } ls_pattern_part;

/* What a reader has found. The rule, the generation and the comments go straight to the meta. */
typedef struct {
    ls_text text;
    ls_canvas canvas;
    ls_pen pen;
    struct ls_tree *tree; /* If it is set, it has the cells in their places, and the canvas has none. */
    const ls_read_options *options;
    ls_meta *meta;
    size_t comment_bytes;

    int64_t grid_width, grid_height; /* From the rule's suffix, as is meta->world.grid; 0 where it is open. */
    bool cylinder;                   /* The file says that dead sides are joined. */
    bool history;                    /* The rule has LifeHistory's seven states. */

    ls_pattern_part part;
    bool has_rule, states_life;
    bool has_cells;     /* Some were read, live or dead. */
    bool has_signature; /* A header, or a line such as "#Life 1.06", has shown the format. */
    bool has_comments;
    bool in_xlife_block;
    uint64_t most_hashes; /* The length of the longest comment that has only '#', dots and spaces. */
    uint64_t hash_line;   /* The first comment that looks like a row of a picture, or 0. */
    ls_marks marks;
    uint8_t marks_seen; /* Those that a picture has used, ORed together. */
    uint64_t long_run_cells;

    bool positioned;
    int64_t x, y;   /* Golly's coordinates of the canvas's cell 0, 0. */
    ls_rect header; /* The size that the file states; empty if it states none. */
    ls_rect extent; /* What the text spells out, dead cells too. */
} ls_pattern;

/* place.c */

/* An ls_format's read: parses the text, then puts the cells on their board or on the plane. */
lifesimd_status ls_pattern_read(ls_bytes *in, const ls_read_options *options, ls_board *board,
                                lifesimd_status (*parse)(ls_pattern *pattern));

/* Tells that the header is complete, which can make a dense board faster to read. */
lifesimd_status ls_pattern_begin_cells(ls_pattern *pattern);

/* Ends the pen's row, counts it in the extent, and starts `rows` further down at column x. */
lifesimd_status ls_pattern_next_row(ls_pattern *pattern, int64_t x, int64_t rows);

/* Whether the cells will lie on the plane just as the file gives them. The header must be complete. */
bool ls_pattern_stays(const ls_pattern *pattern);

/* Golly's coordinates of the area's first cell. */
ls_rect ls_golly_area(const ls_meta *meta);

/* golly.c */

/* A rule, with or without a suffix such as ":T40,30". What an option overrides need not be supported. */
lifesimd_status ls_pattern_set_rule(ls_pattern *pattern, ls_span text);

/* Takes a comment's mark, such as "#G", only if a blank follows it. */
bool ls_take_mark(ls_span *line, const char *mark);

lifesimd_status ls_pattern_set_generation(ls_pattern *pattern, ls_span *text);

/* Reads two coordinates, split by blanks or a comma. */
bool ls_take_position(ls_span *text, int64_t *x, int64_t *y);

/* Whether a state from 0 to 255 is live. Those that do not reduce to live or dead are refused. */
lifesimd_status ls_pattern_reduce_state(ls_pattern *pattern, uint64_t state, bool *live);

/* Keeps "#", the letter and the text as a comment line, while there is room. */
lifesimd_status ls_pattern_add_comment(ls_pattern *pattern, char letter, ls_span text);

/* Keeps a whole line that starts with "#". */
lifesimd_status ls_pattern_keep_comment(ls_pattern *pattern, ls_span line);

void ls_put_golly_rule(ls_writer *writer, const ls_meta *meta);

/* A cylinder has the suffix of dead edges, and this in a #CXRLE line, where Golly skips what it does not
 * know. */
#define LS_CYLINDER_MARK "Edges=cylinder"
void ls_put_cylinder(ls_writer *writer, const ls_meta *meta, const ls_write_options *options,
                     const char *before);

/* What stands before the text of a name, an author and any other comment. */
typedef struct {
    const char *name, *author, *other;
} ls_comment_marks;
void ls_put_comments(ls_writer *writer, const ls_meta *meta, ls_comment_marks marks);

/* directive.c */

typedef enum {
    LS_DIRECTIVE_NONE,
    LS_DIRECTIVE_RULE,        /* "#R 23/36". */
    LS_DIRECTIVE_MAY_BE_RULE, /* #R with other words, and Xlife's #U and #T. */
    LS_DIRECTIVE_POSITION,    /* "#P 3 -4", or Xlife's #R and #M: where the cells below it go. */
    LS_DIRECTIVE_INCLUDE,     /* Xlife's "#I :gun 3 -4". */
    LS_DIRECTIVE_MAY_INCLUDE, /* #I with one plain word. */
    LS_DIRECTIVE_BEGIN_BLOCK, /* Xlife's "#B gun", if an #E follows. */
    LS_DIRECTIVE_END_BLOCK,
    LS_DIRECTIVE_EXTENSION, /* #CXRLE. */
} ls_directive_kind;

typedef struct {
    ls_directive_kind kind;
    ls_span value; /* What follows the letter. */
    int64_t x, y;  /* Of a position. */
} ls_directive;

/* The line has no blanks at either end. */
ls_directive ls_directive_of(ls_span line);

/* For each line that starts with '#' and that the reader does not obey itself. A rule is obeyed where it can
 * be. All else that would change the cells or the rule is refused, or gets a warning. */
lifesimd_status ls_pattern_heed(ls_pattern *pattern, ls_span line);

/* After the last line. The first refuses or warns if rows with '#' for live cells may have passed for
 * comments. The second refuses a file of comments alone, unless its signature shows that it is an empty
 * pattern. */
lifesimd_status ls_pattern_check_picture(const ls_pattern *pattern);
lifesimd_status ls_pattern_check_cells(ls_pattern *pattern);

/* cells.c */

/* A comment that starts with '!' or '#', as in plaintext. */
lifesimd_status ls_pattern_read_remark(ls_pattern *pattern, ls_span line);

/* picture.c */

/* Reads a row of the pattern's marks up to its line end, with the pen. */
lifesimd_status ls_pattern_read_picture_row(ls_pattern *pattern);

/* pairs.c */

typedef enum {
    LS_NO_PAIRS,
    LS_PAIRS_OR_CELLS, /* All the numbers could be cells. */
    LS_HINTED_PAIRS,   /* The same, but a heading, parentheses or numbers such as 10 suggest pairs. */
    LS_DOUBTFUL_PAIRS, /* A matrix with one wrong value would look so, and so would a size above the pairs. */
    LS_SURE_PAIRS,
} ls_pairs;

/* Whether each line of a file's first bytes is two whole numbers, or may stand above them. */
ls_pairs ls_judge_pairs(ls_span head);

/* Whether a line is one pair, and perhaps a comment, whose text is then left in the span. A failure may move
 * the span too. */
bool ls_take_pair(ls_span *line, int64_t *first, int64_t *second);

/* What a heading such as "x,y" or "row col" says. */
typedef enum { LS_NO_ORDER, LS_X_FIRST, LS_Y_FIRST } ls_pair_order;

typedef struct {
    ls_pair_order order;
    uint64_t numbers, count; /* The lines that hold one number, and the last such number. */
} ls_pairs_heading;

/* Whether a line may stand above the pairs: a comment, a title, a heading or their number. */
bool ls_take_pairs_heading(ls_pairs_heading *heading, ls_span line);

/* runs.c */

/* At a character of a line. The count is 1 if there is none, and a character always follows it. */
lifesimd_status ls_pattern_read_count(ls_pattern *pattern, int64_t *count);

lifesimd_status ls_pattern_draw_long_run(ls_pattern *pattern, bool live, int64_t length);

static inline lifesimd_status ls_pattern_draw_run(ls_pattern *pattern, bool live, int64_t length)
{
    ls_pen *pen = &pattern->pen;
    LS_TRY(ls_pen_make_room(pen));
    if (length > LS_PEN_SLACK / 4 || length > LS_MAX_SIDE - ls_pen_x(pen))
        return ls_pattern_draw_long_run(pattern, live, length);
    memset(pen->flags + pen->used, live, (size_t)length);
    pen->used += (size_t)length;
    return LIFESIMD_OK;
}

/* The halves of RLE and of macrocell that are in files of their own. */

lifesimd_status ls_rle_read_runs(ls_pattern *pattern);
lifesimd_status ls_rle_open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink);
lifesimd_status ls_macrocell_expand(ls_pattern *pattern, ls_nodes *nodes, ls_node root);
uint32_t ls_macrocell_root_level(ls_rect area);
lifesimd_status ls_macrocell_open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                       ls_sink **sink);

#endif
