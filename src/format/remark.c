#include "format/remark.h"

#include "kernel/arithmetic.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_NAME_WORDS = 2, SHORT_WORD = 9 };

/* Text that must be cut short ends in a '?', so that it cannot pass. */
static ls_rule_name string_of(ls_span text)
{
    ls_rule_name string;
    const size_t length = ls_min_u(ls_span_length(text), sizeof string.text - 1);
    for (size_t i = 0; i < length; i++)
        string.text[i] = (char)(text.at[i] && i < LS_LONGEST_RULE ? text.at[i] : '?');
    string.text[length] = '\0';
    return string;
}

lifesimd_status ls_span_read_rule(ls_span text, ls_rule *rule, ls_fault *fault)
{
    return ls_rule_read(string_of(text).text, rule, fault);
}

lifesimd_status ls_span_read_suffix(ls_span text, ls_suffix *suffix, ls_fault *fault)
{
    return ls_suffix_read(string_of(text).text, suffix, fault);
}

static lifesimd_status status_as_rule(ls_span text)
{
    ls_rule rule;
    ls_fault fault;
    const char *colon = memchr(text.at, ':', ls_span_length(text));
    const lifesimd_status status =
        ls_span_read_rule((ls_span){text.at, colon ? colon : text.end}, &rule, &fault);
    /* Only a rule by itself is plain enough to be picked out of a remark. */
    return colon && status == LIFESIMD_OK ? LIFESIMD_EUNSUPPORTED : status;
}

bool ls_looks_like_rule(ls_span text)
{
    return status_as_rule(text) != LIFESIMD_EINVAL;
}

static size_t count_words(ls_span text)
{
    size_t count = 0;
    for (const char *c = text.at; c < text.end; c++)
        count += !ls_is_blank(*c) && (c == text.at || ls_is_blank(c[-1]));
    return count;
}

/* Without the quotes and the punctuation round it. */
static ls_span first_word(ls_span text)
{
    text = ls_span_skip_any(text, " \t,;'\"(");
    return ls_span_take_until(&text, " \t,;'\").");
}

/* Letters keep a date or a speed, such as 12/3 or 2c/5, from passing for a rule. The shortest MAPs could be
 * words, such as "Mapledale". */
static bool is_spelled_with_letters(ls_span word)
{
    if ((ls_span_length(word) > SHORT_WORD && ls_span_starts(word, "MAP")) ||
        (ls_span_starts(word, "R") && memchr(word.at, ',', ls_span_length(word))))
        return status_as_rule(word) == LIFESIMD_OK;
    const char *slash = memchr(word.at, '/', ls_span_length(word));
    return slash && slash + 1 < word.end && ls_is_one_of(*word.at, "BbSs") &&
           ls_is_one_of(slash[1], "BbSs") && ls_looks_like_rule(word);
}

/* `rest` follows the word "rule". At the start of a remark, a sign makes a rule of any short name. */
static ls_span rule_after_key(ls_span rest, bool at_start)
{
    if (!ls_span_take(&rest, "string"))
        rest.at += ls_span_starts(rest, "s");
    const bool sign = ls_span_take(&rest, ":") || ls_span_take(&rest, "=");
    rest = ls_span_trim(rest);
    if (at_start &&
        (status_as_rule(rest) == LIFESIMD_OK || (count_words(rest) == 1 && is_spelled_with_letters(rest))))
        return rest;
    const ls_span word = first_word(rest);
    const bool marked = sign || memchr(word.at, '/', ls_span_length(word));
    if (is_spelled_with_letters(word) || (marked && status_as_rule(word) == LIFESIMD_OK))
        return word;
    const bool is_name =
        at_start && count_words(rest) <= MOST_NAME_WORDS && (sign || ls_looks_like_rule(rest));
    return is_name ? rest : (ls_span){rest.end, rest.end};
}

ls_span ls_rule_named_in(ls_span line)
{
    ls_span text = ls_span_trim(ls_span_skip_any(line, "#!%/ \t"));
    /* A letter may stand first, as in "#C". With an R, all that follows is a rule. */
    if (ls_span_length(text) > 2 && ls_is_letter(*text.at) && ls_is_blank(text.at[1])) {
        const bool is_rule = ls_span_starts(text, "r");
        text = ls_span_trim((ls_span){text.at + 1, text.end});
        if (is_rule && status_as_rule(text) == LIFESIMD_OK)
            return text;
    }
    if (count_words(text) == 1 && is_spelled_with_letters(text))
        return text;
    for (ls_span rest = text; !ls_span_empty(rest); rest.at++) {
        if (!ls_span_starts(rest, "rule"))
            continue;
        const ls_span rule =
            rule_after_key((ls_span){rest.at + strlen("rule"), rest.end}, rest.at - text.at <= 1);
        if (!ls_span_empty(rule))
            return rule;
    }
    return (ls_span){text.end, text.end};
}

bool ls_remark_take(ls_remark *remark, ls_span rule)
{
    ls_rule named;
    ls_fault fault;
    rule = ls_span_trim(rule);
    if (remark->line || ls_span_empty(rule) ||
        (ls_span_read_rule(rule, &named, &fault) == LIFESIMD_OK && ls_rule_is_life(&named)))
        return false;
    remark->rule = ls_span_quote(rule);
    return true;
}

void ls_remark_warn(const ls_remark *remark, const ls_bytes *in)
{
    if (remark->line)
        ls_warn(in->ctx,
                "%s:%" PRIu64 ": '%s' is taken as a remark, and the rule is B3/S23; give --rule to choose",
                in->name, remark->line, remark->rule.text);
}
