#include "engine/cycle.h"

#include "board/compare.h"
#include "board/copy.h"
#include "engine/search.h"

/* Work counts the live cells of each generation, and this much for the step itself. A search that may give
 * up takes as its cap the first power of two, from the least one on, that has more work behind it. That ends
 * it within about a second for a small pattern, and at the same generation on every machine. */
enum { STEP_WORK = 64, MOST_WORK = 1 << 23, LEAST_CAP = 2048 };

/* A branch that is stepped one generation at a time, with what tells most generations apart at no cost. */
typedef struct {
    ls_stepper stepper;
    ls_board board;
    ls_count population;
} walker;

static void close_walker(walker *self)
{
    ls_board_close(&self->board);
}
#define CLOSED_AT_EXIT __attribute__((cleanup(close_walker)))

static lifesimd_status start_walker(walker *self, const ls_stepper *stepper, const ls_board *board)
{
    self->stepper = *stepper;
    LS_TRY(ls_board_branch(board, &self->board));
    self->board.meta.generation = 0;
    return ls_board_population(board, &self->population);
}

static lifesimd_status walk(walker *self, uint64_t generations)
{
    LS_TRY(ls_take_turns(&self->stepper, &self->board, generations));
    LS_TRY(ls_poll(self->board.ctx));
    return ls_board_population(&self->board, &self->population);
}

static lifesimd_status compare(const walker *first, const walker *second, bool *alike)
{
    *alike = false;
    return first->population == second->population ? ls_boards_alike(&first->board, &second->board, alike)
                                                   : LIFESIMD_OK;
}

/* Brent's method: each generation is compared with one that was kept, and that is replaced at twice the
 * distance each time. The first generation is compared too, since most loops start there. It leaves
 * as the cycle's start a generation that is in the cycle, but may not be its first. */
static lifesimd_status find_period(const walker *origin, uint64_t cap, bool may_give_up,
                                   ls_board_cycle *cycle)
{
    walker kept CLOSED_AT_EXIT = {0};
    walker ahead CLOSED_AT_EXIT = {0};
    LS_TRY(start_walker(&ahead, &origin->stepper, &origin->board));
    ls_count work = 0;
    for (uint64_t now = 1, keep_at = 1; now - ls_min_u(now, cap) <= cap; now++) {
        bool alike = false;
        LS_TRY(walk(&ahead, 1));
        const walker *earlier = origin;
        LS_TRY(compare(origin, &ahead, &alike));
        if (!alike && ls_board_is_open(&kept.board))
            LS_TRY(compare(earlier = &kept, &ahead, &alike));
        if (alike) {
            cycle->start = earlier->board.meta.generation;
            cycle->period = now - cycle->start;
            cycle->dx = ahead.board.meta.area.x - earlier->board.meta.area.x;
            cycle->dy = ahead.board.meta.area.y - earlier->board.meta.area.y;
            break;
        }
        work += STEP_WORK + ahead.population;
        if (now < keep_at || now > cap)
            continue;
        /* The generation at the cap is kept for as long again, which finds any cycle that ends by then. */
        cap = may_give_up && now >= LEAST_CAP && work > MOST_WORK ? now : cap;
        keep_at = ls_min_u(ls_multiply_saturated(now, 2), cap);
        ls_board_close(&kept.board);
        kept.board.ctx = ahead.board.ctx;
        kept.population = ahead.population;
        LS_TRY(ls_board_copy(&ahead.board, ahead.board.meta.area, ls_board_form(&ahead.board), UINT64_MAX,
                             &kept.board));
    }
    cycle->searched = cap;
    return LIFESIMD_OK;
}

/* Two boards that are a period apart are first alike at the start of the cycle. */
static lifesimd_status find_start(const walker *origin, ls_board_cycle *cycle)
{
    walker behind CLOSED_AT_EXIT = {0};
    walker ahead CLOSED_AT_EXIT = {0};
    LS_TRY(start_walker(&behind, &origin->stepper, &origin->board));
    LS_TRY(start_walker(&ahead, &origin->stepper, &origin->board));
    LS_TRY(walk(&ahead, cycle->period));
    for (cycle->start = 0;; cycle->start++) {
        bool alike = false;
        LS_TRY(compare(&behind, &ahead, &alike));
        if (alike)
            return LIFESIMD_OK;
        LS_TRY(walk(&behind, 1));
        LS_TRY(walk(&ahead, 1));
    }
}

/* Nothing can move away from a board with edges, so the quicker search serves. */
static lifesimd_status find_in_place(walker *self, uint64_t cap, ls_board_cycle *cycle)
{
    LS_TRY(ls_advance_until_stable(&self->stepper, &self->board, cap, &cycle->period));
    LS_TRY(ls_board_population(&self->board, &self->population));
    const bool died = !self->population && cycle->period == 1;
    cycle->start = self->board.meta.generation - (died ? 0 : cycle->period);
    return LIFESIMD_OK;
}

lifesimd_status ls_find_cycle(const ls_stepper *stepper, const ls_board *board, uint64_t cap,
                              bool may_give_up, ls_board_cycle *cycle)
{
    *cycle = (ls_board_cycle){.searched = cap};
    walker origin CLOSED_AT_EXIT = {0};
    LS_TRY(start_walker(&origin, stepper, board));
    if (!ls_is_unbounded(board))
        return find_in_place(&origin, cap, cycle);
    LS_TRY(find_period(&origin, cap, may_give_up, cycle));
    LS_TRY(cycle->start ? find_start(&origin, cycle) : LIFESIMD_OK);
    cycle->period = cycle->start + cycle->period <= cap ? cycle->period : 0;
    return LIFESIMD_OK;
}
