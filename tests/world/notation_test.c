/* Rules and grids as text. tests/world/golly.bats checks their meanings against Golly. */
#include "support/worlds.h"

#include <stdio.h>
#include <string.h>

#define LIFE_AS_MAP \
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
#define BOSCO "R5,C0,M1,S34..58,B34..45,NM"

Test(notation, each_rule_has_one_spelling)
{
    static const char *const cases[][2] = {
        {"B2cekin/S12", "B2-a/S12"},
        {"b2-A_s21", "B2-a/S12"},
        {"12/2-a", "B2-a/S12"},
        {"S12 / B2-a", "B2-a/S12"},
        {"B2-a/S12History", "B2-a/S12"},
        {"B3/2a34", "B3/S2a34"},
        {"B2nic2a/S", "B2-ek/S"},
        {"B4-qjrtwz/S", "B4aceikny/S"},
        {"B2aceikn3/S", "B23/S"},
        {"B2-3/S", "B23/S"},
        {"B2-aceikn3/S", "B3/S"},
        {"b2s34h", "B2/S34H"},
        {"34/2H", "B2/S34H"},
        {"34/2/2H", "B2/S34H"},
        {"23/3/2", "B3/S23"},
        {"B3/S23/C2", "B3/S23"},
        {"B2-a/S12/G2", "B2-a/S12"},
        {"B31/S210v", "B13/S012V"},
        {"B/SH", "B/S"},
        {"B/S01234V", "B/S012345678"},
        {LIFE_AS_MAP, "B3/S23"},
        {LIFE_AS_MAP "==", "B3/S23"},
        {"MAPaZaWaQ", "B13/S024V"},
        {"mapAAD//w==", "MAPAAD//w"},
        {BOSCO, BOSCO},
        {"r5, c2, m0, s33..57, b34..45, nm", BOSCO},
        {"R5,C2,S33-57,B34-45", BOSCO},
        {"R5,C1,S40-57,33-39,B34-44,45,NM", BOSCO},
        {"5,34,45,34,58", BOSCO},
        {"R5,S33-57,B34-45,", BOSCO},
        {"R2,C0,S9,6-7,B7-8,NC", "R2,C2,S6-7,9,B7-8,NC"},
        {"R2,C2,S,B3,NN", "R2,C0,M1,S0..0,B3..3,NN"},
        {"R2,C2,S0-3,B", "R2,C0,M1,S1..4,B25..25,NM"},
        {"R2,C0,M1,S0..25,B3..25,NM", "R2,C0,M1,S1..25,B3..24,NM"},
        {"R1,C0,M0,S2..3,B3..3,NM", "B3/S23"},
        {"R1,C0,M1,S3..4,B3..3,NC", "B3/S23"},
        {"R1,C2,S2-3,B3,6", "B36/S23"},
        {"R1,C0,M1,S1..1,B1..1,NN", "B1/S0V"},
        {"R3,C2,S0-48,B", "B/S012345678"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const ls_rule rule = rule_of(cases[i][0]);
        const ls_rule again = rule_of(cases[i][1]);
        const ls_rule_name name = ls_rule_text(&rule);
        lifesimd_rule counts = 0;
        cr_expect_str_eq(name.text, cases[i][1]);
        cr_expect(ls_rules_equal(&rule, &again), "%s", cases[i][0]);
        cr_expect_eq(rule.family == &ls_family_counts,
                     lifesimd_rule_parse(cases[i][1], &counts) == LIFESIMD_OK, "%s", cases[i][0]);
    }
}

Test(notation, any_rule_reads_back)
{
    uint64_t seed = 1;
    ls_rule before = ls_rule_of_counts(0x01ff01ff);
    for (int32_t i = 0; i < 900; i++) {
        oracle_world text;
        const oracle_family family = (oracle_family)(i / 2 % ORACLE_FAMILIES);
        oracle_choose_rule(&text, family, true, &seed);
        const ls_rule rule = rule_of(text.rule);
        const ls_rule_name name = ls_rule_text(&rule);
        const ls_rule again = rule_of(name.text);
        cr_assert(ls_rules_equal(&rule, &again), "%s", text.rule);
        cr_assert_eq(ls_rules_equal(&rule, &before), strcmp(name.text, ls_rule_text(&before).text) == 0);
        cr_assert(family != ORACLE_ISOTROPIC || name.text[0] == 'B', "%s", name.text);
        before = rule;
    }
}

Test(notation, a_fault_points_at_its_letter_or_number)
{
    static const char *const cases[][2] = {
        {"B1a/S", "letter 'a' after 1, which takes only the letters ce"},
        {"B3/S25z", "letter 'z' after 5"},
        {"B3/S28c", "letter 'c' after 8, which takes no letters"},
        {"B39/S23", "count 9"},
        {"B2/S37H", "count 7, and a hexagonal cell has only 6"},
        {"B5/S3V", "count 5, and a von Neumann cell has only 4"},
        {"B2o/S2m34H", "letter 'o' after 2"},
        {"B2a2-c/S", "count 2 twice"},
        {"B2a/B3", "B twice"},
        {"2a3", "birth from survival"},
        {"B2a/S3!", "'!'"},
        {"MAPAAAA", "4 characters"},
        {"MAPAAA-AA", "'-AA'"},
        {"R0,C0,M1,S1..2,B1..2,NM", "range 0"},
        {"R501,C0,M1,S1..2,B1..2,NM", "range 501"},
        {"R99999999999999999999,C0,S,B", "range 99999999999999999999"},
        {"R2,C0,M2,S1..2,B1..2,NM", "number 2"},
        {"R2,C0,M0,S1..25,B1..2,NM", "survival count 25, which must be from 1 to 24"},
        {"R2,C0,M1,S1..2,B14..14,NN", "birth count 14"},
        {"R2,C0,M1,S9..3,B1..2,NM", "count 3, which must be from 9"},
        {"R2,C0,S1-,B3", "',b3' where it needs a number"},
        {"R2,C0,S1", "ends where it needs ',B'"},
        {"R2,C0,S1,B3,NMM", "'m' where"},
        {"R2,C0,S1,B3,N+", "neighbourhood 'N+'"},
        {"R10,C255,M1,S2..3,B3..3,NM", "more than two states"},
        {"345/2/4", "more than two states"},
        {"B2/S/C3", "more than two states"},
        {"B2-a/S12/3", "more than two states"},
        {"B2/S34/4H", "more than two states"},
        {"B2/S34H/3", "more than two states"},
        {"MAPAAD//w/3", "more than two states"},
        {LIFE_AS_MAP "/12", "more than two states"},
        {"W110", "one-dimensional"},
        {"WireWorld", "rule tables"},
        {"Bugs", "not a known name"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        ls_rule rule = ls_rule_of_counts(LIFESIMD_CONWAY);
        ls_fault fault = {""};
        cr_expect_neq(ls_rule_read(cases[i][0], &rule, &fault), LIFESIMD_OK, "%s", cases[i][0]);
        cr_expect(strstr(fault.text, cases[i][1]) && ls_rule_is_life(&rule), "%s %s", cases[i][0],
                  fault.text);
    }
}

Test(notation, a_list_that_is_too_long_is_refused)
{
    char text[2 * LS_LONGEST_RULE] = "R9,C2,S3,B1";
    for (int32_t runs = 2; runs < 150; runs++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), ",%d", 2 * runs);
        ls_rule rule;
        ls_fault fault;
        cr_assert_eq(ls_rule_read(text, &rule, &fault) == LIFESIMD_OK, runs <= LS_MOST_RUNS);
        cr_assert(runs <= LS_MOST_RUNS ||
                  strstr(fault.text, strlen(text) > LS_LONGEST_RULE ? "longer than" : "more than 32 runs"));
    }
}

Test(notation, a_rule_that_is_read_can_be_read_again_as_it_is_written)
{
    char text[2 * LS_LONGEST_RULE] = "R500,S";
    for (int32_t i = 0; i < LS_MOST_RUNS; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%d-%d,", 100000 + 9 * i, 100001 + 9 * i);
    snprintf(text + strlen(text), sizeof text - strlen(text),
             "B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33");
    cr_assert_eq(strlen(text), LS_LONGEST_RULE);
    ls_rule rule;
    ls_fault fault;
    cr_assert(ls_rule_read(text, &rule, &fault) == LIFESIMD_EUNSUPPORTED &&
              strstr(fault.text, "longer than"));
    text[LS_LONGEST_RULE - 3] = '\0';
    rule = rule_of(text);
    const ls_rule again = rule_of(ls_rule_text(&rule).text);
    cr_assert(ls_rules_equal(&rule, &again));
}

Test(notation, each_grid_has_one_spelling)
{
    static const char *const cases[][3] = {
        {"p8", "P8,8", "dead"},          {"T8 , 6", "T8,6", "torus"},       {"T8+16,6", "T8,6", "torus"},
        {"T8+11,6", "T8+3,6", "T8+3,6"}, {"T8,6-1", "T8,6-1", "T8,6-1"},    {"K8*,6", "K8*,6", "klein"},
        {"K8,6", "K8,6*", "K8,6*"},      {"K8*-3,6", "K8*+1,6", "K8*+1,6"}, {"K7*+1,6", "K7*,6", "klein"},
        {"C8,6", "C8,6", "cross"},       {"S8,8", "S8", "sphere"},          {"T0,6", "T0,6", "T0,6"},
        {"P8,0", "P8,0", "P8,0"},        {"T0,0", "T0,0", "infinite"},      {"", "T0,0", "infinite"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        ls_suffix suffix;
        ls_fault fault;
        ls_grid grid;
        cr_assert_eq(ls_suffix_read(cases[i][0], &suffix, &fault), LIFESIMD_OK, "%s", cases[i][0]);
        const ls_rect area = {0, 0, suffix.width, suffix.height};
        const ls_grid_text texts[] = {ls_suffix_text(&suffix.grid, area), ls_edges_text(&suffix.grid, area)};
        cr_expect_str_eq(texts[0].text, cases[i][1]);
        cr_expect_str_eq(texts[1].text, cases[i][2]);
        cr_expect(ls_edges_read(texts[1].text, &grid) && ls_grids_equal(&grid, &suffix.grid), "%s",
                  cases[i][0]);
    }
}

Test(notation, a_grid_that_cannot_be_is_refused)
{
    static const char *const cases[][2] = {
        {"T8x6", "not understood"},  {"Q8,6", "not understood"},       {"T8*,6", "not understood"},
        {"T8+,6", "not understood"}, {"T2000000000000000000", "2^60"}, {"K0,6", "side of 0"},
        {"T0,6+1", "side of 0"},     {"P8+1,6", "only T and K"},       {"T8+1,6+1", "both sides"},
        {"K8*,6*", "cross-surface"}, {"K8*,6+1", "without the star"},  {"S8,6", "square"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        ls_suffix suffix;
        ls_fault fault = {""};
        cr_expect_neq(ls_suffix_read(cases[i][0], &suffix, &fault), LIFESIMD_OK, "%s", cases[i][0]);
        cr_expect(strstr(fault.text, cases[i][1]), "%s %s", cases[i][0], fault.text);
    }
}
