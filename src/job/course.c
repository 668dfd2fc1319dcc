#include "job/course.h"

#include "board/copy.h"
#include "job/checkpoint.h"

typedef struct {
    ls_run *run;
    ls_stepper *stepper;
    ls_board *board;
    ls_search *search;         /* NULL without --until-stable. */
    ls_checkpoint *checkpoint; /* NULL without --checkpoint. */
} course;

static void heed_search(const course *way)
{
    const ls_trail *trail = &way->search->trail;
    if (!ls_search_found(way->search))
        return;
    way->run->period = trail->period;
    ls_run_end_at(way->run, trail->settled);
}

static lifesimd_status run_leg(const course *way)
{
    ls_board *board = way->board;
    const uint64_t from = board->meta.generation;
    const uint64_t stop = way->search ? ls_search_next(way->search, from) : way->run->last;
    const uint64_t leg = way->checkpoint ? ls_checkpoint_leg(way->checkpoint, stop - from) : stop - from;
    const double started = ls_seconds();
    LS_TRY(ls_advance(way->stepper, board, leg));
    if (way->checkpoint)
        ls_checkpoint_pace(way->checkpoint, leg, ls_seconds() - started);
    if (way->search && from + leg == stop) {
        LS_TRY(ls_search_see(way->search, board));
        heed_search(way);
    }
    if (way->checkpoint && board->meta.generation < way->run->last)
        return ls_checkpoint_save_if_due(way->checkpoint);
    return ls_poll(board->ctx);
}

static lifesimd_status follow(course *way, uint64_t sweep_depth)
{
    ls_run *run = way->run;
    if (run->options->until_stable)
        LS_TRY(ls_search_new(&run->stepper, &run->origin, run->last, &way->search));
    ls_checkpoint checkpoint;
    if (*run->options->checkpoint_path) {
        LS_TRY(ls_checkpoint_resume(&checkpoint, run, way->search ? &way->search->trail : NULL, sweep_depth));
        way->checkpoint = &checkpoint;
    }
    lifesimd_status status = LIFESIMD_OK;
    if (way->search && !run->resumed)
        status = ls_search_see(way->search, way->board);
    if (way->search)
        heed_search(way);
    while (status == LIFESIMD_OK && way->board->meta.generation < run->last)
        status = run_leg(way);
    way->checkpoint = NULL;
    /* A board that was set back has its log still due. */
    return status == LIFESIMD_OK ? ls_log_board(way->stepper->log, way->board) : status;
}

lifesimd_status ls_course_run(ls_run *run, uint64_t sweep_depth)
{
    ls_stepper uncounted = run->stepper;
    uncounted.log = NULL;
    LS_TRY(ls_board_hold(&run->board));
    if (run->options->until_stable)
        LS_TRY(ls_board_keep(&run->board, &run->origin));

    ls_board scout = {0};
    course way = {.run = run, .stepper = &run->stepper, .board = &run->board};
    lifesimd_status status = LIFESIMD_OK;
    if (ls_run_animates(run)) {
        way = (course){.run = run, .stepper = &uncounted, .board = &scout};
        status = ls_board_branch(&run->origin, &scout);
    }
    if (status == LIFESIMD_OK)
        status = follow(&way, sweep_depth);
    ls_board_close(&scout);
    ls_search_free(way.search);
    return status;
}
