#include "engine/dense/plan.h"

#include "base/memory.h"
#include "base/pool.h"
#include "world/larger/panel.h"

enum {
    WORKSPACE_DEPTHS = 3,     /* Two are carried rows, and a block has at least one. */
    LOAD_COST = 5,            /* Loading and storing a panel costs about this many generations. */
    CHUNK_DEPTHS = 32,        /* A stage redoes depth / chunk_rows of its work. */
    BAND_DEPTHS = 128,        /* A band reads 2 * depth / band_rows of its rows twice. */
    LEAST_BAND_DEPTHS = 16,   /* A band this short still costs less than meeting the other threads. */
    LEAST_STRIP_BYTES = 2048, /* Each row of a strip is a system call. */
    LEAST_ASKEW_HALO = 16,    /* A smaller one saves less than reading it more often costs. */
    LEAST_SWEEP_REACHES = 6,  /* Four are carried rows, and each chunk has one. */
    DEEPEST_SWEEP = 1 << 20,
    DEEPEST_IN_PLACE = 512, /* Passes in memory are cheap, so deeper ones would only cost memory. */
};

#define CHUNK_BYTES (256 * LS_KIB)      /* Two of them stay in a core's second-level cache. */
#define STRIP_BAND_BYTES (256 * LS_MIB) /* The strips of a band find its rows in the page cache. */
#define LEAST_SWEEP_BYTES (LS_BUDGET_GRACE / 2)
#define SMALL_BOARD_BYTES (512 * LS_KIB)
#define THREAD_BYTES (ls_thread_bytes() + 8 * LS_KIB) /* Its stack, and the allocator's rounding. */
#define FIXED_BYTES (16 * LS_KIB)
#define STAGE_UPDATES_PER_THREAD 6e6 /* Less work does not pay for meeting the other threads. */

static uint64_t board_bytes(const ls_request *request)
{
    return ls_packed_bytes(request->width, request->height);
}

static bool has_strips(const ls_request *request, const ls_plan *plan)
{
    return plan->strip_width < request->width;
}

static bool is_askew(const ls_request *request)
{
    return request->askew_columns || request->askew_rows;
}

/* The generations whose halo is at most so many cells, and at least one. */
static int64_t depth_within(const ls_request *request, int64_t cells)
{
    return request->brief_halo ? 1 : ls_max(cells / request->reach, 1);
}

static int64_t deepest_stage(const ls_request *request)
{
    return request->reach > 1 ? 1 : depth_within(request, request->kernel->depth);
}

static int64_t halo_of(const ls_request *request, const ls_plan *plan)
{
    return plan->sweep_depth * request->reach;
}

static size_t buffer_row_bytes(const ls_request *request, const ls_plan *plan)
{
    return ls_row_bytes(plan->strip_width) + (has_strips(request, plan) || request->askew_columns
                                                  ? 2 * ls_row_bytes(halo_of(request, plan))
                                                  : 0);
}

int64_t ls_plan_carried_rows(const ls_plan *plan)
{
    return (ls_divide_up(plan->sweep_depth, plan->stage_depth) + 1) * 2 * plan->stage_depth * plan->reach;
}

static uint64_t replay_bytes(const ls_request *request, const ls_plan *plan)
{
    return plan->replay ? ls_packed_bytes(request->width, ls_min(2 * halo_of(request, plan), request->height))
                        : 0;
}

static void count_passes(const ls_request *request, ls_plan *plan)
{
    const bool strips = has_strips(request, plan);
    const bool forward_in = request->source == LS_ACCESS_FORWARD;
    const bool forward_out = request->sink == LS_ACCESS_FORWARD;
    const bool on_disk = plan->hold == LS_HOLD_ON_DISK;
    plan->spool_input =
        plan->hold != LS_HOLD_RESIDENT && forward_in &&
        (strips || is_askew(request) || (request->wrap_rows && forward_out && plan->sweeps == 1));
    plan->spool_output = on_disk && forward_out && strips;
    plan->replay = request->wrap_rows &&
                   (plan->hold == LS_HOLD_IN_PLACE || (on_disk && forward_in && !plan->spool_input));
    plan->passes =
        on_disk ? ls_add_saturated(plan->sweeps, (uint64_t)plan->spool_input + plan->spool_output) : 1;
    plan->scratch_stores = (uint32_t)ls_min_u(plan->passes - 1, 2);
    plan->passes = plan->scratch_in_memory ? 1 : plan->passes;
}

void ls_plan_complete(const ls_request *request, ls_plan *plan)
{
    plan->sweeps = ls_divide_up_u(request->generations, (uint64_t)plan->sweep_depth);
    plan->reach = request->reach;
    count_passes(request, plan);
    const uint64_t on_disk = plan->scratch_in_memory ? 0 : plan->scratch_stores;
    const uint64_t copies = (uint64_t)plan->hold - request->in_place + plan->scratch_stores - on_disk;
    const int64_t rows =
        plan->hold == LS_HOLD_RESIDENT ? 0 : ls_plan_carried_rows(plan) + 2 * plan->chunk_rows;
    plan->sweeper_bytes = ls_multiply_saturated((uint64_t)rows, buffer_row_bytes(request, plan));
    plan->buffer_bytes = ls_multiply_saturated(plan->sweeper_bytes, plan->independent ? plan->threads : 1);
    uint64_t bytes =
        ls_add_saturated(ls_multiply_saturated(copies, board_bytes(request)), plan->buffer_bytes);
    const uint64_t populations = 8 * (uint64_t)plan->sweep_depth;
    bytes = ls_add_saturated(bytes, FIXED_BYTES + populations + plan->threads * plan->workspace_bytes +
                                        (plan->threads - 1) * THREAD_BYTES);

    const uint64_t with_replay = ls_add_saturated(bytes, replay_bytes(request, plan));
    plan->replay_on_disk =
        plan->replay && plan->hold == LS_HOLD_ON_DISK && with_replay > request->budget_bytes;
    plan->memory_bytes = plan->replay_on_disk ? bytes : with_replay;
    plan->disk_bytes = ls_add_saturated(ls_multiply_saturated(on_disk, board_bytes(request)),
                                        plan->replay_on_disk ? replay_bytes(request, plan) : 0);
}

static bool fits(const ls_request *request, ls_plan *plan)
{
    ls_plan_complete(request, plan);
    return plan->memory_bytes <= request->budget_bytes;
}

/* Sets a member of the plan to the largest multiple of `unit` up to `most` with which the plan fits, or
 * to `unit` if there is none, and says which. */
static bool maximise(const ls_request *request, ls_plan *plan, int64_t *member, int64_t unit, int64_t most,
                     bool (*test)(const ls_request *, ls_plan *))
{
    int64_t low = 1;
    for (int64_t high = most / unit; low < high;) {
        const int64_t middle = high - (high - low) / 2;
        *member = middle * unit;
        if (test(request, plan))
            low = middle;
        else
            high = middle - 1;
    }
    *member = low * unit;
    return test(request, plan);
}

/* Cuts a sweep into equal stages, none deeper than `deepest`. */
static int32_t stage_depth_for(const ls_request *request, int64_t sweep_depth, int64_t deepest)
{
    deepest = ls_min(deepest, deepest_stage(request));
    return (int32_t)ls_divide_up(sweep_depth, ls_divide_up(sweep_depth, deepest));
}

/* Whether a sweep of this depth fits with stages and chunks that still run at a fair speed. */
static bool depth_fits(const ls_request *request, ls_plan *plan)
{
    const int64_t deepest = ls_clamp(plan->sweep_depth / 12, 1, 8);
    plan->stage_depth = stage_depth_for(request, plan->sweep_depth, deepest);
    plan->chunk_rows = ls_clamp(plan->sweep_depth / 3, 1, 32) * request->reach;
    return fits(request, plan);
}

/* Whether it fits on the narrowest strips whose halos add at most an eighth. */
static bool strip_depth_fits(const ls_request *request, ls_plan *plan)
{
    int64_t bytes = ls_max(LEAST_STRIP_BYTES, 16 * (int64_t)ls_row_bytes(halo_of(request, plan)));
    /* One generation must fit in any budget, though under a wide rule it holds thousands of rows. */
    if (plan->sweep_depth == 1)
        bytes = ls_min(bytes, (int64_t)LEAST_SWEEP_BYTES / (LEAST_SWEEP_REACHES * request->reach));
    plan->strip_width = ls_min(8 * bytes, request->width);
    return depth_fits(request, plan);
}

/* Strips may give up width, so they keep room for chunks that are worth their set-up. */
static bool width_fits(const ls_request *request, ls_plan *plan)
{
    plan->stage_depth = stage_depth_for(request, plan->sweep_depth, 16);
    plan->chunk_rows = ls_max(14, 8 * (int64_t)plan->stage_depth * request->reach);
    return fits(request, plan);
}

static void widen_strips(const ls_request *request, ls_plan *plan)
{
    strip_depth_fits(request, plan);
    const int64_t narrowest = plan->strip_width;
    maximise(request, plan, &plan->strip_width, 8, request->width - 1, width_fits);
    const int64_t strips = ls_divide_up(request->width, ls_max(plan->strip_width, narrowest));
    plan->strip_width =
        ls_min(request->width, 8 * (int64_t)ls_row_bytes(ls_divide_up(request->width, strips)));
}

static int64_t wanted_chunk_rows(const ls_request *request, const ls_plan *plan)
{
    const int64_t row_bytes = (int64_t)buffer_row_bytes(request, plan);
    const int64_t sharing = plan->independent ? 1 : plan->threads;
    const int64_t panels_across = ls_divide_up(row_bytes, 4 * request->kernel->vector_bytes);
    const int64_t rows =
        ls_max(CHUNK_DEPTHS * plan->stage_depth * request->reach * ls_divide_up(sharing, panels_across),
               (int64_t)CHUNK_BYTES * sharing / row_bytes);
    return ls_min(rows, request->height + 2 * halo_of(request, plan));
}

static double relative_cost(const ls_plan *plan)
{
    const double depth = plan->stage_depth;
    return (1 + (depth * plan->reach + 1) / (double)plan->chunk_rows) * (1 + LOAD_COST / depth);
}

/* Spends what the carried rows leave on the fastest mix of stage depth and chunk size. Each chunk starts
 * its sums afresh, so one with fewer rows than the rule reaches would be very slow. */
static bool shape_chunks(const ls_request *request, ls_plan *plan)
{
    const int64_t workspace_rows = (int64_t)plan->workspace_bytes / (4 * request->kernel->vector_bytes);
    ls_plan trial = *plan;
    bool found = false;
    for (int64_t deepest = ls_min(deepest_stage(request), workspace_rows / WORKSPACE_DEPTHS); deepest >= 1;
         deepest = deepest * 3 / 4) {
        trial.stage_depth = stage_depth_for(request, plan->sweep_depth, deepest);
        const bool fitted = maximise(request, &trial, &trial.chunk_rows, request->reach,
                                     wanted_chunk_rows(request, &trial), fits);
        if (!found || (fitted && relative_cost(&trial) < relative_cost(plan)))
            *plan = trial;
        found |= fitted;
    }
    return found;
}

static uint32_t useful_threads(const ls_request *request, double stage_cells, int64_t stage_depth)
{
    const double by_work = stage_cells * (double)(stage_depth + LOAD_COST) / STAGE_UPDATES_PER_THREAD;
    return by_work < 1 ? 1 : by_work < request->threads ? (uint32_t)by_work : request->threads;
}

static ls_plan first_plan(const ls_request *request, ls_hold hold)
{
    const uint64_t panel_row_bytes = 4 * (uint64_t)request->kernel->vector_bytes;
    const uint64_t most_rows = ls_max_u(32, request->budget_bytes / 8 / panel_row_bytes);
    const int64_t depth = (int64_t)ls_min_u(
        request->generations, ls_min_u((uint64_t)deepest_stage(request), most_rows / WORKSPACE_DEPTHS));
    const uint64_t folded_bytes =
        ls_fold_workspace_bytes(request->kernel, request->width, request->height, (int32_t)depth);
    const uint64_t rows = ls_min_u(most_rows, ls_max_u(2 * (uint64_t)depth + LS_BLOCK_ROWS,
                                                       ls_divide_up_u(folded_bytes, panel_row_bytes)));
    const uint64_t workspace_bytes = request->reach > 1 ? LS_LARGER_WORKSPACE_BYTES : rows * panel_row_bytes;
    const uint64_t affordable = 1 + request->budget_bytes / 8 / (workspace_bytes + THREAD_BYTES);
    const double cells = (double)request->width * (double)request->height;
    return (ls_plan){
        .hold = hold,
        .sweep_depth = depth,
        .stage_depth = (int32_t)depth,
        .strip_width = request->width,
        .band_rows = request->height,
        .threads = (uint32_t)ls_min_u(affordable, useful_threads(request, cells, depth)),
        .workspace_bytes = workspace_bytes,
    };
}

/* The deepest halo that a sweep should have. That of a join adds halo / side to the work, and in memory a
 * sweep costs little more than a stage. */
static int64_t deepest_halo(const ls_request *request, const ls_plan *plan)
{
    const int64_t most = plan->hold == LS_HOLD_IN_PLACE ? DEEPEST_IN_PLACE : DEEPEST_SWEEP;
    const int64_t side = request->askew_columns
                             ? ls_min(request->width, request->askew_rows ? request->height : INT64_MAX)
                             : request->height;
    const int64_t stage = request->kernel->depth;
    if (plan->scratch_in_memory)
        return ls_clamp(side / 2, LEAST_ASKEW_HALO, stage);
    if (is_askew(request))
        return ls_clamp(ls_min(side, request->height) / 8, stage, most);
    return request->wrap_rows ? ls_clamp(side / (plan->hold == LS_HOLD_IN_PLACE ? 32 : 1), stage, most)
                              : most;
}

/* Takes the deepest sweeps that fit, and evens them out. */
static bool plan_sweeps(const ls_request *request, ls_plan *plan, bool strips)
{
    int64_t deepest = depth_within(request, deepest_halo(request, plan));
    deepest = (int64_t)ls_min_u((uint64_t)deepest, request->generations);
    /* In memory, larger chunks are worth more than fewer sweeps. */
    maximise(request, plan, &plan->sweep_depth, 1, deepest,
             strips                           ? strip_depth_fits
             : plan->hold == LS_HOLD_IN_PLACE ? width_fits
                                              : depth_fits);
    plan->sweep_depth = (int64_t)ls_divide_up_u(request->generations, plan->sweeps);
    if (strips)
        widen_strips(request, plan);
    if (has_strips(request, plan))
        plan->band_rows = ls_max(BAND_DEPTHS * halo_of(request, plan),
                                 (int64_t)(STRIP_BAND_BYTES / ls_row_bytes(request->width)));
    return shape_chunks(request, plan);
}

/* Threads that sweep parts of their own never meet, and do their own reading and writing. */
static void share_out(const ls_request *request, ls_plan *plan)
{
    const bool concurrent = (plan->spool_input || request->source == LS_ACCESS_CONCURRENT) &&
                            (plan->spool_output || request->sink == LS_ACCESS_CONCURRENT);
    ls_plan trial = *plan;
    trial.independent = true;
    if (concurrent && plan->threads > 1 && plan->hold == LS_HOLD_ON_DISK) {
        if (has_strips(request, plan))
            widen_strips(request, &trial);
        const int64_t threads = plan->threads;
        const int64_t depths_each = request->height / halo_of(request, plan) / threads;
        const int64_t bands =
            depths_each < LEAST_BAND_DEPTHS ? 0 : ls_clamp(depths_each / BAND_DEPTHS, 1, 16) * threads;
        if (bands)
            trial.band_rows = ls_min(plan->band_rows, ls_divide_up(request->height, bands));
        const bool enough_parts = bands || ls_divide_up(request->width, trial.strip_width) >= 4 * threads;
        if (enough_parts && shape_chunks(request, &trial) &&
            relative_cost(&trial) < 1.25 * relative_cost(plan)) {
            *plan = trial;
            return;
        }
    }
    const double chunk_cells = (double)plan->strip_width * (double)plan->chunk_rows;
    plan->threads =
        (uint32_t)ls_min_u(plan->threads, useful_threads(request, chunk_cells, plan->stage_depth));
    ls_plan_complete(request, plan);
}

static ls_plan plan_streaming(const ls_request *request)
{
    ls_plan held = first_plan(request, is_askew(request) ? LS_HOLD_ON_DISK : LS_HOLD_IN_PLACE);
    held.scratch_in_memory = is_askew(request);
    const bool can_hold =
        plan_sweeps(request, &held, false) &&
        (held.scratch_in_memory ||
         (uint64_t)held.sweep_depth >= ls_min_u(request->generations, (uint64_t)depth_within(request, 16)));
    if (request->in_place)
        return held;

    ls_plan best = first_plan(request, LS_HOLD_ON_DISK);
    const bool rows_fit = plan_sweeps(request, &best, false);
    if (rows_fit && best.passes == 1)
        return best;
    if (can_hold)
        return held;
    ls_plan strips = first_plan(request, LS_HOLD_ON_DISK);
    const bool strips_fit = plan_sweeps(request, &strips, true);
    return !rows_fit || (strips_fit && strips.passes < best.passes) ? strips : best;
}

ls_plan ls_plan_for(const ls_request *request)
{
    ls_request floored = *request;
    floored.budget_bytes = ls_max_u(request->budget_bytes, LS_BUDGET_FLOOR);
    request = &floored;

    /* A sweep needs far less memory, unless it is nearly as deep as the board is high or the copy exists. */
    ls_plan resident = first_plan(request, LS_HOLD_RESIDENT);
    const bool resident_fits = !is_askew(request) && fits(request, &resident);
    if (resident_fits && (request->has_spare || board_bytes(request) <= SMALL_BOARD_BYTES ||
                          request->generations >= (uint64_t)(request->height / 16 / request->reach)))
        return resident;

    ls_plan plan = plan_streaming(request);
    const bool saves_a_copy = request->in_place ? plan.memory_bytes < resident.memory_bytes
                                                : plan.passes == 1 && plan.hold == LS_HOLD_ON_DISK;
    if (resident_fits && !saves_a_copy)
        return resident;
    share_out(request, &plan);
    return plan;
}
