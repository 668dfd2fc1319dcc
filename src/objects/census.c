#include "objects/census.h"

#include "objects/apgcode.h"
#include "objects/separate.h"

#include <stdlib.h>
#include <string.h>

void ls_census_open(ls_census *census, ls_context *ctx, const ls_rule *rule)
{
    *census = (ls_census){ctx, ls_symmetry_of(rule), .lock = PTHREAD_MUTEX_INITIALIZER};
}

void ls_census_close(ls_census *census)
{
    for (size_t i = 0; i < census->entries.count; i++)
        ls_free(census->ctx, census->entries.items[i].code);
    ls_free(census->ctx, census->entries.items);
}

static lifesimd_status entry_for(ls_census *census, const char *code, ls_census_entry **entry)
{
    size_t at = 0;
    for (size_t end = census->entries.count; at < end;) {
        *entry = &census->entries.items[at + (end - at) / 2];
        const int order = strcmp((*entry)->code, code);
        if (order == 0)
            return LIFESIMD_OK;
        if (order < 0)
            at += (end - at) / 2 + 1;
        else
            end = at + (end - at) / 2;
    }
    LS_TRY(ls_list_reserve(census->ctx, &census->entries, census->entries.count + 1));
    char *kept = ls_alloc(census->ctx, strlen(code) + 1);
    if (!kept)
        return LIFESIMD_ENOMEM;
    *entry = census->entries.items + at;
    memmove(*entry + 1, *entry, (census->entries.count++ - at) * sizeof **entry);
    **entry = (ls_census_entry){memcpy(kept, code, strlen(code) + 1), .first_board = UINT64_MAX};
    return LIFESIMD_OK;
}

static lifesimd_status add(ls_census *census, const char *code, uint64_t count, uint64_t first_board)
{
    ls_census_entry *entry = NULL;
    pthread_mutex_lock(&census->lock);
    const lifesimd_status status = entry_for(census, code, &entry);
    if (status == LIFESIMD_OK) {
        entry->count += count;
        entry->first_board = ls_min_u(entry->first_board, first_board);
    }
    pthread_mutex_unlock(&census->lock);
    return status;
}

static void note(ls_cycle *cycle, uint64_t count, uint64_t first_board)
{
    cycle->first_board = cycle->found ? ls_min_u(cycle->first_board, first_board) : first_board;
    cycle->found += count;
}

lifesimd_status ls_census_count(ls_census *census, ls_settler *settler, const ls_fate *fate, uint64_t board)
{
    if (!fate->settled)
        return add(census, LS_UNSETTLED_CODE, 1, board);
    for (size_t i = 0; i < settler->clusters.count; i++)
        note(settler->clusters.items[i].cycle, 1, board);
    return settler->unknown_clusters ? add(census, LS_BOUNDED_CODE, settler->unknown_clusters, board)
                                     : LIFESIMD_OK;
}

typedef struct {
    ls_cycles *cycles;
    const ls_cycle *whole;
} division;

/* A part's period divides that of the whole, so it is always a cycle. */
static lifesimd_status note_part(void *user, ls_cell *cells, size_t count)
{
    const division *self = user;
    ls_cycle *part = NULL;
    ls_cells_normalise(cells, count);
    LS_TRY(ls_cycle_of(self->cycles, cells, count, self->whole->period, &part));
    note(part, self->whole->found, self->whole->first_board);
    return LIFESIMD_OK;
}

static lifesimd_status take_count(ls_census *census, ls_cycles *cycles, ls_cycle *cycle)
{
    bool divided = false;
    LS_TRY(
        ls_separate(census->ctx, &census->symmetry, cycle, note_part, &(division){cycles, cycle}, &divided));
    if (!divided) {
        ls_apgcode code;
        LS_TRY(ls_apgcode_of(census->ctx, &census->symmetry, cycle, &code));
        LS_TRY(add(census, code.text, cycle->found, cycle->first_board));
    }
    cycle->found = 0;
    return LIFESIMD_OK;
}

/* A cycle passes its count on to its parts, which may come before it in the list. */
lifesimd_status ls_census_flush(ls_census *census, ls_settler *settler)
{
    ls_cycles *cycles = &settler->cycles;
    for (bool any = true; any;) {
        any = false;
        for (size_t i = 0; i < cycles->all.count; i++) {
            any |= cycles->all.items[i]->found > 0;
            LS_TRY(cycles->all.items[i]->found ? take_count(census, cycles, cycles->all.items[i])
                                               : LIFESIMD_OK);
        }
    }
    return LIFESIMD_OK;
}

static int compare_ranks(const void *first, const void *second)
{
    const ls_census_entry *a = first;
    const ls_census_entry *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count) : strcmp(a->code, b->code);
}

void ls_census_rank(ls_census *census)
{
    if (census->entries.count)
        qsort(census->entries.items, census->entries.count, sizeof(ls_census_entry), compare_ranks);
}
