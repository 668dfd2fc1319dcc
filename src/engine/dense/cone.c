#include "engine/dense/cone.h"

#include "rows/placement.h"
#include "rows/view.h"

/* A cone that stops short of going round a joined axis gets dead ends, which spoil only its halo. */
static void limit(ls_axis *axis, int64_t size, int64_t window_from, int64_t *from, int64_t *length)
{
    if (*axis == LS_AXIS_JOINED && *length >= size) {
        *from = window_from;
        *length = size;
    } else {
        *axis = LS_AXIS_DEAD;
    }
}

ls_rect ls_dense_cone(const ls_stepper *stepper, ls_task *task, const ls_source *source, ls_rect window)
{
    const ls_rect board = {0, 0, source->width, source->height};
    const uint64_t generations = stepper->log && task->generations ? UINT64_MAX : task->generations;
    ls_rect cone = ls_light_cone(task->rule, &task->grid, board, window, generations);
    if ((ls_axis_is_askew(task->grid.x) && cone.width >= board.width) ||
        (ls_axis_is_askew(task->grid.y) && cone.height >= board.height))
        return board;
    limit(&task->grid.x, board.width, window.x, &cone.x, &cone.width);
    limit(&task->grid.y, board.height, window.y, &cone.y, &cone.height);
    return cone;
}

static lifesimd_status run_or_copy(ls_stepper *stepper, ls_task task, ls_source *source, ls_sink *sink)
{
    if (task.generations)
        return ls_dense_run(stepper, task, source, sink);
    return ls_source_copy(source, sink, 1);
}

static lifesimd_status run_trimmed(ls_stepper *stepper, ls_task task, ls_source *source, int64_t x, int64_t y,
                                   ls_sink *sink);

/* Keeps a part of the result in a store, and copies the window at x, y from that. */
static lifesimd_status run_stored(ls_stepper *stepper, ls_task task, ls_source *source, ls_rect part,
                                  int64_t x, int64_t y, ls_sink *sink)
{
    ls_store *store = NULL;
    LS_TRY(ls_store_open(stepper->ctx, part.width, part.height, LS_STORE_EXTRA, &store));
    lifesimd_status status = run_trimmed(stepper, task, source, part.x, part.y, &store->sink);
    ls_view view = ls_view_of(&store->source, (ls_rect){x - part.x, y - part.y, sink->width, sink->height},
                              &ls_grid_torus);
    if (status == LIFESIMD_OK)
        status = ls_source_copy(&view.source, sink, 0);
    ls_source_close(&store->source);
    return status;
}

/* x and y place the sink within the source. It may run round a join. */
static lifesimd_status run_trimmed(ls_stepper *stepper, ls_task task, ls_source *source, int64_t x, int64_t y,
                                   ls_sink *sink)
{
    /* Rows cannot be shifted or joined on their way to a sink that gets them in pieces. */
    const bool round_x = x + sink->width > source->width;
    const bool round_y = y + sink->height > source->height;
    const ls_rect part = {round_x ? 0 : x - x % 8, round_y ? 0 : y,
                          round_x ? source->width : x % 8 + sink->width,
                          round_y ? source->height : sink->height};
    if (part.x != x || part.y != y)
        return run_stored(stepper, task, source, part, x, y, sink);
    ls_trim trim = ls_trim_of(sink, x, y, source->width, source->height);
    return run_or_copy(stepper, task, source, &trim.sink);
}

/* A source that is read only once must be read to its end, so the cone is set aside on the way. */
static lifesimd_status run_from_forward(ls_stepper *stepper, ls_task task, ls_source *source, ls_rect cone,
                                        ls_rect window, ls_sink *sink)
{
    ls_store *store = NULL;
    LS_TRY(ls_store_open(stepper->ctx, cone.width, cone.height, LS_STORE_EXTRA, &store));
    lifesimd_status status =
        run_trimmed(stepper, (ls_task){.rule = task.rule}, source, cone.x, cone.y, &store->sink);
    window.x -= cone.x;
    window.y -= cone.y;
    if (status == LIFESIMD_OK)
        status = ls_dense_window(stepper, task, &store->source, window, sink);
    ls_source_close(&store->source);
    return status;
}

lifesimd_status ls_dense_window(ls_stepper *stepper, ls_task task, ls_source *source, ls_rect window,
                                ls_sink *sink)
{
    const ls_rect board = {0, 0, source->width, source->height};
    if (ls_rect_equal(window, board))
        return run_or_copy(stepper, task, source, sink);

    ls_task within = task;
    const ls_rect cone = ls_dense_cone(stepper, &within, source, window);
    if (ls_rect_equal(cone, board))
        return run_trimmed(stepper, task, source, window.x, window.y, sink);
    if (!source->positional) {
        const bool inside = ls_rect_holds(board, cone);
        return run_from_forward(stepper, inside ? within : task, source, inside ? cone : board, window, sink);
    }
    ls_view view = ls_view_of(source, cone, &task.grid);
    return run_trimmed(stepper, within, &view.source, window.x - cone.x, window.y - cone.y, sink);
}
