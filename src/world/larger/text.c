#include "world/larger/text.h"

#include "base/context.h"
#include "base/numbers.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *at;
    ls_larger *rule;
    uint64_t middle; /* 1 if the text's counts include the cell itself. */
    ls_fault *fault;
} reader;

static bool take(reader *self, const char *word)
{
    const bool found = strncmp(self->at, word, strlen(word)) == 0;
    self->at += found ? strlen(word) : 0;
    return found;
}

static lifesimd_status take_number(reader *self, const char *name, uint64_t least, uint64_t most,
                                   uint64_t *value)
{
    const char *start = self->at;
    const int digits = (int)strspn(start, "0123456789");
    if (!digits)
        return ls_fault_wants(self->fault, start, "a number");
    if (ls_scan_unsigned(&self->at, value) && *value >= least && *value <= most)
        return LIFESIMD_OK;
    return ls_fault_set(self->fault, LIFESIMD_EDATA,
                        "has %s %.*s, which must be from %" PRIu64 " to %" PRIu64, name,
                        digits < 24 ? digits : 24, start, least, most);
}

static lifesimd_status take_range(reader *self)
{
    uint64_t range = 0;
    LS_TRY(take_number(self, "the range", 1, LS_LARGEST_RANGE, &range));
    self->rule->range = (int32_t)range;
    return LIFESIMD_OK;
}

/* A count, or two with one of the signs between them. One that no cell can have is left out. */
static lifesimd_status take_run(reader *self, bool live, const char *sign, const char *other_sign)
{
    const uint64_t cells = ls_larger_cells(self->rule);
    const char *name = live ? "the survival count" : "the birth count";
    uint64_t low = 0;
    LS_TRY(take_number(self, name, 0, cells - 1 + self->middle, &low));
    uint64_t high = low;
    if (take(self, sign) || take(self, other_sign))
        LS_TRY(take_number(self, name, low, cells - 1 + self->middle, &high));
    const uint64_t own = live && !self->middle;
    const ls_run_of_counts run = {(uint32_t)ls_max_u(low + own, live),
                                  (uint32_t)ls_min_u(high + own, cells - !live)};
    if (run.low <= run.high && !ls_ranges_add(live ? &self->rule->survival : &self->rule->birth, run))
        return ls_fault_set(self->fault, LIFESIMD_EUNSUPPORTED, "has more than %d runs of counts after %c",
                            LS_MOST_RUNS, live ? 'S' : 'B');
    return LIFESIMD_OK;
}

static lifesimd_status take_list(reader *self, bool live)
{
    if (!take(self, live ? ",s" : ",b"))
        return ls_fault_wants(self->fault, self->at,
                              live ? "',S' and the counts for survival" : "',B' and the counts for birth");
    for (bool more = isdigit((uint8_t)*self->at); more; self->at += more) {
        LS_TRY(take_run(self, live, "..", "-"));
        more = *self->at == ',' && isdigit((uint8_t)self->at[1]);
    }
    return LIFESIMD_OK;
}

/* The outline comes last, but the counts cannot be judged without it. */
static lifesimd_status find_outline(reader *self)
{
    const char *mark = strstr(self->at, ",n");
    const int letter = !mark ? LS_SQUARE : mark[2] >= 'a' ? mark[2] - 'a' + 'A' : mark[2];
    if (letter != LS_SQUARE && letter != LS_DIAMOND && letter != LS_CIRCLE)
        return ls_fault_set(self->fault, LIFESIMD_EUNSUPPORTED,
                            "has the neighbourhood 'N%.1s'; only NM, NN and NC are supported",
                            (char[]){(char)letter, 0});
    self->rule->outline = (ls_outline)letter;
    return LIFESIMD_OK;
}

static lifesimd_status read_lettered(reader *self)
{
    uint64_t states = 0;
    LS_TRY(take_range(self));
    if (take(self, ",c"))
        LS_TRY(take_number(self, "the number of states", 0, 256, &states));
    if (states > 2)
        return ls_fault_set(self->fault, LIFESIMD_EUNSUPPORTED,
                            "has C%" PRIu64 ", and so more than two states; only two are supported", states);
    if (take(self, ",m"))
        LS_TRY(take_number(self, "M with the number", 0, 1, &self->middle));
    LS_TRY(find_outline(self));
    LS_TRY(take_list(self, true));
    LS_TRY(take_list(self, false));
    const bool has_outline = take(self, ",n");
    self->at += has_outline;
    take(self, ",");
    return *self->at ? ls_fault_wants(self->fault, self->at,
                                      has_outline ? "its end" : "a count, or N and a neighbourhood")
                     : LIFESIMD_OK;
}

/* The range, and the least and the most for birth and then for survival. */
static lifesimd_status read_five_numbers(reader *self)
{
    self->middle = 1;
    LS_TRY(take_range(self));
    for (uint32_t live = 0; live < 2; live++) {
        take(self, ",");
        LS_TRY(take_run(self, live, ",", ","));
    }
    return LIFESIMD_OK;
}

static bool is_five_numbers(const char *text)
{
    int end = 0;
    return sscanf(text, "%*[0-9],%*[0-9],%*[0-9],%*[0-9],%*[0-9]%n", &end) == 0 && end && !text[end];
}

bool ls_larger_is_meant(const char *text)
{
    return (*text == 'r' && isdigit((uint8_t)text[1]) && strchr(text, ',')) || is_five_numbers(text);
}

lifesimd_status ls_larger_read(const char *text, ls_larger *rule, ls_fault *fault)
{
    *rule = (ls_larger){.outline = LS_SQUARE};
    reader self = {text, rule, .fault = fault};
    return take(&self, "r") ? read_lettered(&self) : read_five_numbers(&self);
}

/* HROT leaves the cell itself out of the count. */
static void spell_list(const ls_ranges *ranges, bool live, char *text, size_t capacity)
{
    size_t length = strlen(text);
    snprintf(text + length, capacity - length, live ? ",S" : ",B");
    for (uint32_t i = 0; i < ranges->length; i++) {
        const ls_run_of_counts run = ranges->runs[i];
        length = strlen(text);
        snprintf(text + length, capacity - length, "%s%u", i ? "," : "", run.low - live);
        length = strlen(text);
        if (run.low < run.high)
            snprintf(text + length, capacity - length, "-%u", run.high - live);
    }
}

void ls_larger_spell(const ls_larger *rule, char *text, size_t capacity)
{
    if (rule->birth.length <= 1 && rule->survival.length <= 1) {
        /* A count that no cell can have stands for none. */
        const uint32_t cells = ls_larger_cells(rule);
        const ls_run_of_counts birth =
            rule->birth.length ? rule->birth.runs[0] : (ls_run_of_counts){cells, cells};
        const ls_run_of_counts survival =
            rule->survival.length ? rule->survival.runs[0] : (ls_run_of_counts){0, 0};
        snprintf(text, capacity, "R%d,C0,M1,S%u..%u,B%u..%u,N%c", rule->range, survival.low, survival.high,
                 birth.low, birth.high, rule->outline);
        return;
    }
    snprintf(text, capacity, "R%d,C2", rule->range);
    spell_list(&rule->survival, true, text, capacity);
    spell_list(&rule->birth, false, text, capacity);
    if (rule->outline != LS_SQUARE)
        snprintf(text + strlen(text), capacity - strlen(text), ",N%c", rule->outline);
}
