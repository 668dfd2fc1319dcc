/* Pictures made of characters, lists of coordinates, dblife and MCell. */
#include "format/convert.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GLIDER "010/001/111"
#define BLOCK "\xe2\x96\x88"
#define BLACK "\xe2\xac\x9b\xef\xb8\x8f"
#define WHITE "\xe2\xac\x9c\xef\xb8\x8f"

/* With dead edges, the dead cells round a picture show too. */
static loaded load_with_live(const char *text, const char *live)
{
    ls_read_options options = {.has_grid = true, .grid = ls_grid_dead};
    snprintf(options.live, sizeof options.live, "%s", live);
    return load_text(text, options);
}

Test(picture, files_as_people_draw_them)
{
    static const char *const cases[][4] = {
        {".#.\n..#\n###\n", "", "cells", GLIDER},
        {"# A glider\n.#\n..#\n###", "", "cells", GLIDER},
        {"###\n#..\n", "", "cells", "111/100"},
        {"...\n###\n...\n", "", "cells", "000/111/000"},
        {"#####\n#O\n.O.\n..O\nOOO\n", "", "cells", GLIDER},
        {"-X-\n--X\nXXX\n", "", "cells", GLIDER},
        {"_#_\n__#\n###\n", "", "cells", GLIDER},
        {"  . # .\n  . . #\n  # # # \n", "", "cells", GLIDER},
        {".,*,.,\n.,.,*,\n*,*,*,\n", "", "cells", GLIDER},
        {";x;;\n;;x;\nx;x;x;\n", "", "cells", "0100/0010/1110"},
        {"Generation 1:\n3 4\n\n.*..\n..*.\n***.\n", "", "cells", "0100/0010/1110"},
        {"3x3\n```\n.#.\n..#\n###\n```\n", "", "cells", GLIDER},
        {" #\n  #\n###\n", "#", "cells", GLIDER},
        {"# #\n   \n", "#", "cells", "101/000"},
        {"OXO\nOOX\nXXX\n", "X", "cells", GLIDER},
        {"#@#\nab+\n@+@\n", "@+", "cells", GLIDER},
        {"!Name: glider\n!\nO X O\nO O X\nX X X\n", "X", "cells", GLIDER},
        {"3\n212\n221\n111\n", "1", "cells", GLIDER},
        {"3\n3\n212\n221\n111\n", "1", "cells", GLIDER},
        {"3\n.0.\n..0\n000\n", "0", "cells", GLIDER},
        {"," BLOCK ",\n,," BLOCK "\n" BLOCK BLOCK BLOCK "\n", BLOCK, "cells", GLIDER},
        {WHITE BLACK WHITE "\n" WHITE WHITE BLACK "\n" BLACK BLACK BLACK "\n", BLACK, "cells", GLIDER},
        {"#####\n#S..#\n#.#E#\n", "#", "cells", "11111/10001/10101"},
        {"#.L\n#L#\nL.#\n", "#", "cells", "100/101/001"},
        {"#####\n#.o.#\n", "o", "cells", "00000/00100"},
        {"!.!\n.!.\n", ".", "cells", "010/101"},
        {"#-----\n# t=0\n#N\n.#.\n..#\n###\n", "", "cells", GLIDER},
        {"Box\n.|O|.\n.|.|O\nO|O|O\n", "", "cells", GLIDER},
        {"!\n3\n3\n.O.\n..O\nOOO\n", "", "cells", GLIDER},
        {"% mine\ni,j\n0,1\n1,2\n2,0\n2,1\n2,2\n", "", "life106", GLIDER},
        {"x y\n10 10\n10 11\n11 10\n", "", "life106", "11/10"},
        {"1 0\n2 1\n0 2\n1 2\n2 2\n", "", "life106", GLIDER},
        {"x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n", "", "life106", GLIDER},
        {"\"Row\";\"Col\"\n0;1\n1;2\n2;0\n2;1\n2;2\n", "", "life106", GLIDER},
        {"(0, -1),\n(1, 0),\n(-1, 1),\n(0, 1),\n(1, 1)\n", "", "life106", GLIDER},
        {"#Life 1.05\n#R 7 7\n.*\n2 1\n#P 7 9\n***\n", "", "life105", GLIDER},
        {"! \"main\"\n1k1h@!\n.O\n2.O\n3O\n", "", "dblife", GLIDER},
        {"!\n2.O\n\n3O\n", "", "dblife", "001/000/111"},
        {"#MCell 4.20\n#D A glider\n#L .A$2.\n#L B$AaAA\n", "", "mcell", GLIDER},
        {"#MCell 2.0\n#GAME Generations\n#RULE 23/3/2\n#BOARD 4x3\n#L .A$2.A$3A\n", "", "mcell",
         "0010/0001/0111"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const char *const *each = cases[i];
        const loaded got = strstr(each[2], "life10") ? load_text(each[0], (ls_read_options){0})
                                                     : load_with_live(each[0], each[1]);
        const oracle_board want = oracle_parse(each[3]);
        cr_expect(got.status == LIFESIMD_OK && same_cells(got.cells, want) && !*got.warnings, "%s\n%s%s",
                  each[0], got.message, got.warnings);
        cr_expect(got.format == format_called(each[2]), "%s is not %s", each[0], each[2]);
        oracle_free(got.cells);
        oracle_free(want);
    }
}

Test(picture, faults_get_their_cause_and_cure)
{
    static const char *const cases[][3] = {
        {"# blinker\n###\n...\n", "", "in:2: a line of only '#' beside a comment"},
        {"#####\n# title\n.#.\n", "", "in:2: a line of only '#' beside a comment"},
        {"# #\n #\n", "", "--live"},
        {".#.\n..O\n", "", "--live"},
        {"Glider\n------\n-X-\n--X\n", "", "--live"},
        {"glider = .O.\n..O\nOOO\n", "", "--live"},
        {". O .\n. .  O\n", "", "in:2: the rows above have one mark between"},
        {"4 4\n.#.\n..#\n###\n", "", "in:1: these numbers are neither cells nor the size"},
        {".##.\n#@.#\n", "", "in:2: '@' is not a cell"},
        {".#..\n#S##\n", "", "in:2: 'S' is not a cell"},
        {".#.\n#.# row two\n", "", "in:2: a space is not a cell"},
        {".....\n.***.\n.....\n10\n", "", "in:4: '1' is not a cell"},
        {"3 3\n-X-\n--X\nXXX\n0 0\n", "", "in:5: '0' is not a cell"},
        {"#Life 1.06\nnot found\n", "", "in:2: 'not found' is not a cell"},
        {"x = 1, y = 1\no!", "o", "this is rle"},
        {"[['.', '#']]", "#", "this is json"},
        {"!\n.O\n.1.\n", "", "in:3: '1' is not a cell"},
        {"!\n@!\n3O\n5j@!\nO\n", "", "in:4: '5j@!' starts another block"},
        {"!\n@!\n3O12", "", "in:3: the line ends after a count"},
        {"#MCell 4.20\n#GAME Vote for Life\n#RULE 56789\n#L A\n", "",
         "game 'Vote for Life' are not supported"},
        {"#MCell 4.20\n#RULE 345/2/4\n#L A\n", "", "in:2: the rule '345/2/4' is a Generations rule"},
        {"#MCell 4.20\n#BOARD 2x2\n#L 3A\n", "", "outside the 2x2 board"},
        {"#MCell 4.20\n#BOARD 20\n#L A\n", "", "in:2: the size is not like"},
        {"#MCell 4.20\n#WRAP yes\n#L A\n", "", "in:2: #WRAP"},
        {"#MCell 4.20\n#L A$\n2A\n", "", "in:3: '2A' has no keyword"},
        {"#MCell 4.20\n#L 2o\n", "", "in:2: 'o' is not a cell"},
        {"#MCell 4.20\n#RULE 23/3\n", "", "cut off"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const loaded got = load_with_live(cases[i][0], cases[i][1]);
        cr_expect(got.status != LIFESIMD_OK && strstr(got.message, cases[i][2]), "%s\n%s", cases[i][0],
                  got.message);
        oracle_free(got.cells);
    }
}

Test(picture, doubts_get_a_warning)
{
    static const char *const cases[][3] = {
        {"My glider\n.o.\n", "o", "in:1: this line is skipped as a title"},
        {"# by me\n.#.\n", "#", "in:1: this line is skipped"},
        {"ooo\n#oo\n", "", "in:2: this line is skipped"},
        {".o.\n", "O", "none of the characters of --live"},
        {"#MCell 4.20\n#DIV #NOISE,act=1,cycl=1\n#L A\n", "", "in:2: MCell's diversities"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const loaded got = load_with_live(cases[i][0], cases[i][1]);
        cr_expect(got.status == LIFESIMD_OK && got.cells.height == 1 && strstr(got.warnings, cases[i][2]),
                  "%s\n%s", cases[i][0], got.warnings);
        oracle_free(got.cells);
    }
}

Test(picture, fields_of_several_characters_get_a_warning)
{
    const loaded got = load_with_live("-1 1 -1\n1 1 -1\n", "1");
    cr_assert(strstr(got.warnings, "each character is a cell"), "%s", got.message);
    oracle_free(got.cells);
    cr_assert_not(strstr(load_with_live("-1 1 -1\n1 1 -1\n", "").message, "--live"));
}

Test(picture, coordinates_under_a_title_or_their_number_need_the_format_named)
{
    static const char text[] = "A glider\n5\n1 0\n2 1\n0 2\n1 2\n2 2\n";
    const ls_read_options named = {.format = format_called("life106")};
    cr_assert(strstr(load_text(text, (ls_read_options){0}).message, "give --from life106"));
    const loaded got = load_text(text, named);
    const oracle_board want = oracle_parse(GLIDER);
    cr_assert(got.status == LIFESIMD_OK && same_cells(got.cells, want), "%s", got.message);
    cr_assert(strstr(load_text("3\n1 0\n2 1\n", named).message, "there are 2 pairs"));
    cr_assert(strstr(load_text("9\n9\n2\n1 0\n2 1\n", named).message, "with --size"));
    oracle_free(got.cells);
    oracle_free(want);
}

Test(picture, another_rule_does_not_make_two_states_of_many)
{
    const ls_read_options options = {.has_rule = true, .rule = ls_rule_of_counts(LIFESIMD_CONWAY)};
    cr_assert(strstr(load_text("#MCell 4.20\n#RULE 345/2/4\n#L AB\n", options).message, "state 2"));
    cr_assert(strstr(load_text("#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L AB\n", options).message,
                     "state 2"));
}

/* The marks are judged from the start of a file, and the window on the text moves many times after that. */
Test(picture, large_ones_have_the_right_cells_in_each_style)
{
    static const char *const styles[][4] = {{".", "#", "", ""},
                                            {"-", "X", " ", ""},
                                            {"", "x", ",", ""},
                                            {WHITE, BLACK, "", BLACK},
                                            {" ", BLOCK, "", BLOCK}};
    for (uint64_t i = 0; i < LS_COUNT(styles); i++) {
        uint64_t seed = i;
        const oracle_board want = oracle_soup(i % 2 ? 9001 : 301, i % 2 ? 20 : 500, 40, &seed);
        file_bytes file;
        FILE *stream = open_memstream(&file.bytes, &file.length);
        for (int64_t y = 0; y < want.height; y++)
            for (int64_t x = 0; x < want.width; x++)
                fprintf(stream, "%s%s", styles[i][want.cells[y * want.width + x]],
                        x + 1 < want.width ? styles[i][2] : "\n");
        fclose(stream);
        const loaded got = load_with_live(file.bytes, styles[i][3]);
        cr_expect(got.status == LIFESIMD_OK && same_cells(got.cells, want), "style %d: %s", (int)i,
                  got.message);
        free(file.bytes);
        oracle_free(got.cells);
        oracle_free(want);
    }
}
