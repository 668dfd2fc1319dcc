#include "engine/search.h"

#include "board/compare.h"
#include "board/copy.h"

enum {
    FIRST_STRIDE = 240,      /* The common periods divide it, and so show in the digests alone. */
    STRIDES_PER_DIGEST = 15, /* So the stride grows as the square root of the run. */
    PERIOD_THRIFT = 4,       /* A search that nobody has asked for takes so many times less of the run. */
    PROBE_SIDE = 128,
    PROBE_PLACES = 9,              /* Along each side. */
    FIRST_KEPT = 4 * FIRST_STRIDE, /* A shorter run is as good to repeat from its origin. */
};

/* The share of the time that single steps may take before the last generation. */
#define STEPPING_SHARE 0.125

/* The copies are the board, a branch, the branch's next generation, and the board that is kept. */
void ls_search_foresee(ls_outlook *outlook)
{
    outlook->interval = outlook->least_generations = ls_min_u(outlook->generations, FIRST_STRIDE);
    outlook->copies = 3 + (uint64_t)(outlook->generations > FIRST_KEPT);
}

/* An empty probe would match every digest. So it tries a lattice of places, from the centre on. It depends
 * on the origin's cells alone, since a resumed run must choose the same. */
static lifesimd_status place_probe(const ls_board *origin, ls_rect *probe)
{
    const ls_rect area = origin->meta.area;
    const int64_t width = ls_clamp(area.width, 1, PROBE_SIDE);
    const int64_t height = ls_clamp(area.height, 1, PROBE_SIDE);
    const int64_t places = (int64_t)PROBE_PLACES * PROBE_PLACES;
    ls_count population = 0;
    /* The last try is the centre again. */
    for (int64_t i = 0; i <= places && !population; i++) {
        const int64_t place = (places / 2 + i) % places;
        *probe = (ls_rect){area.x + (area.width - width) / (PROBE_PLACES - 1) * (place % PROBE_PLACES),
                           area.y + (area.height - height) / (PROBE_PLACES - 1) * (place / PROBE_PLACES),
                           width, height};
        if (ls_rect_holds(*probe, area))
            break;
        LS_TRY(ls_window_population(origin, *probe, &population));
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_search_start(ls_search *search, const ls_stepper *stepper, const ls_board *origin,
                                ls_board *board, uint64_t last)
{
    *search = (ls_search){*stepper, origin, board, last, .started = ls_seconds()};
    search->history.stride = search->next_steps = FIRST_STRIDE;
    search->stepper.log = NULL;
    search->stepper.last = 0;
    return place_probe(origin, &search->probe);
}

void ls_search_seek_only_period(ls_search *search)
{
    search->only_period = true;
    search->history.stride *= PERIOD_THRIFT;
}

static uint64_t since_origin(const ls_search *search, uint64_t generation)
{
    return generation - search->origin->meta.generation;
}

bool ls_search_found(const ls_search *search)
{
    return search->history.period &&
           since_origin(search, search->history.settled) <= since_origin(search, search->last);
}

uint64_t ls_search_next(const ls_search *search, uint64_t generation)
{
    const ls_history *history = &search->history;
    if (history->period)
        return ls_search_found(search) ? history->settled : search->last;
    /* A short interval at the end would cost more than its digest saves. */
    const uint64_t interval = history->stride - since_origin(search, generation) % history->stride;
    return search->last - generation < interval + history->stride / 4 ? search->last : generation + interval;
}

/* Adds a digest with the two cheap hashes. */
static lifesimd_status add_digest(ls_search *search, const ls_board *board)
{
    ls_history *history = &search->history;
    const uint64_t most = ls_min_u(LS_MOST_DIGESTS, history->stride / STRIDES_PER_DIGEST);
    if (history->count >= most) {
        for (size_t i = 0; i < most / 2; i++)
            history->digests[i] = history->digests[2 * i];
        history->count = most / 2;
        history->stride *= 2;
    }
    ls_digest *digest = &history->digests[history->count++];
    *digest = (ls_digest){board->meta.generation, .area = ls_hash_rect(board->meta.area)};
    return ls_board_hash(board, search->probe, &digest->probe);
}

/* The origin can be read again, so its cells are hashed only once a board may equal it. Until then its
 * digest has the hash of an empty board, which at worst causes a needless comparison. */
static lifesimd_status hash_origin(ls_search *search)
{
    ls_digest *digest = &search->history.digests[0];
    return digest->cells ? LIFESIMD_OK
                         : ls_board_hash(search->origin, search->origin->meta.area, &digest->cells);
}

/* These are enough single steps to cross the widest gap between digests. */
static uint64_t steps_to_be_certain(const ls_history *history)
{
    uint64_t steps = 1;
    for (size_t i = 1; i < history->count; i++)
        steps = ls_max_u(steps, history->digests[i].generation - history->digests[i - 1].generation);
    return steps;
}

/* Steps only the probe's light cone. If that never matches a digest, the whole board cannot. */
static lifesimd_status may_repeat(ls_search *search, const ls_board *board, uint64_t steps, bool *may)
{
    const ls_history *history = &search->history;
    const ls_rect rect = ls_board_cone(board, search->probe, steps);
    const ls_rect probe = {search->probe.x - rect.x, search->probe.y - rect.y, search->probe.width,
                           search->probe.height};
    ls_board cone LS_CLOSED_AT_EXIT = {0};
    ls_stepper stepper = search->stepper;
    *may = rect.width == 0;
    LS_TRY(*may ? LIFESIMD_OK : ls_board_cut(board, rect, &cone));
    /* The cone has edges, which a forced engine may refuse. */
    stepper.forced = NULL;
    for (uint64_t step = 0; step <= steps && !*may; step++) {
        uint64_t hash = 0;
        LS_TRY(ls_take_turns(&stepper, &cone, step > 0));
        LS_TRY(ls_board_hash(&cone, probe, &hash));
        for (size_t i = 0; i < history->count; i++)
            *may |=
                history->digests[i].probe == hash && history->digests[i].generation != cone.meta.generation;
    }
    return LIFESIMD_OK;
}

/* Moves the branch on to `distance` generations after the board, and compares them. */
static lifesimd_status same_after(ls_search *search, const ls_board *board, ls_board *branch,
                                  uint64_t distance, bool *same)
{
    LS_TRY(
        ls_take_turns(&search->stepper, branch, board->meta.generation + distance - branch->meta.generation));
    return ls_boards_equal(board, branch, same);
}

/* Sets the period, unless the hashes were equal by chance. It divides any distance at which a board recurs,
 * so the divisors are tried from the least. */
static lifesimd_status confirm(ls_search *search, const ls_board *board, uint64_t distance)
{
    ls_board branch LS_CLOSED_AT_EXIT = {0};
    LS_TRY(ls_board_branch(board, &branch));
    bool same = false;
    uint64_t period = 0;
    uint64_t factor = 1;
    for (; !same && factor <= distance / factor; factor++)
        if (distance % factor == 0)
            LS_TRY(same_after(search, board, &branch, period = factor, &same));
    while (!same && --factor)
        if (distance % factor == 0 && distance / factor > period)
            LS_TRY(same_after(search, board, &branch, period = distance / factor, &same));
    search->history.period = same ? period : 0;
    return LIFESIMD_OK;
}

/* The digest `here` is of the board, or of a later one. */
static lifesimd_status match_digests(ls_search *search, const ls_board *board, ls_digest here)
{
    const ls_history *history = &search->history;
    for (size_t i = history->count; i-- > 0 && !history->period;) {
        const ls_digest *digest = &history->digests[i];
        if (digest->area == here.area && digest->cells == here.cells && digest->generation != here.generation)
            LS_TRY(confirm(search, board, here.generation - digest->generation));
    }
    return LIFESIMD_OK;
}

static lifesimd_status take_steps(ls_search *search, const ls_board *board, uint64_t steps)
{
    ls_board later LS_CLOSED_AT_EXIT = {0};
    LS_TRY(hash_origin(search));
    LS_TRY(ls_board_branch(board, &later));
    for (uint64_t left = steps; left && !search->history.period; left--) {
        LS_TRY(ls_take_turns(&search->stepper, &later, 1));
        ls_digest here = {later.meta.generation, .area = ls_hash_rect(later.meta.area)};
        bool area_seen = false;
        for (size_t i = 0; i < search->history.count; i++)
            area_seen |= search->history.digests[i].area == here.area;
        if (!area_seen)
            continue;
        LS_TRY(ls_board_hash(&later, later.meta.area, &here.cells));
        LS_TRY(match_digests(search, board, here));
    }
    return LIFESIMD_OK;
}

static lifesimd_status in_cycle(ls_search *search, const ls_board *board, bool *in)
{
    ls_board branch LS_CLOSED_AT_EXIT = {0};
    LS_TRY(ls_board_branch(board, &branch));
    return same_after(search, board, &branch, search->history.period, in);
}

/* Moves `low`, which is before the cycle, on to the cycle's first board. Generation `high` is in it. */
static lifesimd_status bisect(ls_search *search, ls_board *low, uint64_t high)
{
    while (high - low->meta.generation > 1) {
        ls_board middle LS_CLOSED_AT_EXIT = {0};
        bool in = false;
        LS_TRY(ls_board_branch(low, &middle));
        LS_TRY(ls_take_turns(&search->stepper, &middle, (high - low->meta.generation) / 2));
        LS_TRY(in_cycle(search, &middle, &in));
        if (in)
            high = middle.meta.generation;
        else
            ls_board_take(low, &middle);
    }
    return ls_take_turns(&search->stepper, low, 1);
}

/* Leaves the cycle's first board in search->kept. */
static lifesimd_status find_cycle_start(ls_search *search, uint64_t known_in_cycle)
{
    ls_board *low = &search->kept;
    bool in = true;
    if (ls_board_is_open(low))
        LS_TRY(in_cycle(search, low, &in));
    if (in) {
        if (ls_board_is_open(low))
            known_in_cycle = low->meta.generation;
        ls_board_close(low);
        LS_TRY(ls_board_branch(search->origin, low));
        LS_TRY(in_cycle(search, low, &in));
    }
    return in ? LIFESIMD_OK : bisect(search, low, known_in_cycle);
}

static lifesimd_status settle(ls_search *search, const ls_board *board)
{
    ls_history *history = &search->history;
    ls_board *start = &search->kept;
    ls_count population = 0;
    LS_TRY(find_cycle_start(search, board->meta.generation));
    LS_TRY(ls_board_population(start, &population));
    history->settled = ls_stable_generation(start->meta.generation, history->period, population == 0);
    if (since_origin(search, history->settled) < since_origin(search, search->board->meta.generation)) {
        start->meta.generation = history->settled;
        ls_board_take(search->board, start);
    }
    ls_board_close(start);
    return LIFESIMD_OK;
}

static lifesimd_status hash_and_match(ls_search *search, const ls_board *board)
{
    ls_history *history = &search->history;
    ls_digest *digest = &history->digests[history->count - 1];
    LS_TRY(ls_board_hash(board, board->meta.area, &digest->cells));
    if (digest->probe == history->digests[0].probe)
        LS_TRY(hash_origin(search));
    return match_digests(search, board, *digest);
}

/* No later board will match the last digest, so the probe can spare even its hash. */
static lifesimd_status look_at_last(ls_search *search, const ls_board *board)
{
    const uint64_t steps = steps_to_be_certain(&search->history);
    bool may = false;
    LS_TRY(may_repeat(search, board, steps, &may));
    if (!may)
        return LIFESIMD_OK;
    LS_TRY(hash_and_match(search, board));
    return search->history.period ? LIFESIMD_OK : take_steps(search, board, steps);
}

static lifesimd_status look_on_the_way(ls_search *search, const ls_board *board, bool certain)
{
    const double before = ls_seconds();
    LS_TRY(hash_and_match(search, board));
    const double now = ls_seconds();
    /* The stride grows with the run, so on a board that steps much faster than it is hashed, a whole stride
     * of single steps is never affordable. A fixed count always comes to be, and then it doubles. */
    const uint64_t steps =
        ls_min_u(steps_to_be_certain(&search->history), certain ? UINT64_MAX : search->next_steps);
    /* A step with its hash takes about as long as two digests. */
    const double cost = 2 * (now - before) * (double)steps;
    const bool affordable = (search->stepping_seconds + cost) * (search->only_period ? PERIOD_THRIFT : 1) <=
                            STEPPING_SHARE * (now - search->started);
    if (search->history.period || !(certain || affordable))
        return LIFESIMD_OK;
    bool may = false;
    LS_TRY(may_repeat(search, board, steps, &may));
    if (may)
        LS_TRY(take_steps(search, board, steps));
    search->next_steps = ls_multiply_saturated(steps, 2);
    search->stepping_seconds += ls_seconds() - now;
    return LIFESIMD_OK;
}

/* A board is kept each time that the run has doubled in length. */
static lifesimd_status keep_if_due(ls_search *search, ls_board *board)
{
    const uint64_t so_far = since_origin(search, board->meta.generation);
    const uint64_t kept =
        ls_board_is_open(&search->kept) ? since_origin(search, search->kept.meta.generation) : 0;
    if (so_far < FIRST_KEPT || so_far / 2 < kept || board->meta.generation == search->last)
        return LIFESIMD_OK;
    ls_board_close(&search->kept);
    return ls_board_keep(board, &search->kept);
}

lifesimd_status ls_search_see(ls_search *search, ls_board *board, bool certain)
{
    if (search->history.period)
        return LIFESIMD_OK;
    LS_TRY(add_digest(search, board));
    if (board->meta.generation == search->last)
        LS_TRY(look_at_last(search, board));
    else if (search->history.count > 1)
        LS_TRY(look_on_the_way(search, board, certain));
    if (search->only_period)
        return LIFESIMD_OK;
    return search->history.period ? settle(search, board) : keep_if_due(search, board);
}

static lifesimd_status search_to_the_end(ls_search *search, ls_stepper *stepper, ls_board *board)
{
    for (;;) {
        LS_TRY(ls_search_see(search, board, false));
        const uint64_t now = board->meta.generation;
        if (now == (ls_search_found(search) ? search->history.settled : search->last))
            return LIFESIMD_OK;
        LS_TRY(ls_take_turns(stepper, board, ls_search_next(search, now) - now));
    }
}

lifesimd_status ls_advance_until_stable(ls_stepper *stepper, ls_board *board, uint64_t generations,
                                        uint64_t *period)
{
    ls_board origin LS_CLOSED_AT_EXIT = {0};
    ls_search search = {0};
    LS_TRY(ls_board_keep(board, &origin));
    lifesimd_status status =
        ls_search_start(&search, stepper, &origin, board, board->meta.generation + generations);
    if (status == LIFESIMD_OK)
        status = search_to_the_end(&search, stepper, board);
    ls_board_close(&search.kept);
    *period = ls_search_found(&search) ? search.history.period : 0;
    /* The board may still share the origin's cells. */
    const ls_form *form = ls_board_form(board);
    if (status == LIFESIMD_OK && form->branch_shares)
        status = ls_board_convert(board, board->meta.area, form, UINT64_MAX);
    return status;
}
