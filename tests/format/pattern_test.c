/* Patterns as people have them: their cells, their places, and the ones that must be refused. */
#include "format/convert.h"

#include "base/memory.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GLIDER "010/001/111"
#define RUNS "bo$2bo$3o!\n"
#define HIGHLIFE 0x000c0048U

static void expect_cells(const char *text, ls_read_options options, const char *rows, int64_t x, int64_t y)
{
    const loaded got = load_text(text, options);
    const oracle_board want = oracle_parse(rows);
    cr_expect(got.status == LIFESIMD_OK && same_cells(got.cells, want), "%s\n%s", text, got.message);
    cr_expect(got.meta.area.x == x && got.meta.area.y == y, "%s", text);
    oracle_free(got.cells);
    oracle_free(want);
}

Test(pattern, every_spelling_of_a_glider)
{
    static const char *const gliders[] = {
        "x = 3, y = 3, rule = B3/S23\n" RUNS,
        "x=3,y=3\r" RUNS,
        "x = 3, y = 3, rule = 23/3/2\nby$2bx$pwo!",
        "\xef\xbb\xbf#N Glider\r\n\r\n  X = 3, Y = 3, Rule = b3 / s23\r\n" RUNS,
        "y = 3 x = 3 colour = red\n" RUNS,
        "x = 3, y = 3, rule = Life, h = 2 # note\n" RUNS,
        "x = 3, y = 3, rule = B3/S23 " RUNS,
        "x = 3, y = 3 " RUNS,
        "The glider\nx = 0, y = 0\n" RUNS,
        "#P 5 5\n#R -1 -1\nx = -3, y = 99999999999\n" RUNS,
        RUNS,
        "b o $ 2\nb o\n#C ! 5o\n$3 \no\n!\nx = 1, y = 1\no!",
        "x = 3, y = 3\n.A$2.x$03A2!",
        "x = 3, y = 3, rule = LifeHistory\nBA$BDC$2AE!",
        "!Name: Glider\n.O\n..O\nOOO\n\n",
        "  .*.\n  ..*  \n! note\n  ***",
        "#Life 1.05\n#D note\n#N\n#P\n.*\n\n..*\n#P 0 2\n***\n",
        "#P 0 0\n.*\n..*\n***\n",
        "#P0,0\n.*\n..*\n#P0,2\n***\n",
        ".*\n  #p 2 1\n*\n#P 0 2\n***\n",
        "#Life 1.06\n1 0\n#R 2 1\n0 0\n#P -5 2\n5 0\n6 0\n#R\n2 2\n",
        "#R 22 -57\n#I found this in 1970\n#Beautiful\n#Easy\nx = 3, y = 3\nbo$ # The top, $1!\n2bo$3o!",
        "#Life 1.06\n2 2\n1 0\n 0\t+2\n2,1\n1 2\n2 2\n",
        "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
        "[M2]\n#R LifeHistory\n1 0 0 2 1\n2 0 0 1 0\n1 0 0 3 5\n1 1 0 1 0\n2 3 4 0 0\n3 0 2 0 5\n",
    };
    for (size_t i = 0; i < LS_COUNT(gliders); i++)
        expect_cells(gliders[i], (ls_read_options){0}, GLIDER, 0, 0);
}

Test(pattern, placement_is_gollys)
{
    const ls_read_options none = {0};
    const ls_read_options dead = {.has_grid = true, .grid = ls_grid_dead};
    const ls_read_options plane = {.has_grid = true, .grid = ls_grid_plane};
    const ls_read_options sized = {.width = 8, .height = 1};
    expect_cells("x = 3, y = 1, rule = B3/S23:P8,1\n3o!", none, "00011100", 0, 0);
    expect_cells("x = 2, y = 1, rule = B3/S23:t7,1\n2o!", none, "0011000", 0, 0);
    expect_cells("x = 3, y = 2, rule = B3/S23 :T8,1\n3o!", none, "11100000", 0, 0);
    expect_cells("x = 0, y = 0, rule = B3/S23:T3\no!", none, "100/000/000", 0, 0);
    expect_cells("#CXRLE Pos=-3,0\nx = 2, y = 1, rule = B3/S23:P8,1\nbo!", none, "00100000", 0, 0);
    expect_cells("#C first\n#CXRLE Pos=-3,0\nx = 2, y = 1, rule = B3/S23:P8,1\nbo!", none, "00001000", 0, 0);
    expect_cells("#CXRLE Gen=7 Pos=-5000000000,4\nx = 2, y = 1, rule = B3/S23:T0,0\nbo!", none, "1",
                 -4999999999, 4);
    expect_cells("x = 3, y = 1, rule = B3/S23:P8,1\n3o!", plane, "00011100", -4, 0);
    expect_cells("x = 3, y = 1, rule = B3/S23:P20,20\n3o!", sized, "00011100", 0, 0);
    expect_cells("x = 3, y = 1\n3o!", sized, "00011100", 0, 0);
    expect_cells("OOO\n", sized, "00011100", 0, 0);
    expect_cells("#Life 1.06\n-4 0\n", sized, "10000000", 0, 0);
    expect_cells("#Life 1.06\n100 100\n", sized, "00001000", 0, 0);
    expect_cells("#CXRLE Pos=9,9\nx = 3, y = 2\nbo!", dead, "010/000", 0, 0);
    expect_cells("$bo2b$$!", dead, "0000/0100", 0, 0);
    expect_cells("\n!c\n\n.O.\n.\n\n", dead, "000/010/000", 0, 0);
    expect_cells("#Life 1.06\n-9 5\n-7 5\n", dead, "101", 0, 0);
    expect_cells("x = 3, y = 2\nbo!", (ls_read_options){.invert = true}, "101/111", 0, 0);
}

Test(pattern, rules_and_edges_come_from_options_then_the_file)
{
    static const char *const highlife[] = {
        "#r 23/36\no!",
        "#r 1/1\nx = 1, y = 1, rule = HighLife\no!",
        "!Rule: B36/S23\nO\n",
        "#Life 1.05\n#R 23/36\n*\n",
        "#Life 1.06\n#R 23/36\n0 0\n",
        "[M2]\n#R B36/S23\n*$\n4 1 0 0 0\n",
        "[M2]\n#R\tB36/S23\n*$\n4 1 0 0 0\n",
        "x = 1, y = 1, rules = B36/S23\no!",
        "#R 23/36\n*\n",
        "O\n#r B36/S23\n",
        "x = 1, y = 1\n#R 23/36\no!",
        "x = 1, y = 2\no$\n#r 23/36\no!",
    };
    for (size_t i = 0; i < LS_COUNT(highlife); i++) {
        const loaded got = load_text(highlife[i], (ls_read_options){0});
        cr_expect(got.meta.world.rule.counts == HIGHLIFE &&
                      ls_grids_equal(&got.meta.world.grid, &ls_grid_plane),
                  "%s", highlife[i]);
        oracle_free(got.cells);
    }
    const loaded got = load_text(
        "x = 1, y = 1, rule = B2-a/S12:K4*,3\no!",
        (ls_read_options){
            .has_rule = true, .rule = ls_rule_of_counts(HIGHLIFE), .has_grid = true, .grid = ls_grid_torus});
    cr_assert(got.meta.world.rule.counts == HIGHLIFE &&
                  ls_grids_equal(&got.meta.world.grid, &ls_grid_torus) && got.cells.width == 4,
              "%s", got.message);
    oracle_free(got.cells);
}

Test(pattern, faults_get_their_line_and_cause)
{
    static const char *const cases[][2] = {
        {"#C\nx = 1, y = 1, rule = 345/2/4\no!", "in:2: the rule '345/2/4' is a Generations rule"},
        {"x = 1, y = 1, rule = R5,C3,M1,S34..58,B34..45,NM\no!", "more than two states"},
        {"x = 1, y = 1, rule = WireWorld\nA!", "rule tables"},
        {"x = 1, y = 1, rule = B3/S23:K0,68\no!", "in:1: the rule's suffix ':K0,68' has a side of 0"},
        {"x = 1, y = 1, rule = B3/S23:S8,6\no!", "must be square"},
        {"x = 1, y = 1, rule = B3/S23:T10x8\no!", "':T10x8' is not understood"},
        {"x = 1, y = 1, rule = LifeHistory\n\nAF!", "in:3: LifeHistory's boundary cells"},
        {"x = 1, y = 1\npA!", "state 25"},
        {"x = 1, y = 1\n3O!", "lower case"},
        {"x = 1, y = 1\nbo$\n2bzo!", "in:3: 'z' is not RLE"},
        {"#CXRLE\nGlider\nbo$2bo$3o!", "in:2: 'Glider' is neither a header nor runs"},
        {"#CXRLE\nCode: Select allx = 3, y = 1\n3o!", "is neither a header nor runs"},
        {"x = 1, y = 1\nbo12 o!", "a space follows a count"},
        {"x = 1, y = 1\nbo0o!", "count of 0"},
        {"x = 1, y = 1\nbo$12\n", "cut off"},
        {"x = 1, y = 1, rule = B3/S2", "cut off"},
        {"x = 1.5, y = 1\no!", "the header's x"},
        {"#CXRLE Gen=18446744073709551616\no!", "the generation"},
        {"#CXRLE Pos=1\no!", "the position"},
        {"x = 1, y = 1\n18446744073709551618bo!", "longer than 2^60"},
        {"x = 1, y = 1\n1152921504606846976b200o!", "2^60 cells wide"},
        {"x = 1, y = 1\n1152921504606846976$$o!", "2^60 cells high"},
        {"x = 1, y = 1\n999999999999o!", "in:2: the runs so far are so long"},
        {"x = 4, y = 1, rule = B3/S23:P4,1\n5o!", "outside the 4x1 board"},
        {"x = 4, y = 1, rule = B3/S23:P4,1\no$o!", "outside the 4x1 board"},
        {"!c\n.O\n.0\n", "in:3: '0' is not a cell"},
        {"!c\n O\n  O\nOOO\n", "in:3: this row is not indented"},
        {"!c\nO O\n", "in:2: a space is not a cell"},
        {"!c\n", "cut off"},
        {"XOO\nOXO\nOOO\n", "in:1: there are two marks"},
        {"xxx\nxox\n", "in:2: there are two marks"},
        {"O*O\n", "in:1: there are two marks"},
        {"[M2]\n*$\n", "in:2: the last node is only a leaf"},
        {"[M2]\n*$\n**$\n4 1 0 0 0\n", "in:4: the last node does not hold"},
        {"[M2]\n#R\tWireWorld\n*$\n4 1 0 0 0\n", "in:2: the rule 'WireWorld'"},
        {"#Life 1.05\n#P 1\n*\n", "in:2: the position"},
        {"#Life 1.06\n1 2\n3", "in:3: '3' is not a cell"},
        {"#Life 1.06\n1000000000000000000 0\n", "2^59"},
        {"[M2]\n*$\n4 1 2 0 0\n", "in:3: 2 is not an earlier node"},
        {"[M2]\n*$\n5 1 0 0 0\n", "of level 4"},
        {"[M2]\n*********$\n", "8 rows of 8"},
        {"[M2]\n*$\n4 1 0 0", "cut off"},
        {"[M2]\n*$\n4 1 0 0 0\n**$\n", "cut off"},
        {"[M2]\n99 0 0 0 0\n", "too large"},
        {"#I :bar 0 0\n", "in:1: '#I :bar 0 0' is Xlife's way to include"},
        {"#Life 1.05\n***\n#I gun.life\n", "in:3: '#I gun.life' is Xlife's"},
        {"#Life 1.06\n0 0\n#I:bar 1 1 0 1 0\n", "in:3: '#I:bar"},
        {"OO\n#B bar\nO\n#E\n", "in:4: '#E' is Xlife's way to end a block"},
        {"#B bar\n#M\no!\n#E\n", "in:4: '#E' is Xlife's"},
        {"[M2]\n*$\n4 1 0 0 0\n#I other 5 5\n", "in:4: '#I other 5 5' is Xlife's"},
        {"OO\n#P 5 5\nOO\n", "in:2: '#P 5 5' starts another block"},
        {"x = 1, y = 1\no$\n#P 5 5\no!", "in:3: '#P 5 5' starts another block"},
        {"x = 3, y = 2\nbo#b$\n3o!", "in:2: a '#' stands among the runs"},
        {"0110$\n1001$\n", "the runs hold no cell"},
        {"$$!", "the runs hold no cell"},
        {"x = 4, y = 2\n0110$1001$!", "the runs hold no cell"},
        {"x = 4, y = 1\n0110!", "the runs hold no cell"},
        {"#Life 1.05\n###\n", "'#' starts a comment"},
        {"#Life 1.05\n#P 0 0\n# #\n...\n", "'#' starts a comment"},
        {"x = 3, y = 3\nbo$2b#o\n$3o!", "in:2: a '#' stands among the runs"},
        {"x = 3, y = 2\nbo #b$\n3o!", "in:2: a '#' stands among the runs"},
        {"#Life 1.06\n#R 23,36\n0 0\n", "in:2: the rule '23,36'"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const loaded got = load_text(cases[i][0], (ls_read_options){0});
        cr_expect(got.status != LIFESIMD_OK && strstr(got.message, cases[i][1]), "%s\n%s", cases[i][0],
                  got.message);
        oracle_free(got.cells);
    }
}

Test(pattern, text_that_is_not_obeyed_gets_a_warning)
{
    static const char *const cases[][2] = {
        {"#r WireWorld\nx = 1, y = 1\no!", "in:1: 'WireWorld' is taken as a remark"},
        {"!c\n! Rule: B36/S23\nO\n", "in:2: 'B36/S23'"},
        {"!Rule: WireWorld\nO\n", "in:1: 'WireWorld'"},
        {"#C rule = 23/36\no!", "in:1: '23/36'"},
        {"Rule: B36/S23\nx = 1, y = 1\no!", "in:1: 'B36/S23'"},
        {"x = 1, y = 1, r = B36/S23\no!", "in:1: 'B36/S23'"},
        {"#Life 1.06\n#Rule B36/S23\n0 0\n", "in:2: 'B36/S23'"},
        {"!It runs under the rule B36/S23.\nO\n", "in:1: 'B36/S23'"},
        {"#C B36/S23\no!", "in:1: 'B36/S23'"},
        {"#T maze\nx = 1, y = 1\no!", "in:1: 'maze' is taken as a remark"},
        {"#C Rule: B3/S23:T10,10\no!", "in:1: 'B3/S23:T10,10'"},
        {"#I gun\n*\n", "in:1: '#I gun' is taken as a comment"},
        {".OO.\n#..#\n.OO.\n", "in:2: this line is skipped as a comment"},
        {"#Life 1.05\n.*.\n###\n***\n", "in:3: this line is skipped as a comment"},
        {"0110\n#00#\n0110\n", "in:2: this line is skipped as a comment"},
        {"#####\n#O\nOO\n#\nOO\n", NULL},
        {"#I found 3 gliders\n#B Gosper\n#T 10/12/2004\nx = 1, y = 1, rule = Life\no$ # 2\n#2o$\n!\n#P 9 9\n",
         NULL},
        {"#Life 1.05\n#D It also works in rule B36/S23.\n#N\n*\n", NULL},
        {"# Rules: 1 is live, 0 is dead\n01\n", NULL},
        {"#Life 1.06\n#\n#Generated by a program\n", NULL},
        {"#Life 1.05\n#\n", NULL},
        {"#U wireworld\n#P\n*\n", "in:1: 'wireworld'"},
        {"#Life 1.06\n0 0 # rule = 23/36\n", "in:2: '23/36'"},
        {"x = 1, y = 1 # rule = B36/S23\no!", "in:1: 'B36/S23'"},
        {"x = 1, y = 1\no!\nRule: HighLife\n", "in:3: 'HighLife'"},
        {"x = 1, y = 1\no!\n#R 23/36\n", "in:3: '23/36' comes too late"},
        {"x = 1, y = 1\n#R B3/S23:T8,8\no!", "in:2: 'B3/S23:T8,8' comes too late"},
        {"x = 1, y = 1, rule = Life\n#R 23/36\no!", "in:2: '23/36' comes too late"},
        {"#R 23/36\nx = 1, y = 1, rule = Life\no!", "in:2: the rule 'Life' takes the place of B36/S23"},
        {"x = 1, y = 1\n#CXRLE Pos=3,3\no!", "in:2: #CXRLE is ignored"},
        {"x = 1, y = 1\no!\n\nx = 2, y = 1, rule = B36/S23\n2o!", NULL},
        {"#M 0 0\no!\n#M 9 9\no!", "in:4: another block of cells starts here"},
        {"# rule: B36/S23\n0 1\n", "in:1: 'B36/S23'"},
        {"#R 23/36\n01\n", "in:1: '23/36'"},
        {"Rule,B36/S23\n0,1,1\n", "in:1: 'B36/S23'"},
        {"life_rule = 'B36/S23';\nA = [0 1];\n", "in:1: 'B36/S23'"},
        {"A = [0 1; % Rule: B2-a/S12\n1 1];\n", "in:1: 'B2-a/S12'"},
        {"A = [0 1];\n%{\nrule B36/S23\n%}\n", "in:3: 'B36/S23'"},
        {"P1\n# Rule: B36/S23\n1 1 1", "in:2: 'B36/S23'"},
        {"P1 1 1\n1\n# Rule: B36/S23", "in:3: 'B36/S23'"},
        {"P1 1 1\n# lifesimd edges=torus\n1", "in:2: this lifesimd comment is ignored"},
        {"P1\n# Rule: B36/S23\n# lifesimd rule=B3/S23\n1 1 1 # Rule: B36/S23\n", NULL},
        {"#C 12/3\n#C 2c/5\n#C The rule of thumb: a map\n#C Rule: B3/S23 (Conway)\no!", NULL},
        {"x = 1, y = 1, rule = Life\n#R 23/3\no!", NULL},
        {"x = 5, y = 5\n4$!", NULL},
        {"#Life 1.05\n#D Nothing is left.\n#N\n", NULL},
        {"! Rule: B3/S23\n! Rules are made to be broken\nO\n", NULL},
        {"#R -1 -1\nx = 1, y = 1, h = 2\no!", NULL},
        {"#C Rule: B36/S23\nx = 1, y = 1, rule = Life\no!", NULL},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const loaded got = load_text(cases[i][0], (ls_read_options){0});
        cr_expect(got.status == LIFESIMD_OK && got.meta.world.rule.counts == LIFESIMD_CONWAY, "%s",
                  cases[i][0]);
        cr_expect(cases[i][1] ? strstr(got.warnings, cases[i][1]) != NULL : !*got.warnings, "%s\n%s",
                  cases[i][0], got.warnings);
        oracle_free(got.cells);
        const loaded told =
            load_text(cases[i][0], (ls_read_options){.has_rule = true, .rule = ls_rule_of_counts(HIGHLIFE)});
        cr_expect(!strstr(told.warnings, "--rule"), "%s\n%s", cases[i][0], told.warnings);
        oracle_free(told.cells);
    }
}

Test(pattern, comments_alone_are_no_empty_pattern)
{
    static const char *const formats[] = {"life105", "life106", "mc", "cells", "rle"};
    for (size_t i = 0; i < LS_COUNT(formats); i++) {
        const loaded got = load_text("#L 3A$A\n", (ls_read_options){.format = format_called(formats[i])});
        cr_expect(got.status == LIFESIMD_EDATA && strstr(got.message, "only comments"), "%s", formats[i]);
    }
}

Test(pattern, every_cut_among_the_nodes_of_our_macrocell_board_is_noticed)
{
    oracle_board cells = oracle_new(100, 100);
    for (size_t i = 0; i < 10000; i++)
        cells.cells[i] = i * i % 37 < 11;
    const ls_meta meta = {.area = {0, 0, 100, 100}, .world = ls_life_on(&ls_grid_dead)};
    const file_bytes file = save_cells(format_called("mc"), &meta, cells, 1);
    for (size_t length = (size_t)(strchr(file.bytes, '*') - file.bytes); length < file.length; length++) {
        if (file.bytes[length] != '\n')
            continue;
        const loaded got = load_bytes("in", file.bytes, length, (ls_read_options){0}, 0);
        const bool noticed = strstr(got.message, "cut off") || strstr(got.warnings, "cut off");
        cr_expect(noticed == (length + 1 < file.length), "%zu bytes: %s", length, got.message);
        oracle_free(got.cells);
    }
    free(file.bytes);
    oracle_free(cells);
}

Test(pattern, a_missing_end_mark_gets_a_warning)
{
    const loaded got = load_text("x = 3, y = 3\nbo$2bo", (ls_read_options){0});
    cr_assert(oracle_population(got.cells) == 2 && strstr(got.warnings, "'!' is missing"));
    oracle_free(got.cells);
}

Test(pattern, comments_are_kept_without_control_codes)
{
    const loaded got = load_text("#N Caf\xc3\xa9 \n#O\tMe\n#\n#P 1 1\n#zap \x1b[2J\xff\nx = 1, y = 1\no!",
                                 (ls_read_options){0});
    cr_assert_str_eq(got.comments, "#N Caf\xc3\xa9\n#O Me\n#\n#C zap ?[2J?\n");
    oracle_free(got.cells);
}

Test(pattern, comments_may_be_endless)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    for (int line = 0; line < 100; line++)
        fprintf(stream, "#C %0*d\n", line * 1000, line);
    fputs("x = 3, y = 3\n" RUNS, stream);
    fclose(stream);
    expect_cells(text, (ls_read_options){0}, GLIDER, 0, 0);
    free(text);
}

Test(pattern, a_macrocell_bomb_is_refused_before_it_is_drawn)
{
    char text[2000] = "[M2]\n*$\n";
    for (int level = 4; level <= 40; level++) {
        const int child = level - 3;
        snprintf(text + strlen(text), 50, "%d %d %d %d %d\n", level, child, child, child, child);
    }
    const loaded got = load_text(text, (ls_read_options){.has_grid = true, .grid = ls_grid_torus});
    cr_assert(got.status == LIFESIMD_ENOMEM && strstr(got.message, "in: its cells need a memory budget"),
              "%s", got.message);
}

Test(pattern, long_runs_are_exact_in_any_budget)
{
    oracle_board want = oracle_new(700010, 3);
    memset(want.cells + 3, 1, 700001);
    memset(want.cells + 2 * want.width, 1, 300);
    memset(want.cells + 2 * want.width + 301, 1, 699709);
    for (uint64_t budget = LS_BUDGET_FLOOR; budget <= LS_GIB; budget *= 128) {
        const char text[] = "3b700001o2$300ob699709o!";
        const loaded got = load_bytes("in", text, strlen(text), (ls_read_options){0}, budget);
        cr_assert(same_cells(got.cells, want), "%s", got.message);
        cr_assert_eq(got.had_tiles, budget == LS_GIB);
        oracle_free(got.cells);
    }
    oracle_free(want);
}
