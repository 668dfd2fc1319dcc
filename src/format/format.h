/* File formats: one descriptor each, and the two ways in. */
#ifndef LS_FORMAT_H
#define LS_FORMAT_H

#include "board/board.h"
#include "format/picture/theme.h"
#include "io/codec.h"
#include "rows/file/raster.h"

typedef struct ls_format ls_format;
typedef struct ls_picture_sizes ls_picture_sizes;

/* What the user said about the input. It beats what the file says. */
typedef struct {
    const ls_format *format; /* NULL to detect it. */
    int64_t width, height;   /* 0 if not given. */
    int64_t girth;           /* The bounded side of a tube or a strip, if that is all that is given. */
    ls_grid grid;
    ls_rule rule;
    bool has_grid, has_rule;
    bool sized_by_rule; /* The size comes from its suffix. */
    bool prefers_plane; /* A board whose edges nobody states lies on the plane, and not within dead ones. */
    bool invert;
    bool prefer_bits; /* An unknown suffix means raw bits if the length fits the size. */
    bool takes_batch; /* Otherwise one is refused. */
    char live[64];    /* The characters that are live in a picture, in UTF-8. Empty if not given. */
    char variable[LS_LONGEST_VARIABLE + 1];
} ls_read_options;

/* Fills in the cells, and what the file says over the defaults in board->meta. The caller keeps `in` open as
 * long as the board, and closes the board after a failure too. */
typedef lifesimd_status ls_read_fn(ls_bytes *in, const ls_read_options *options, ls_board *board);

/* So many pixels a side for so many cells. One of them is 1. */
typedef struct {
    int64_t pixels, cells;
} ls_scale;

/* How a picture looks. All zero is plain black on white. */
typedef struct {
    ls_theme theme;
    bool lines;     /* Between the cells. */
    int64_t border; /* So many cells of the dead colour are drawn round the board. */
    double fps;     /* Of an animation; 0 lets the format choose. */
} ls_style;

typedef struct {
    /* At most about this many packed bytes will hold a live cell, or LS_SIZE_UNKNOWN for a dense board.
     * With a bound, no room is reserved for the rest. */
    uint64_t live_bytes;
    ls_scale scale;         /* Of a picture; all zero lets the format choose. */
    uint64_t frames;        /* How many an animation has. */
    bool exact;             /* The format may not choose an overview. */
    uint64_t written_bytes; /* If not 0, an animation goes on after so many bytes of an earlier sink's. */
    ls_style style;
} ls_write_options;

struct ls_format {
    const char *name;
    const char *suffixes; /* With their dots, split by spaces. */
    bool binary;          /* Refused on a terminal. */
    bool fixed_stride;    /* Its sink is positional if the bytes are. */
    bool holds_empty;     /* It can hold an empty plane. */
    bool holds_batch;     /* It can hold many boards of one size. */
    bool holds_tree;      /* It writes a square that repeats only once. */
    bool only_cells;      /* It has no room for a rule, edges, a generation or a position. */
    bool animated;        /* Its sink takes frame after frame, and has written each when it returns. */
    bool is_pattern;      /* Its read puts the cells on the board or plane that the options ask for. */

    const ls_picture_sizes *picture; /* NULL unless it is one. */

    /* If not 0, an animation has at most so many frames after the first, and must be told their number. It
     * is then small enough for a checkpoint to hold, and takes written_bytes. */
    uint64_t most_later_frames;

    /* From the first bytes. NULL for a format that content cannot identify. */
    bool (*recognise)(const uint8_t *head, size_t length);

    ls_read_fn *read; /* NULL for a format that is only written. */

    /* The sink covers meta->area. It does not finish or close `out`. NULL for a format that is only read. */
    lifesimd_status (*open_sink)(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink);

    /* Optional: the disk that the uncompressed file will take. */
    uint64_t (*disk_bytes)(const ls_meta *meta, const ls_write_options *options);
};

/* reading.c */

/* For a reader whose cells lie at fixed places: they become the board's rows. A raster that is transposed is
 * read at once, and needs its bytes no longer. */
lifesimd_status ls_read_raster(const ls_raster *raster, ls_board *board);

/* For a reader that goes through its input more than once, and is then done with it: a pipe is copied first.
 */
lifesimd_status ls_read_positional(ls_bytes *in, const ls_read_options *options, ls_board *board,
                                   ls_read_fn *read);

extern const ls_format ls_format_pbm, ls_format_bits, ls_format_npy, ls_format_mat;

/* The area that is written for this one: an empty plane becomes a dead cell, unless the format can hold it.
 */
static inline ls_rect ls_format_area(const ls_format *format, ls_rect area)
{
    const bool empty = !area.width || !area.height;
    return !empty || format->holds_empty ? area
                                         : (ls_rect){0, 0, ls_max(area.width, 1), ls_max(area.height, 1)};
}

/* The table, then NULL. */
const ls_format *ls_format_at(size_t index);

/* A name as --from and --to take it, perhaps followed by ".gz" or ".zst". NULL if unknown. */
const ls_format *ls_format_named(const char *name, ls_codec *codec);

/* By suffix, in either case. *codec is set even if the result is NULL. */
const ls_format *ls_format_of_path(const char *path, ls_codec *codec);

/* The format that OUT's name asks for, if that can be written. *format is NULL if the name asks for none. */
lifesimd_status ls_format_for_output(ls_context *ctx, const char *path, const ls_format **format,
                                     ls_codec *codec);

/* Decompresses, detects and reads, then applies the options, so that board->meta is final. *in may
 * become a wrapper. The caller closes the board and then *in, after a failure too. */
lifesimd_status ls_format_load(ls_bytes **in, const ls_read_options *options, ls_board *board,
                               const ls_format **format);

/* Opens a sink for a window of a board, and first refuses a tree whose cells could not all be written. */
lifesimd_status ls_format_open_sink(const ls_format *format, ls_bytes *out, const ls_board *board,
                                    ls_rect window, const ls_meta *meta, const ls_write_options *options,
                                    ls_sink **sink);

/* Adds to a refusal of too large a file what else a plane could be written as. It returns the status. */
lifesimd_status ls_format_offer_smaller(const ls_board *board, lifesimd_status status);

/* Writes a whole board that ls_board_hold has left. A picture holds every cell. */
lifesimd_status ls_format_save(const ls_format *format, ls_bytes *out, const ls_board *board);

#endif
