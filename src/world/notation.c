#include "world/notation.h"

#include "base/context.h"
#include "kernel/rule.h"
#include "world/larger/text.h"
#include "world/table/text.h"

#include <string.h>

/* Takes out the blanks, and the word after a rule for which Golly keeps a history in further states. All is
 * put in lower case but the digits of a MAP. False if it had to be cut. */
static bool squeeze(const char *text, char plain[LS_LONGEST_RULE + 1])
{
    static const char history[] = "history";
    size_t length = 0;
    size_t matched = 0;
    for (; *text && length < LS_LONGEST_RULE; text++) {
        if (*text == ' ' || *text == '\t')
            continue;
        matched = ls_lower(*text) == history[matched] ? matched + 1 : ls_lower(*text) == *history;
        plain[length] = (char)(length >= 3 && memcmp(plain, "map", 3) == 0 ? *text : ls_lower(*text));
        length++;
    }
    plain[history[matched] ? length : length - matched] = '\0';
    return !*text;
}

static lifesimd_status refuse_length(ls_fault *fault, lifesimd_status status)
{
    return ls_fault_set(fault, status, "is longer than %d characters", LS_LONGEST_RULE);
}

/* A rule must read back from the spelling that is written, which may be longer than what was typed. */
static lifesimd_status read_larger(const char *plain, ls_rule *rule, ls_fault *fault)
{
    ls_larger larger;
    LS_TRY(ls_larger_read(plain, &larger, fault));
    const ls_rule read = ls_rule_of_larger(&larger);
    if (strlen(ls_rule_text(&read).text) > LS_LONGEST_RULE)
        return refuse_length(fault, LIFESIMD_EUNSUPPORTED);
    *rule = read;
    return LIFESIMD_OK;
}

static lifesimd_status read_without_states(const char *text, ls_rule *rule, ls_fault *fault)
{
    const char *why = NULL;
    lifesimd_rule counts = 0;
    lifesimd_status status = ls_counts_read(text, &counts, &why);
    if (status == LIFESIMD_OK) {
        *rule = ls_rule_of_counts(counts);
        return status;
    }
    ls_fault_set(fault, status, "%s", why);
    char plain[LS_LONGEST_RULE + 1] = {0};
    if (!squeeze(text, plain))
        return refuse_length(fault, status);
    if (ls_larger_is_meant(plain))
        return read_larger(plain, rule, fault);
    if (!ls_map_is_meant(plain))
        return status;
    uint8_t map[LS_MAP_BYTES];
    const lifesimd_status read = ls_map_read(plain, map, fault);
    if (read == LIFESIMD_OK)
        *rule = ls_rule_of_map(map);
    /* A remark such as "3rd try" starts as a rule does. The B/S reader has judged whether it looks like one.
     */
    const bool looks_like_rule = status != LIFESIMD_EINVAL;
    return read == LIFESIMD_OK || looks_like_rule ? read : LIFESIMD_EINVAL;
}

/* Takes out the part of a Generations rule that says that there are two states, as in 23/3/2 and
 * B3/S23/C2. The letter of a neighbourhood may follow it. False if there is no such part. */
static bool drop_two_states(char *plain)
{
    static const char *const endings[] = {"/c2", "/g2", "/2", "_2", "c2", "g2"};
    size_t end = strlen(plain);
    end -= end && (plain[end - 1] == 'h' || plain[end - 1] == 'v');
    for (size_t i = 0; i < LS_COUNT(endings); i++) {
        const size_t length = strlen(endings[i]);
        if (end > length && strncmp(plain + end - length, endings[i], length) == 0) {
            memmove(plain + end - length, plain + end, strlen(plain + end) + 1);
            return true;
        }
    }
    return false;
}

lifesimd_status ls_rule_read(const char *text, ls_rule *rule, ls_fault *fault)
{
    const lifesimd_status status = read_without_states(text, rule, fault);
    char plain[LS_LONGEST_RULE + 1] = {0};
    if (status == LIFESIMD_OK || strcmp(fault->text, LS_GENERATIONS_REFUSAL) != 0 || !squeeze(text, plain) ||
        !drop_two_states(plain))
        return status;
    return read_without_states(plain, rule, fault);
}
