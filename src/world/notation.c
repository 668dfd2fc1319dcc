#include "world/notation.h"

#include "base/context.h"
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

lifesimd_status ls_rule_read(const char *text, ls_rule *rule, ls_fault *fault)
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
