#include "kernel/rule.h"

#include "kernel/arithmetic.h"

enum { LONGEST_RULE = 95 };

static const struct {
    char name[20], rule[16];
} named_rules[] = {
    {"life", "b3s23"},
    {"conway", "b3s23"},
    {"conwaylife", "b3s23"},
    {"conwayslife", "b3s23"},
    {"gameoflife", "b3s23"},
    {"conwaysgameoflife", "b3s23"},
    {"lifehistory", "b3s23"},
    {"highlife", "b36s23"},
    {"seeds", "b2s"},
    {"dayandnight", "b3678s34678"},
    {"daynight", "b3678s34678"},
    {"lifewithoutdeath", "b3s012345678"},
    {"replicator", "b1357s1357"},
    {"fredkin", "b1357s02468"},
    {"diamoeba", "b35678s5678"},
    {"2x2", "b36s125"},
    {"34life", "b34s34"},
    {"morley", "b368s245"},
    {"move", "b368s245"},
    {"anneal", "b4678s35678"},
    {"maze", "b3s12345"},
    {"mazectric", "b3s1234"},
    {"coral", "b3s45678"},
    {"amoeba", "b357s1358"},
    {"gnarl", "b1s1"},
    {"serviettes", "b234s"},
    {"livefreeordie", "b2s0"},
    {"drylife", "b37s23"},
    {"pedestrianlife", "b38s23"},
    {"honeylife", "b38s238"},
    {"eightlife", "b3s238"},
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

static size_t count_of(const char *text, char wanted)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == wanted;
    return count;
}

/* Lower case and without spaces. False if it had to be cut. */
static bool squeeze(const char *text, char plain[LONGEST_RULE + 1])
{
    size_t length = 0;
    for (; *text && length < LONGEST_RULE; text++)
        if (*text != ' ' && *text != '\t')
            plain[length++] = (char)ls_lower(*text);
    plain[length] = '\0';
    return !*text;
}

/* Names differ in their punctuation: "Day & Night", "Conway's Life". */
static bool is_named(const char *text, const char *name)
{
    for (; *text; text++)
        if (!count_of("&'-_", *text) && *text != *name++)
            return false;
    return !*name;
}

static const char *spell_out(const char *text)
{
    for (size_t i = 0; i < sizeof named_rules / sizeof *named_rules; i++)
        if (is_named(text, named_rules[i].name))
            return named_rules[i].rule;
    return text;
}

typedef struct {
    char letter; /* 'b', 's' or 0. */
    uint32_t counts;
} rule_half;

static rule_half read_half(const char **text)
{
    rule_half half = {0};
    if (**text == 'b' || **text == 's')
        half.letter = *(*text)++;
    for (; **text >= '0' && **text <= '8'; ++*text)
        half.counts |= 1U << (**text - '0');
    return half;
}

/* Reads as much as is a B/S rule, and moves *text past it. */
static bool read_halves(const char **text, lifesimd_rule *rule)
{
    const rule_half first = read_half(text);
    const bool slash = **text == '/' || **text == '_';
    *text += slash;
    const rule_half second = read_half(text);
    /* Without letters, survival comes first. */
    const bool birth_first = first.letter == 'b' || second.letter == 's';
    *rule = birth_first ? first.counts | second.counts << LS_RULE_SURVIVAL_SHIFT
                        : second.counts | first.counts << LS_RULE_SURVIVAL_SHIFT;
    if (first.letter && first.letter == second.letter)
        return false;
    return slash || first.letter;
}

/* `rest` is what follows the part of the text that could be a B/S rule. NULL if it is of no family. */
static const char *other_family(const char *text, const char *rest)
{
    if (text[0] == 'w' && is_digit(text[1]))
        return "is one-dimensional; only two-dimensional rules such as B3/S23 are supported";
    if (rest > text && (count_of(text, '/') == 2 || ((*rest == 'c' || *rest == 'g') && is_digit(rest[1]) &&
                                                     count_of(text, 's') && !is_letter(rest[2]))))
        return LS_GENERATIONS_REFUSAL;
    const bool larger = text[0] == 'r' && is_digit(text[1]) && count_of(text, ',');
    const bool map = text[0] == 'm' && text[1] == 'a' && text[2] == 'p';
    const bool other_neighbours = rest > text && (rest[0] == 'h' || rest[0] == 'v') && !rest[1];
    const bool hensel = rest > text && is_digit(rest[-1]) && count_of("-aceijknqrtwyz", *rest);
    return larger || map || other_neighbours || hensel ? "is not a B/S rule" : NULL;
}

lifesimd_status ls_counts_read(const char *text, lifesimd_rule *rule, const char **why)
{
    char plain[LONGEST_RULE + 1] = {0};
    const bool whole = squeeze(text, plain);
    size_t length = 0;
    while (plain[length] && plain[length] != ':')
        length++;
    const bool has_topology = plain[length] == ':';
    plain[length] = '\0';

    const char *start = spell_out(plain);
    const char *rest = start;
    lifesimd_rule value = 0;
    if (read_halves(&rest, &value) && (!*rest || is_named(rest, "history")) && whole) {
        if (has_topology) {
            *why = "has a grid's suffix, which has no place here";
            return LIFESIMD_EUNSUPPORTED;
        }
        *rule = value;
        return LIFESIMD_OK;
    }
    *why = other_family(start, rest);
    if (*why)
        return LIFESIMD_EUNSUPPORTED;
    *why = is_letter(plain[0]) && is_letter(plain[1])
               ? "is not a known name, and rule tables are not supported; write it like B3/S23"
               : "is not understood; write it like B3/S23, with neighbour counts from 0 to 8";
    return LIFESIMD_EINVAL;
}

lifesimd_status lifesimd_rule_parse(const char *text, lifesimd_rule *rule)
{
    const char *why = NULL;
    return text && rule ? ls_counts_read(text, rule, &why) : LIFESIMD_EINVAL;
}

static char *put_counts(char *to, uint32_t counts)
{
    for (uint32_t n = 0; n <= 8; n++)
        if (counts >> n & 1)
            *to++ = (char)('0' + n);
    return to;
}

void ls_counts_spell(lifesimd_rule rule, char text[LS_COUNTS_TEXT_BYTES])
{
    *text++ = 'B';
    text = put_counts(text, rule);
    *text++ = '/';
    *text++ = 'S';
    *put_counts(text, rule >> LS_RULE_SURVIVAL_SHIFT) = '\0';
}
