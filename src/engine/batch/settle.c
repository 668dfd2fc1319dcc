/* Running each board of a group until it repeats. A board that has stopped gives its slot to the next.
 *
 * The first round compares each generation with the one two before it. That finds the exact generation at
 * which a board dies, stands still or alternates, as most do. It also compares it with a kept one, which is
 * replaced less and less often. That finds any longer period, but not where it began, so those boards stay
 * unfinished. In the second round a copy follows each of them at the distance of its period, until they meet.
 *
 * The kept slices also hold that copy, and the result of a board that has stopped. */
#include "engine/batch/group.h"
#include "engine/search.h"

enum {
    LEAST_KEPT_STEPS = 128, /* Longer than the period of a glider on the usual small tori. */
    ALARM_STEPS = 64,       /* Boards are kept at multiples of this, so that many share one copying. */
    REFILLED_SHARE = 8,     /* Refilling costs as much for one slot as for all, so it waits for this share. */
};

typedef struct {
    uint64_t board;
    uint64_t started, kept; /* The group's steps when the board came, and when it was last kept. */
    uint64_t alarm;         /* The step at which it next needs attention. */
} occupant;

typedef struct {
    ls_chunk *chunk;
    ls_group group;
    uint64_t last; /* No board's result is of a later generation. */
    uint64_t steps, alarm;
    ls_slots running, stopped;
    ls_slots followed; /* In the second round, those whose copy is under way. */
    ls_slots to_keep;  /* Their present generation is kept before the next step. */
    uint32_t running_count;
    bool none_left;
    occupant occupants[LS_MOST_SLOTS];
} settler;

static bool holds(const ls_slots *set, uint32_t slot)
{
    return set->words[slot / 64] >> slot % 64 & 1;
}

static void toggle(ls_slots *set, uint32_t slot)
{
    set->words[slot / 64] ^= (uint64_t)1 << slot % 64;
}

static ls_slots without(ls_slots set, ls_slots others)
{
    for (size_t i = 0; i < LS_COUNT(set.words); i++)
        set.words[i] &= ~others.words[i];
    return set;
}

/* Takes the lowest slot out of a set, or returns false if it is empty. */
static bool take_slot(ls_slots *set, uint32_t *slot)
{
    for (uint32_t i = 0; i < LS_COUNT(set->words); i++) {
        if (set->words[i]) {
            *slot = 64 * i + (uint32_t)__builtin_ctzll(set->words[i]);
            toggle(set, *slot);
            return true;
        }
    }
    return false;
}

static bool is_empty(ls_slots set)
{
    uint32_t slot = 0;
    return !take_slot(&set, &slot);
}

static uint64_t age(const settler *self, uint32_t slot)
{
    return self->steps - self->occupants[slot].started;
}

static ls_chunk_entry *entry(const settler *self, uint32_t slot)
{
    return &self->chunk->entries[self->occupants[slot].board];
}

/* The generation is where the cycle begins, until the board is written. */
static void stop(settler *self, uint32_t slot, uint64_t cycle_start, uint64_t period)
{
    *entry(self, slot) = (ls_chunk_entry){{cycle_start, period, 0}, .unfinished = false};
    toggle(&self->running, slot);
    toggle(&self->stopped, slot);
    if (holds(&self->followed, slot))
        toggle(&self->followed, slot);
    self->running_count--;
}

static void set_alarm(settler *self, uint32_t slot, uint64_t at_age)
{
    occupant *each = &self->occupants[slot];
    each->alarm = ls_add_saturated(each->started, at_age);
    self->alarm = ls_min_u(self->alarm, each->alarm);
}

/* The last generation is kept for good, as it may be the result. A board that has repeated by then returns to
 * it within as many steps again. */
static void keep_or_give_up(settler *self, uint32_t slot)
{
    const uint64_t now = age(self, slot);
    if (now > self->last) {
        stop(self, slot, self->last, 0);
        return;
    }
    toggle(&self->to_keep, slot);
    self->occupants[slot].kept = self->steps;
    const uint64_t due = (self->steps + LEAST_KEPT_STEPS + now / 2) / ALARM_STEPS * ALARM_STEPS + ALARM_STEPS;
    set_alarm(self, slot,
              now < self->last ? ls_min_u(now + due - self->steps, self->last)
                               : ls_add_saturated(now, ls_max_u(now, 2)));
}

static void follow_or_give_up(settler *self, uint32_t slot)
{
    const uint64_t now = age(self, slot);
    if (now == self->last) {
        toggle(&self->to_keep, slot);
        stop(self, slot, self->last, 0);
        return;
    }
    toggle(now ? &self->followed : &self->to_keep, slot);
    set_alarm(self, slot, now ? self->last : entry(self, slot)->outcome.period);
}

static void attend_to_alarms(settler *self)
{
    if (self->steps == self->alarm) {
        self->alarm = UINT64_MAX;
        ls_slots left = self->running;
        for (uint32_t slot = 0; take_slot(&left, &slot);) {
            if (self->occupants[slot].alarm == self->steps)
                (self->chunk->second_round ? follow_or_give_up : keep_or_give_up)(self, slot);
            else
                self->alarm = ls_min_u(self->alarm, self->occupants[slot].alarm);
        }
    }
    const ls_group *group = &self->group;
    if (!is_empty(self->to_keep))
        group->slicer->copy(&group->board, group->kept, group->now, &self->to_keep);
    self->to_keep = (ls_slots){{0}};
}

/* The running boards that are the same in both. */
static ls_slots equal(const settler *self, const void *first, const void *second)
{
    return without(self->running, self->group.slicer->differ(&self->group.board, first, second));
}

static void step(settler *self)
{
    ls_group *group = &self->group;
    void *next = group->spare;
    ls_group_step(group, next, group->now);
    group->spare = group->before;
    group->before = group->now;
    group->now = next;
    self->steps++;
}

static void find_periods(settler *self)
{
    const ls_group *group = &self->group;
    ls_slots found = equal(self, group->now, group->spare);
    const ls_slots still = is_empty(found) ? found : equal(self, group->now, group->before);
    for (uint32_t slot = 0; take_slot(&found, &slot);) {
        if (age(self, slot) < 2)
            continue;
        if (age(self, slot) <= self->last)
            toggle(&self->to_keep, slot);
        stop(self, slot, age(self, slot) - 2, holds(&still, slot) ? 1 : 2);
    }
    found = equal(self, group->now, group->kept);
    for (uint32_t slot = 0; take_slot(&found, &slot);) {
        const uint64_t period = self->steps - self->occupants[slot].kept;
        if (period > 2) {
            stop(self, slot, 0, period);
            entry(self, slot)->unfinished = true;
        }
    }
}

static void find_starts(settler *self)
{
    const ls_group *group = &self->group;
    ls_group_step(group, group->spare, group->kept);
    group->slicer->copy(&group->board, group->kept, group->spare, &self->followed);
    ls_slots found = equal(self, group->now, group->kept);
    for (uint32_t slot = 0; take_slot(&found, &slot);) {
        const uint64_t period = entry(self, slot)->outcome.period;
        stop(self, slot, age(self, slot) - period, period);
    }
}

static lifesimd_status write_board(settler *self, uint32_t slot)
{
    const ls_group *group = &self->group;
    ls_outcome *outcome = &entry(self, slot)->outcome;
    LS_TRY(ls_chunk_write(self->chunk, self->occupants[slot].board, 1,
                          group->packed + slot * group->board_bytes));
    outcome->generation =
        ls_stable_generation(outcome->generation, outcome->period, outcome->population == 0);
    if (outcome->generation > self->last)
        *outcome = (ls_outcome){self->last, 0, outcome->population};
    return LIFESIMD_OK;
}

static lifesimd_status write_stopped(settler *self)
{
    const ls_group *group = &self->group;
    double boards = 0;
    double generations = 0;
    group->slicer->unslice(&group->board, group->packed, group->kept);
    for (uint32_t slot = 0; take_slot(&self->stopped, &slot);) {
        if (entry(self, slot)->unfinished)
            continue;
        LS_TRY(write_board(self, slot));
        boards++;
        generations += (double)entry(self, slot)->outcome.generation;
    }
    ls_progress_add(self->chunk->stepper->ctx, boards,
                    generations * (double)(group->board.width * group->board.height));
    return LIFESIMD_OK;
}

static lifesimd_status refill(settler *self)
{
    const ls_group *group = &self->group;
    ls_slots fresh = {{0}};
    for (uint32_t slot = 0; slot < group->slots; slot++) {
        uint64_t board = 0;
        if (holds(&self->running, slot))
            continue;
        self->none_left = !ls_chunk_take_one(self->chunk, &board);
        if (self->none_left)
            break;
        LS_TRY(ls_chunk_read(self->chunk, board, 1, group->packed + slot * group->board_bytes));
        self->occupants[slot] = (occupant){board, self->steps, self->steps, self->steps};
        toggle(&fresh, slot);
        toggle(&self->running, slot);
        self->running_count++;
    }
    group->slicer->slice(&group->board, group->spare, group->packed);
    group->slicer->copy(&group->board, group->now, group->spare, &fresh);
    self->alarm = self->steps;
    attend_to_alarms(self);
    return LIFESIMD_OK;
}

static bool wants_refill(const settler *self)
{
    const uint32_t slots = self->group.slots;
    return self->running_count == 0 ||
           (!self->none_left && slots - self->running_count >= slots / REFILLED_SHARE);
}

static lifesimd_status settle_all(settler *self)
{
    while (!self->none_left) {
        LS_TRY(refill(self));
        while (!wants_refill(self)) {
            LS_TRY(ls_poll(self->chunk->stepper->ctx));
            step(self);
            (self->chunk->second_round ? find_starts : find_periods)(self);
            attend_to_alarms(self);
        }
        LS_TRY(write_stopped(self));
    }
    return LIFESIMD_OK;
}

void ls_chunk_settle_sliced(void *chunk, uint32_t worker)
{
    settler self = {chunk, ls_group_of(chunk, worker), .last = ((const ls_chunk *)chunk)->batch->generations};
    settle_all(&self);
}
