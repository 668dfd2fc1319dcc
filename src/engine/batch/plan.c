/* How a batch is run: arithmetic from its size, its generations, the budget and the threads. */
#include "base/memory.h"
#include "base/pool.h"
#include "engine/batch/group.h"

/* Beyond this a group's slices leave the caches, and the dense engine is about as quick. */
#define MOST_GROUP_BYTES (4 * LS_MIB)

/* A chunk this large stays in the caches between its reading and its writing. */
#define CHUNK_BYTES (1 * LS_MIB)

/* In a search for repeats, slots stand empty at the end of each chunk. So many groups make that a small
 * share. */
enum { SEARCHED_GROUPS = 512 };

/* Each thread gets at least so many groups or boards of a chunk, since it waits for the others at the end. */
enum { LEAST_PIECES = 16 };

#define LARGE_BOARD_BYTES (128 * LS_KIB)

/* How many copies of a board its engine may want, with those of a search. */
enum { BOARD_COPIES = 8 };

/* Costs are in nanoseconds, as measured on AMD's Zen 5. */
#define SLICE_STEP_COST 1.3
#define SLICING_COST 20.0
#define BOARD_COST 1000.0
#define BOARD_STEP_COST 22.0
#define VECTOR_STEP_COST 2.2
#define COPYING_COST 0.1
/* A search for repeats takes so many times as long as its steps, and on a board alone this much more. */
#define SLICED_SEARCH_FACTOR 8.0
#define BOARD_SEARCH_FACTOR 4.0
#define BOARD_SEARCH_COST 100e3
/* The slowest board of the last group keeps it going for as long as so many more groups would take. */
#define STRAGGLING_GROUPS 3.0
/* A thread is worth starting for this much. */
#define THREAD_COST 200e3

static double steps_of(const ls_batch *batch)
{
    enum { USUAL_STEPS_TO_SETTLE = 1000 };
    return (double)ls_min_u(batch->generations, batch->until_stable ? USUAL_STEPS_TO_SETTLE : UINT64_MAX);
}

static double cells_of(const ls_batch *batch)
{
    return (double)batch->meta.area.width * (double)batch->meta.area.height;
}

/* A slot costs the same whether it holds a board or not. */
static double sliced_cost(const ls_kernel *kernel, const ls_batch *batch)
{
    const double groups = (double)ls_divide_up_u(batch->meta.boards, ls_group_slots(kernel));
    const double stepped = batch->until_stable ? (groups + STRAGGLING_GROUPS) * SLICED_SEARCH_FACTOR : groups;
    return cells_of(batch) * (groups * SLICING_COST + stepped * SLICE_STEP_COST * steps_of(batch));
}

static double alone_cost(const ls_kernel *kernel, const ls_batch *batch)
{
    const double stepping =
        steps_of(batch) * (BOARD_STEP_COST + VECTOR_STEP_COST * cells_of(batch) / ls_group_slots(kernel));
    return (double)batch->meta.boards *
           (BOARD_COST +
            (batch->until_stable ? BOARD_SEARCH_COST + BOARD_SEARCH_FACTOR * stepping : stepping));
}

static bool can_slice(const ls_stepper *stepper, const ls_world *world)
{
    return !stepper->forced && world->rule.family == &ls_family_counts && !ls_grid_is_plane(world->grid) &&
           !world->grid->locate;
}

static uint32_t threads_for(const ls_context *ctx, double cost, uint64_t pieces, uint64_t room_bytes,
                            uint64_t thread_bytes)
{
    const uint64_t worth =
        cost < THREAD_COST * ctx->threads ? (uint64_t)(cost / THREAD_COST) + 1 : ctx->threads;
    const uint64_t fit = room_bytes / ls_add_saturated(thread_bytes, ls_thread_bytes());
    return (uint32_t)ls_min_u(ls_min_u(worth, fit), pieces);
}

ls_batch_plan ls_batch_plan_for(const ls_stepper *stepper, const ls_batch *batch)
{
    const ls_context *ctx = stepper->ctx;
    const ls_kernel *kernel = stepper->kernel;
    const uint64_t boards = ls_max_u(batch->meta.boards, 1);
    const uint64_t board_bytes = ls_packed_bytes(batch->meta.area.width, batch->meta.area.height);
    const uint64_t held_bytes = ls_add_saturated(board_bytes, sizeof(ls_chunk_entry));
    /* Half of the memory is for the threads, and half for the chunk. */
    const uint64_t half_bytes = ls_budget_room(ctx) / 2;
    const uint64_t most_held = ls_max_u(ls_min_u(half_bytes / held_bytes, boards), 1);
    const double copying = (double)boards * cells_of(batch) * COPYING_COST;

    const uint64_t slots = ls_group_slots(kernel);
    ls_batch_plan plan = {LS_BATCH_SLICED, .thread_bytes = ls_group_bytes(kernel, batch)};
    uint64_t boards_per_thread = (batch->until_stable ? SEARCHED_GROUPS : LEAST_PIECES) * slots;
    if (can_slice(stepper, &batch->meta.world) && plan.thread_bytes <= MOST_GROUP_BYTES &&
        sliced_cost(kernel, batch) < alone_cost(kernel, batch))
        plan.threads = threads_for(ctx, copying + sliced_cost(kernel, batch),
                                   ls_divide_up_u(most_held, slots), half_bytes, plan.thread_bytes);
    if (!plan.threads) {
        const uint64_t least_bytes =
            ls_add_saturated(ls_multiply_saturated(board_bytes, BOARD_COPIES), LS_BUDGET_GRACE + LS_MIB);
        plan.threads =
            threads_for(ctx, copying + alone_cost(kernel, batch), most_held, half_bytes, least_bytes);
        /* A large board keeps all threads busy by itself. */
        if (plan.threads < 2 || (board_bytes >= LARGE_BOARD_BYTES && plan.threads < ctx->threads))
            return (ls_batch_plan){LS_BATCH_IN_TURN, ctx->threads, .chunk_boards = 1,
                                   .memory_bytes = board_bytes};
        plan.way = LS_BATCH_APART;
        plan.thread_bytes = half_bytes / plan.threads - ls_thread_bytes();
        boards_per_thread = LEAST_PIECES;
    }
    plan.chunk_boards = ls_min_u(
        most_held, plan.threads * ls_max_u(boards_per_thread, CHUNK_BYTES / held_bytes / slots * slots));
    if (plan.way == LS_BATCH_SLICED && plan.chunk_boards < boards &&
        plan.chunk_boards >= plan.threads * slots)
        plan.chunk_boards -= plan.chunk_boards % (plan.threads * slots);
    plan.memory_bytes = plan.chunk_boards * held_bytes +
                        plan.threads * (plan.way == LS_BATCH_SLICED ? plan.thread_bytes : board_bytes);
    return plan;
}
