#include "objects/meeting.h"

#include "objects/clusters.h"

#include <stdlib.h>

/* A coordinate times two periods needs more than 64 bits. */
__extension__ typedef __int128 wide;

/* Along one axis, a cluster's cells lie from low to high in its own generation. That range then moves
 * steadily, by `shift` in each period. */
typedef struct {
    int64_t low, high, shift, period, generation;
} track;

/* From `first` to `last`. It is empty if they are out of order. */
typedef struct {
    wide first, last;
} interval;

static track track_of(const ls_cluster *cluster, bool down)
{
    const ls_cycle *cycle = cluster->cycle;
    const int64_t low = down ? cluster->y + cycle->reach.y : cluster->x + cycle->reach.x;
    const int64_t high = low + (down ? cycle->reach.height : cycle->reach.width) - 1;
    const int64_t shift = down ? cycle->dy : cycle->dx;
    /* The steady motion is up to one period ahead of the reach, which moves in jumps. */
    return (track){low - ls_max(shift, 0), high - ls_min(shift, 0), shift, cycle->period,
                   cluster->generation};
}

/* Keeps the generations in which a's low end is not far past b's high end. They count from `from`. */
static interval narrow(interval times, track a, track b, int64_t from)
{
    const wide pace_a = (wide)a.shift * b.period;
    const wide pace_b = (wide)b.shift * a.period;
    const wide excess = (wide)(a.low - b.high - LS_NEAR) * a.period * b.period +
                        pace_a * (from - a.generation) - pace_b * (from - b.generation);
    const wide pace = pace_a - pace_b;
    if (excess > 0 && pace >= 0)
        return (interval){1, 0};
    if (excess > 0 && excess / -pace > times.first)
        times.first = excess / -pace;
    if (pace > 0 && -excess / pace < times.last)
        times.last = -excess / pace;
    return times;
}

static interval times_near(const track a[2], const track b[2], int64_t from)
{
    interval times = {0, (wide)1 << 120};
    for (size_t axis = 0; axis < 2 && times.first <= times.last; axis++)
        times = narrow(narrow(times, a[axis], b[axis], from), b[axis], a[axis], from);
    return times;
}

static bool are_near(ls_placed a, ls_placed b)
{
    const ls_rect box = a.phase->box;
    const ls_rect round_a = {a.x - b.x + box.x - LS_NEAR, a.y - b.y + box.y - LS_NEAR,
                             box.width + 2 * LS_NEAR, box.height + 2 * LS_NEAR};
    const ls_rect both = ls_rect_intersect(round_a, b.phase->box);
    for (size_t i = 0; i < a.phase->count && both.width && both.height; i++) {
        for (int64_t dy = -LS_NEAR; dy <= LS_NEAR; dy++) {
            const ls_cell left = a.phase->cells[i] + ls_cell_at(a.x - b.x - LS_NEAR, a.y - b.y + dy);
            const size_t at = ls_cells_seek(b.phase->cells, b.phase->count, left);
            if (at < b.phase->count && b.phase->cells[at] <= left + 2 * LS_NEAR)
                return true;
        }
    }
    return false;
}

/* A quick look, for the many pairs in a fleet. */
static bool stay_far_apart(const ls_cluster *first, const ls_cluster *second)
{
    const ls_cycle *a = first->cycle;
    const ls_cycle *b = second->cycle;
    /* No cell strays further from the steady path of its cluster's corner than the reach and one shift. */
    const int64_t across = a->reach.width + b->reach.width + llabs(a->dx) + llabs(b->dx) + LS_NEAR;
    const int64_t down = a->reach.height + b->reach.height + llabs(a->dy) + llabs(b->dy) + LS_NEAR;
    return first->generation == second->generation && ls_cycles_keep_pace(a, b) &&
           (llabs(first->x - second->x) > across || llabs(first->y - second->y) > down);
}

int64_t ls_meeting_of(const ls_cluster *first, const ls_cluster *second, int64_t from)
{
    const ls_cycle *a = first->cycle;
    const ls_cycle *b = second->cycle;
    if (stay_far_apart(first, second))
        return LS_NEVER;
    interval times = times_near((track[]){track_of(first, false), track_of(first, true)},
                                (track[]){track_of(second, false), track_of(second, true)}, from);
    if (times.first > times.last)
        return LS_NEVER;
    if (times.first > LS_NEVER / 2)
        return LS_NEVER - 1;
    /* Two that keep pace repeat together. */
    if (ls_cycles_keep_pace(a, b))
        times.last =
            a->period / (int64_t)ls_common_divisor((uint64_t)a->period, (uint64_t)b->period) * b->period;
    for (int64_t generation = from + (int64_t)times.first; generation <= from + times.last; generation++)
        if (are_near(ls_cluster_at(first, generation), ls_cluster_at(second, generation)))
            return generation;
    return LS_NEVER;
}

/* Most spaceships have left the ash behind, and one look at its box shows that. */
static bool may_meet_box(const ls_cluster *ship, ls_rect box, int64_t from)
{
    const interval times = times_near(
        (track[]){track_of(ship, false), track_of(ship, true)},
        (track[]){{box.x, box.x + box.width - 1, .period = 1}, {box.y, box.y + box.height - 1, .period = 1}},
        from);
    return times.first <= times.last;
}

lifesimd_status ls_first_meeting(ls_settler *settler, int64_t from, bool any_will_do, int64_t *meeting)
{
    ls_clusters *clusters = &settler->clusters;
    size_t ships = 0;
    ls_rect ash = {0};
    for (size_t i = 0; i < clusters->count; i++) {
        const ls_cluster cluster = clusters->items[i];
        const ls_rect reach = cluster.cycle->reach;
        if (ls_cycle_moves(cluster.cycle)) {
            clusters->items[i] = clusters->items[ships];
            clusters->items[ships++] = cluster;
        } else {
            ash = ls_rect_round(
                ash, (ls_rect){cluster.x + reach.x, cluster.y + reach.y, reach.width, reach.height});
        }
    }
    *meeting = LS_NEVER;
    for (size_t i = 0; i < ships; i++) {
        const ls_cluster *ship = &clusters->items[i];
        const size_t end = may_meet_box(ship, ash, from) ? clusters->count : ships;
        for (size_t other = i + 1; other < end; other++)
            *meeting = ls_min(*meeting, ls_meeting_of(ship, &clusters->items[other], from));
        settler->work += end - i;
        LS_TRY(ls_poll(settler->ctx));
        if (any_will_do ? *meeting != LS_NEVER : *meeting == from)
            break;
    }
    return LIFESIMD_OK;
}
