/* lifesimd_board: making one, its options, and advancing it. */
#include "library/board.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/pool.h"
#include "board/tiles/tilemap.h"
#include "engine/advance.h"
#include "rows/placement.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void set_limits(lifesimd_board *self)
{
    const ls_options *o = &self->options;
    self->ctx.threads = self->knows_machine ? ls_options_threads(o) : 1;
    self->ctx.budget_bytes =
        self->knows_machine || o->memory_bytes ? ls_options_budget(o) : LS_SMALL_WORK_BUDGET;
}

void ls_call_begin(lifesimd_board *self)
{
    self->ctx.status = LIFESIMD_OK;
    self->ctx.message[0] = '\0';
}

/* A board that has grown counts as large work too. */
void ls_call_expect(lifesimd_board *self, ls_rect area, uint64_t generations)
{
    /* A pattern on the plane can grow, and even a thin one fills whole tiles. */
    const double margin = 64 + (ls_is_unbounded(&self->board) ? 2 * (double)generations : 0);
    const double cells = ((double)area.width + margin) * ((double)area.height + margin) * (double)generations;
    if (cells < LS_LARGE_WORK && self->ctx.used_bytes < LS_SMALL_WORK_BUDGET / 4)
        return;
    self->ctx.scratch_folder = ls_temporary_folder();
    if (!self->knows_machine) {
        self->knows_machine = true;
        set_limits(self);
    }
}

/* No thread outlives a call, so that a program may fork between calls. */
lifesimd_status ls_call_end(lifesimd_board *self)
{
    ls_pool_stop(&self->ctx);
    if (self->ctx.cancel)
        self->cancel = false;
    self->ctx.cancel = NULL;
    self->ctx.subject = NULL;
    return self->ctx.status;
}

lifesimd_status ls_call_allow_cancel(lifesimd_board *self)
{
    self->ctx.cancel = &self->cancel;
    return ls_poll(&self->ctx);
}

lifesimd_status ls_call_require(lifesimd_board *self, const void *pointer, const char *name)
{
    return pointer ? LIFESIMD_OK : ls_fail(&self->ctx, LIFESIMD_EINVAL, "%s is NULL", name);
}

lifesimd_status ls_call_require_shape(lifesimd_board *self)
{
    const ls_read_options *given = &self->options.read;
    if (!given->has_grid || !ls_is_unbounded(&self->board) ||
        ls_grids_equal(&given->grid, &self->board.meta.world.grid))
        return LIFESIMD_OK;
    return ls_fail(&self->ctx, LIFESIMD_EINVAL, "the edges '%s' need a size; set \"size\", or load a board",
                   ls_edges_text(&given->grid, (ls_rect){0}).text);
}

static lifesimd_board *new_empty(void)
{
    lifesimd_board *self = calloc(1, sizeof *self);
    if (self) {
        ls_context_init(&self->ctx, LS_SMALL_WORK_BUDGET, 1);
        self->stepper = (ls_stepper){&self->ctx, ls_kernel_best(), .keeps_whole = true};
        self->board = (ls_board){.ctx = &self->ctx, .meta.world = ls_life_on(&ls_grid_plane)};
    }
    return self;
}

lifesimd_board *lifesimd_board_new(void)
{
    lifesimd_board *self = new_empty();
    ls_tilemap *none = NULL;
    if (!self || ls_tilemap_new(&self->ctx, &none) != LIFESIMD_OK) {
        free(self);
        return NULL;
    }
    ls_board_set_cells(&self->board, &ls_form_tiles, none);
    return self;
}

void lifesimd_board_free(lifesimd_board *board)
{
    if (board)
        ls_board_close(&board->board);
    free(board);
}

static lifesimd_status copy_into(lifesimd_board *self, lifesimd_board *copy)
{
    const ls_board *board = &self->board;
    copy->options = self->options;
    copy->knows_machine = self->knows_machine;
    copy->stepper.kernel = self->stepper.kernel;
    copy->stepper.forced = self->stepper.forced;
    copy->ctx.budget_bytes = self->ctx.budget_bytes;
    copy->ctx.threads = self->ctx.threads;
    LS_TRY(ls_board_copy(board, board->meta.area, ls_board_form(board), UINT64_MAX, &copy->board));
    if (!board->meta.comments)
        return LIFESIMD_OK;
    const size_t bytes = strlen(board->meta.comments) + 1;
    copy->board.meta.comments = ls_alloc(&copy->ctx, bytes);
    if (copy->board.meta.comments)
        memcpy(copy->board.meta.comments, board->meta.comments, bytes);
    return copy->ctx.status;
}

lifesimd_board *lifesimd_board_copy(lifesimd_board *board)
{
    if (!board)
        return NULL;
    ls_call_begin(board);
    lifesimd_board *copy = new_empty();
    if (!copy || copy_into(board, copy) != LIFESIMD_OK) {
        ls_record_failure(&board->ctx, LIFESIMD_ENOMEM, 0, "%s", copy ? copy->ctx.message : "out of memory");
        lifesimd_board_free(copy);
        copy = NULL;
    }
    ls_call_end(board);
    return copy;
}

/* An edit wakes every tile, so rows are better as soon as they take less room. They are also the way out for
 * tiles that fill the budget, since rows can go to scratch. */
bool ls_edits_suit_rows(const lifesimd_board *self, ls_rect area, uint64_t tile_bytes)
{
    const uint64_t row_bytes = ls_packed_bytes(area.width, area.height);
    const bool crowded = tile_bytes > self->ctx.budget_bytes / 2 && row_bytes <= LS_LARGEST_SCRATCH_BYTES;
    return (!self->stepper.forced || self->stepper.forced->form == &ls_form_rows) &&
           (row_bytes <= tile_bytes || crowded);
}

/* Puts the cells on a board of another size, where they keep their coordinates. */
static lifesimd_status resize(lifesimd_board *self, const ls_grid *new_grid, ls_rect size)
{
    ls_board *board = &self->board;
    ls_rect box;
    ls_call_expect(self, size, 1);
    LS_TRY(ls_board_box(board, &box));
    const ls_rect area = ls_grid_area(new_grid, size, box);
    if (!ls_rect_holds(area, box))
        return ls_fail(&self->ctx, LIFESIMD_EINVAL,
                       "live cells would lie outside the %s board: they reach from %" PRId64 ",%" PRId64
                       " to %" PRId64 ",%" PRId64,
                       ls_sides_text(ls_grid_sides(new_grid, size)).text, box.x, box.y, box.x + box.width - 1,
                       box.y + box.height - 1);
    const uint64_t tile_bytes = ls_min_u(ls_board_live_bytes(board), ls_tile_bytes_for(box, UINT64_MAX));
    const bool as_rows = !ls_grid_has(new_grid, LS_AXIS_OPEN) && ls_edits_suit_rows(self, area, tile_bytes);
    /* On the plane, nothing shows beyond the old edges. */
    const ls_grid grid = board->meta.world.grid;
    board->meta.world.grid = ls_grid_plane;
    const lifesimd_status status =
        ls_board_convert(board, as_rows ? area : box, as_rows ? &ls_form_rows : &ls_form_tiles, UINT64_MAX);
    board->meta.world.grid = grid;
    LS_TRY(status);
    board->meta.area = area;
    return LIFESIMD_OK;
}

static lifesimd_status reshape(lifesimd_board *self, const ls_read_options *given, bool new_size)
{
    ls_meta *meta = &self->board.meta;
    ls_grid grid = given->has_grid                       ? given->grid
                   : ls_grid_is_plane(&meta->world.grid) ? ls_grid_dead
                                                         : meta->world.grid;
    const bool resizes = !ls_grid_is_plane(&grid) && (ls_is_unbounded(&self->board) || new_size);
    const ls_rect size = given->width ? (ls_rect){0, 0, given->width, given->height}
                                      : (ls_rect){0, 0, given->girth, given->girth};
    if (resizes && !size.width)
        return LIFESIMD_OK;
    LS_TRY(ls_grid_fit(&self->ctx, "edges", &grid, resizes ? size : meta->area));
    LS_TRY(resizes ? resize(self, &grid, size) : LIFESIMD_OK);
    meta->world.grid = grid;
    return LIFESIMD_OK;
}

/* On a board, a rule's suffix is as good as setting the size and the edges. */
static bool take_suffix(ls_options *options)
{
    const bool has_suffix = options->has_suffix;
    if (has_suffix && !ls_grid_is_plane(&options->suffix.grid))
        options->read.width = options->read.height = 0;
    options->read = ls_options_read(options);
    options->has_suffix = false;
    return has_suffix;
}

static const char *option_name_at(size_t index)
{
    static const char *const names[] = {"rule",   "size",   "edges", "threads",  "memory",
                                        "engine", "kernel", "live",  "variable", NULL};
    return names[index];
}

static lifesimd_status set_option(lifesimd_board *self, const char *name, const char *value)
{
    if (ls_name_find(option_name_at, name) < 0)
        return ls_fail(&self->ctx, LIFESIMD_EINVAL, "a board has no option '%.200s'; give %s", name,
                       ls_name_list_of(option_name_at).text);
    ls_options changed = self->options;
    const ls_kernel *kernel = NULL;
    LS_TRY(ls_options_set(&self->ctx, &changed, name, value));
    LS_TRY(ls_options_kernel(&self->ctx, &changed, &kernel));
    const bool new_size = take_suffix(&changed) || strcmp(name, "size") == 0;
    /* A tube's side lasts only as long as its suffix gives the shape. */
    if (strcmp(name, "size") == 0 || strcmp(name, "edges") == 0)
        changed.read.girth = 0;
    if (new_size || strcmp(name, "edges") == 0)
        LS_TRY(reshape(self, &changed.read, new_size));
    if (strcmp(name, "rule") == 0)
        self->board.meta.world.rule = changed.read.rule;
    if (strcmp(name, "memory") == 0)
        LS_TRY(ls_board_shrink(&self->board, ls_options_budget(&changed)));
    self->options = changed;
    self->stepper.kernel = kernel;
    self->stepper.forced = changed.engine;
    set_limits(self);
    return LIFESIMD_OK;
}

lifesimd_status lifesimd_board_set(lifesimd_board *board, const char *name, const char *value)
{
    if (!board)
        return LIFESIMD_EINVAL;
    ls_call_begin(board);
    set_option(board, name ? name : "", value);
    return ls_call_end(board);
}

static lifesimd_status advance(lifesimd_board *self, uint64_t generations)
{
    const ls_meta *meta = &self->board.meta;
    LS_TRY(ls_call_require_shape(self));
    if (generations > UINT64_MAX - meta->generation)
        return ls_fail(&self->ctx, LIFESIMD_EINVAL, "the generation would pass 2^64 - 1; run fewer");
    LS_TRY(ls_call_allow_cancel(self));
    ls_call_expect(self, meta->area, generations);
    self->stepper.period = 0; /* The cells or the world may have been changed. */
    return ls_advance(&self->stepper, &self->board, generations);
}

lifesimd_status lifesimd_board_advance(lifesimd_board *board, uint64_t generations)
{
    if (!board)
        return LIFESIMD_EINVAL;
    ls_call_begin(board);
    advance(board, generations);
    board->stepper.skips_review = false;
    return ls_call_end(board);
}

void lifesimd_board_cancel(lifesimd_board *board)
{
    if (board)
        board->cancel = true;
}

lifesimd_window lifesimd_board_area(const lifesimd_board *board)
{
    if (!board)
        return (lifesimd_window){0};
    const ls_rect area = ls_grid_sides(&board->board.meta.world.grid, board->board.meta.area);
    return (lifesimd_window){0, 0, area.width, area.height};
}

uint64_t lifesimd_board_generation(const lifesimd_board *board)
{
    return board ? board->board.meta.generation : 0;
}

const char *lifesimd_board_message(const lifesimd_board *board)
{
    return board ? board->ctx.message : "";
}

const char *lifesimd_board_warnings(const lifesimd_board *board)
{
    return board ? board->ctx.warnings : "";
}
