/* How a batch is run: arithmetic from its size, its generations, the budget and the threads. */
#include "base/memory.h"
#include "base/pool.h"
#include "engine/batch/group.h"

/* In a longer run, a board does better alone, where it can skip its periods. */
#define MOST_SLICED_GENERATIONS ((uint64_t)1 << 24)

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

static bool can_slice(const ls_stepper *stepper, const ls_batch *batch)
{
    const ls_world *world = &batch->meta.world;
    return !stepper->forced && world->rule.reach == 1 && !ls_grid_has(&world->grid, LS_AXIS_OPEN) &&
           !ls_grid_is_askew(&world->grid) &&
           (batch->until_stable || batch->generations <= MOST_SLICED_GENERATIONS);
}

static uint64_t board_bytes(const ls_batch *batch)
{
    return ls_packed_bytes(batch->meta.area.width, batch->meta.area.height);
}

/* What a board takes of its chunk. */
static uint64_t held_bytes(const ls_batch *batch)
{
    return ls_add_saturated(board_bytes(batch), sizeof(ls_chunk_entry));
}

/* Half of the memory is for the chunk, and half for the threads. */
static uint64_t half_bytes(const ls_context *ctx)
{
    return ls_budget_room(ctx) / 2;
}

static uint64_t most_held(const ls_context *ctx, const ls_batch *batch)
{
    return ls_max_u(ls_min_u(half_bytes(ctx) / held_bytes(batch), batch->meta.boards), 1);
}

/* A piece is the boards that a thread takes at once. This gives 0 if not even one thread fits. */
static uint32_t threads_for(const ls_context *ctx, const ls_batch *batch, double cost, uint64_t piece,
                            uint64_t thread_bytes)
{
    cost += (double)batch->meta.boards * cells_of(batch) * COPYING_COST;
    const uint64_t worth =
        cost < THREAD_COST * ctx->threads ? (uint64_t)(cost / THREAD_COST) + 1 : ctx->threads;
    const uint64_t fit = half_bytes(ctx) / ls_add_saturated(thread_bytes, ls_thread_bytes());
    return (uint32_t)ls_min_u(ls_min_u(worth, fit), ls_divide_up_u(most_held(ctx, batch), piece));
}

/* All chunks but the last have as many pieces for each thread. A round is one piece for each. */
static uint64_t chunk_boards(const ls_context *ctx, const ls_batch *batch, uint32_t threads, uint64_t piece,
                             uint64_t least_rounds)
{
    const uint64_t round = ls_max_u(threads * piece, 1);
    const uint64_t most = most_held(ctx, batch);
    const uint64_t wanted =
        ls_max_u(least_rounds * round, threads * CHUNK_BYTES / held_bytes(batch) / round * round);
    return ls_min_u(wanted, most < round || most == batch->meta.boards ? most : most / round * round);
}

/* It has no threads if the boards are not to be sliced. */
static ls_batch_plan plan_sliced(const ls_stepper *stepper, const ls_batch *batch)
{
    const ls_kernel *kernel = stepper->kernel;
    const uint64_t slots = ls_group_slots(kernel);
    const double cost = sliced_cost(kernel, batch);
    ls_batch_plan plan = {LS_BATCH_SLICED, .thread_bytes = ls_group_bytes(kernel, batch)};
    if (!can_slice(stepper, batch) || plan.thread_bytes > MOST_GROUP_BYTES ||
        cost >= alone_cost(kernel, batch))
        return plan;
    plan.threads = threads_for(stepper->ctx, batch, cost, slots, plan.thread_bytes);
    plan.chunk_boards = chunk_boards(stepper->ctx, batch, plan.threads, slots,
                                     batch->until_stable ? SEARCHED_GROUPS : LEAST_PIECES);
    plan.memory_bytes = plan.chunk_boards * held_bytes(batch) + plan.threads * plan.thread_bytes;
    return plan;
}

static ls_batch_plan plan_alone(const ls_stepper *stepper, const ls_batch *batch)
{
    const ls_context *ctx = stepper->ctx;
    const uint64_t bytes = board_bytes(batch);
    const uint64_t least_bytes =
        ls_add_saturated(ls_multiply_saturated(bytes, BOARD_COPIES), LS_BUDGET_GRACE + LS_MIB);
    const uint32_t threads = threads_for(ctx, batch, alone_cost(stepper->kernel, batch), 1, least_bytes);
    /* A large board keeps all threads busy by itself. */
    if (threads < 2 || (bytes >= LARGE_BOARD_BYTES && threads < ctx->threads))
        return (ls_batch_plan){LS_BATCH_IN_TURN, ctx->threads, .chunk_boards = 1, .memory_bytes = bytes};
    const uint64_t boards = chunk_boards(ctx, batch, threads, 1, LEAST_PIECES);
    return (ls_batch_plan){LS_BATCH_APART, threads, boards, half_bytes(ctx) / threads - ls_thread_bytes(),
                           boards * held_bytes(batch) + threads * bytes};
}

ls_batch_plan ls_batch_plan_for(const ls_stepper *stepper, const ls_batch *batch)
{
    const ls_batch_plan sliced = plan_sliced(stepper, batch);
    return sliced.threads ? sliced : plan_alone(stepper, batch);
}
