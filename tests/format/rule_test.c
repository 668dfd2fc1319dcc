/* Rules as text. */
#include "world/rule.h"

#include "kernel/arithmetic.h"
#include "support/oracle.h"

#include <criterion/criterion.h>
#include <string.h>

Test(rule_text, usual_spellings)
{
    static const char *const cases[][2] = {
        {"B3/S23", "B3/S23"},
        {"b3s23", "B3/S23"},
        {"S23/B3", "B3/S23"},
        {"s23b3", "B3/S23"},
        {"23/3", "B3/S23"},
        {"B3/23", "B3/S23"},
        {"23/B3", "B3/S23"},
        {" B3 / S 32", "B3/S23"},
        {"B33/S223", "B3/S23"},
        {"3/23", "B23/S3"},
        {"B2/S", "B2/S"},
        {"/2", "B2/S"},
        {"23/", "B/S23"},
        {"B234", "B234/S"},
        {"/0", "B0/S"},
        {"Life", "B3/S23"},
        {"Conway's Life", "B3/S23"},
        {"LifeHistory", "B3/S23"},
        {"B36/S23History", "B36/S23"},
        {"HighLife", "B36/S23"},
        {"seeds", "B2/S"},
        {"DayAndNight", "B3678/S34678"},
        {"Day & Night", "B3678/S34678"},
        {"2x2", "B36/S125"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        lifesimd_rule rule = 0;
        cr_assert_eq(lifesimd_rule_parse(cases[i][0], &rule), LIFESIMD_OK, "%s", cases[i][0]);
        const ls_rule read = ls_rule_of_counts(rule);
        const ls_rule_name name = ls_rule_text(&read);
        cr_assert_str_eq(name.text, cases[i][1]);
    }
}

Test(rule_text, the_kernel_takes_no_other_family)
{
    static const char *const cases[] = {"345/2/4",      "B2/S/C3",
                                        "B2-a/S12",     "B3/S2ae3",
                                        "B3_S23-a4ei6", "B2/S34H",
                                        "B2/S013V",     "R5,C0,M1,S34..58,B34..45,NM",
                                        "W110",         "MAPARYXfhZofugWaH7o",
                                        "B3/S23:T10,10"};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        lifesimd_rule rule = 1;
        cr_assert_eq(lifesimd_rule_parse(cases[i], &rule), LIFESIMD_EUNSUPPORTED, "%s", cases[i]);
        cr_assert_eq(rule, 1);
    }
}

Test(rule_text, other_text_is_invalid)
{
    static const char *const cases[] = {"",          "23",  "B9/S23", "B3/B3", "B3/S23!",
                                        "WireWorld", "Lif", "Lifer",  NULL};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        lifesimd_rule rule = 0;
        cr_assert_eq(lifesimd_rule_parse(cases[i], &rule), LIFESIMD_EINVAL, "case %zu", i);
    }
}

Test(rule_text, every_rule_reads_back)
{
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const lifesimd_rule rule = i ? oracle_random_rule(&seed) : 0x01ff01ff;
        lifesimd_rule again = 0;
        const ls_rule made = ls_rule_of_counts(rule);
        cr_assert_eq(lifesimd_rule_parse(ls_rule_text(&made).text, &again), LIFESIMD_OK);
        cr_assert_eq(again, rule);
    }
}
