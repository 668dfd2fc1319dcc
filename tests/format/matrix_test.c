/* Matrices as people save them, and those that must be refused. */
#include "format/convert.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROWS "010/101"

static const struct {
    const char *text, *format, *rows;
} good[] = {
    {"010\n101\n", "txt", ROWS},
    {"010\r101", "txt", ROWS},
    {"\xef\xbb\xbf"
     "010\r\n101\r\n\x1a",
     "txt", ROWS},
    {"\n\n  0 1  0 \n1\t0 1\n\n", "txt", ROWS},
    {"01 0\n10 1\n", "txt", ROWS},
    {"010\n1 0 1\n", "txt", ROWS},
    {"  1 1\n  1 1\n \n", "txt", "11/11"},
    {"\t\t\n\t0\t1\t\n\t1\t1\t\n", "tsv", "01/11"},
    {"1\t1\n1\t1\n", "tsv", "11/11"},
    {",a,b\n0,1,1\n1,1,1\n", "csv", "11/11"},
    {"c_01,c_02,c_03,c_04\n0,1,1,0\n", "csv", "0110"},
    {"gen1\n0110\n", "txt", "0110"},
    {"[[0 1 0]; [1 0 1]]", "json", ROWS},
    {"A(:,:) = [0 1 0; 1 0 1];", "matlab", ROWS},
    {"%{\n1,1,1\n%}\nA = [0 1 0\n %{\n%{\n1 1 1\n%}\n0 0 0\n %}\n1 0 1];\n%{\nB = [1]\n%}", "matlab", ROWS},
    {"0 1 0\n#{\n1 1 1\n#}\n1 0 1\n", "txt", ROWS},
    {"# name: A\n# type: matrix\n# rows: 2\n# columns: 3\n 0 1 0\n 1 0 1\n", "txt", ROWS},
    {"0\xc2\xa0"
     "1\xc2\xa0"
     "0\n1 0 1\n",
     "txt", ROWS},
    {"0 1 0;\n1 0 1;\n", "txt", ROWS},
    {"Generation 0 of my board\n-----\n010 # top\n% note\n101\n", "txt", ROWS},
    {"# name: A\n# rows: 2\n 0.00000000e+00 1.00000000e+00 0.00000000e+00\n 1.00000000e+00 -0.0 0.1e1\n",
     "txt", ROWS},
    {"# row 0\n010\n# row 1\n101\n", "txt", ROWS},
    {"###\n000\n000 # all dead\n", "txt", "000/000"},
    {"#000\n010\n101#\n", "txt", ROWS},
    {"1", "txt", "1"},
    {"0\n1\n", "txt", "0/1"},
    {"0,1,0\n1,0,1", "csv", ROWS},
    {"0, 1 ,0,\n1,  0, 1,,\n,,,\n", "csv", ROWS},
    {",,\n,0,1,0\n,1,0,1\n", "csv", ROWS},
    {"```csv\n0,1,0\n1,0,1\n```\n", "csv", ROWS},
    {"```json\n[[0,1,0],[1,0,1]]\n```\n", "json", ROWS},
    {"   0  1  2\n0  0  1  0\n1  1  0  1\n", "txt", ROWS},
    {"sep=;\n0;1;0\n1;0;1\n", "csv", ROWS},
    {"0,0;1,0;0,00\n1,0;0;1\n", "csv", ROWS},
    {"0|1|0\n1|0|1\n", "csv", ROWS},
    {"\"0\",\"1,0\",\"0\"\n'1','0','1.0'\n", "csv", ROWS},
    {"FALSE,TRUE,false\nTrue,False,true\n", "csv", ROWS},
    {"My board,,\nc0,c1,c2\n0,1,0\n1,0,1\n", "csv", ROWS},
    {"0,1,2\n0,1,0\n1,0,1\n", "csv", ROWS},
    {",0,1,2\n0,0,1,0\n1,1,0,1\n", "csv", ROWS},
    {",0,1\n0,0,1\n1,1,1\n", "csv", "01/11"},
    {",0,1\n,1,1\n", "csv", "01/11"},
    {"0,1\n1,1\n", "csv", "01/11"},
    {"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,1\n", "csv", ROWS},
    {"0\t1\t0\n1\t0\t1\n", "tsv", ROWS},
    {"0,0\t1,0\t0,0\n1,0\t0,0\t1,0\n", "tsv", ROWS},
    {"[[0,1,0],[1,0,1]]", "json", ROWS},
    {"[\n [\n  false,\n  true,\n  0.0\n ],\n [1, 0, 1,],\n]\n", "json", ROWS},
    {"{\n  \"cells\": [[0, 1, 0], [1, 0, 1]]\n}\n", "json", ROWS},
    {"[[0. 1. 0.]\n [1. 0.\n  1.]]\n", "json", ROWS},
    {"a = np.array([[0, 1, 0],\n       [1, 0, 1]], dtype=uint8)\n", "json", ROWS},
    {"[0 1 0;1 0 1]", "matlab", ROWS},
    {"% start\nx = [ 0, 1, 0 % top\n 1 0 ...\n 1 ];\n", "matlab", ROWS},
    {"A = logical([false true false; true false true]);", "matlab", ROWS},
    {"A =\n\n   0   1   0\n   1   0   1\n\n", "txt", ROWS},
    {"0 255 0\n2.55e+02 0 255.0\n", "txt", ROWS},
    {"2 3\n010\n101\n", "txt", ROWS},
    {"Board\n3,2,\n\n0,1,0\n1,0,1\n", "csv", ROWS},
    {"2\n3\n0 1 0\n1 0 1\n", "txt", ROWS},
    {"3\n0\t1\t0\n1\t0\t1\n", "tsv", ROWS},
    {"2 3 50 # rows, columns, steps\n[0,1,0]\n[1,0,1]\n", "json", ROWS},
    {"10\n0100000000\n", "txt", "0100000000"},
    {"10 1\n0 1 0 0 0 0 0 0 0 0\n", "txt", "0100000000"},
    {"3 2\n0 1\n1 0\n1 1\n", "txt", "01/10/11"},
    {"2 3\n1\n010\n101\n", "txt", ROWS},
    {"2 3 0\n010\n101\n", "txt", ROWS},
    {"# Mine\nboard = [[0,1,0],[1,0,1]]\n#-----\n", "json", ROWS},
    {"False,True,False\nTrue,False,True\n#-----\n", "csv", ROWS},
    {"# ...\nA = [0 1 0\n1 0 1];\n", "matlab", ROWS},
    {"int a[][3] = {{0,1,0}, /* a\n* b **/ {1,0,1}};", "json", ROWS},
    {"g := [][]int{{0,1,0},{1,0,1}}", "json", ROWS},
    {"export default [\n[0,1,0],\n[1,0,1]\n];", "json", ROWS},
    {"{\"dates\": [\"01/02\"], \"width\": 3, \"rows\": [[0,1,0],[1,0,1]]}", "json", ROWS},
    {"{\"cells\": [\"0\" \"1\" \"0\"; \"1\" \"0\" \"1\"]}", "json", ROWS},
    {"10\n01\n11\n", "txt", "10/01/11"},
    {"111\n111#\n", "txt", "111/111"},
    {"\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 1 0 1\n", "txt", ROWS},
    {"\"V1\";\"V2\"\n\"1\";FALSE;TRUE\n", "csv", "01"},
    {"V1\tV2\tV3\n1\t0\t1\t0\n2\t1\t0\t1\n", "tsv", ROWS},
    {"My board\n0 1 0\n1 0 1\n", "txt", ROWS},
    {",1,\n1,,1\n", "csv", ROWS},
    {"\t\t\n1\t1\t1\n\t\t\n", "tsv", "000/111/000"},
    {",0,1,2\n0,,1.0,\n1,1.0,,1.0\n", "csv", ROWS},
    {"| 1 | 1 |\n| 1 | 1 |\n", "csv", "11/11"},
    {"{{0, 1, 0}, {1, 0, 1}}", "json", ROWS},
    {"int board[2][3] = {\n  {0, 1, 0}, // top\n  {1, 0, 1},\n};\n", "json", ROWS},
    {"boolean[][] b = new boolean[][]{{false, true, false}, {true, false, true}};", "json", ROWS},
    {"[0, 1, 0]\n[1, 0, 1]\n", "json", ROWS},
    {"{0, 1, 0},\n{1, 0, 1},\n", "json", ROWS},
    {"(0, 1, 0)\n(1, 0, 1)\n", "json", ROWS},
    {"[0 1 0]\n[1 0 1]\n", "matlab", ROWS},
    {"[\"010\",\n \"101\"]", "json", ROWS},
    {"size: (2, 3)\n010\n101\n", "txt", ROWS},
    {"{\"size\": [3, 2], \"note\": \"[[1]] \\\" }\", \"by\": {\"tags\": [\"a\"]},\n \"rows\": "
     "[[0,1,0],[1,0,1]], \"n\": 1}",
     "json", ROWS},
    {"const life = {\n  name: 'x',\n  cells: [ // rows\n[0,1,0],[1,0,1]]\n};", "json", ROWS},
    {"{\"rule\": \"B3/S23\", \"board\": {\"rows\": [\"010\", \"101\"]}}", "json", ROWS},
    {"# name: glider\n# type: spaceship\n# rows: 2\n010\n101\n", "txt", ROWS},
    {"# type: bool matrix\n# ndims: 2\n 2 3\n 0\n 1\n 1\n 0\n 0\n 1\n", "txt", ROWS},
    {"# name: n\n# type: scalar\n5\n\n\n# name: S\n# type: sparse matrix\n# nnz: 3\n# rows: 2\n# columns: "
     "3\n2 1 1\n1 2 1\n2 3 1\n",
     "txt", ROWS},
};

Test(matrix, files_as_people_save_them)
{
    for (size_t i = 0; i < LS_COUNT(good); i++) {
        const loaded got = load_text(good[i].text, (ls_read_options){0});
        const oracle_board want = oracle_parse(good[i].rows);
        cr_expect(got.status == LIFESIMD_OK && same_cells(got.cells, want) && !*got.warnings, "%s\n%s%s",
                  good[i].text, got.message, got.warnings);
        cr_expect(got.format == format_called(good[i].format), "%s is not %s", good[i].text, good[i].format);
        oracle_free(got.cells);
        oracle_free(want);
    }
}

Test(matrix, faults_get_their_line_and_cause)
{
    static const char *const cases[][2] = {
        {"", "in: the file is empty"},
        {" \r\n\n", "in: the file is empty"},
        {"\n<!DOCTYPE html>\n<p>\n1\n", "web page"},
        {"Dear reader,\nthis is no board.\n", "not recognised"},
        {"010\r\n10\r\n101\r\n", "in:2: this row has 2 cells, but the first has 3"},
        {"010\n10", "cut off"},
        {"010\n121\n", "in:2: the value '121'"},
        {"01x1\n0101\n", "in:1: 'x' in column 3"},
        {"x101\n0101\n", "in:1: the value 'x101'"},
        {"0,2,0\n1,0,1\n", "in:1: the value '2' in column 2"},
        {"0,x,0\n1,0,1\n", "in:1: the value 'x' in column 2"},
        {"x,1\n1,0\n", "in:1: this line mixes cells and words"},
        {"NaN,NaN\n1,0\n", "in:1: the value 'NaN'"},
        {"0,1\n#N/A,0\n", "in:2: the value '#N/A'"},
        {"0,1\n10,0\n", "in:2: the value '10'"},
        {"0,1\n-1,0\n", "in:2: the value '-1'"},
        {"0.0 1.0\n1.0 0.1\n", "in:2: the value '0.1'"},
        {"1.0000000000000000001 0\n", "in:1: the value"},
        {"0.0e+01 1.0e+01 0.0e+01\n", "in:1: the value '1.0e+01'"},
        {"0,1;1,0\n", "in:1: the value '0,1'"},
        {"0,,1\n1,0,1\n", "in:1: the cell in column 2 is empty"},
        {"0,1,1\n,0,1\n", "in:2: the cell in column 1 is empty"},
        {"1\n  1\n1\n", "in:2: there are empty cells"},
        {" 1 \n 1 \n 1 \n", "in:1: there are empty cells"},
        {"   \n111\n   \n", "in:1: there are empty cells"},
        {"#VALUE!,#VALUE!\n0,1\n", "in:1: the value '#VALUE!'"},
        {"Err:502;Err:502\n0;1\n", "in:1: the value 'Err:502'"},
        {"A = 0110\n    1001\n    0110\n", "in:1: this line mixes"},
        {"A=0110\n1001\n", "in:1: this line mixes"},
        {"A = 0 1\n1 0\n", "in:1: this line mixes"},
        {"0??0\n0110\n", "in:1: this line mixes"},
        {"0OO0\n0110\n", "in:1: this line mixes"},
        {"..1..\n.1.1.\n11111\n", "in:1: this line mixes"},
        {"_1_\n__1\n111\n", "in:1: this line mixes"},
        {"-0-\n000\n", "in:1: this line mixes"},
        {". . .\n1 1 1\n", "in:1: this line mixes"},
        {"0OO0\nA title\n0110\n", "in:1: this line mixes"},
        {"00#0\n00#0\n00##\n", "in:1: '#' starts a comment"},
        {"# 0 0\n0 0 0\n", "in:1: '#' starts a comment"},
        {"000\n#00\n000\n", "in:2: '#' starts a comment"},
        {"O,l\n0,1\n", "in:1: this line mixes"},
        {"0\t10\n10\t0\n", "in:2: the digits are not grouped"},
        {"0 1 1\n10 1\n", "in:2: the digits are not grouped"},
        {"A = [[0 1], [1 1]; [0 0], [1 0]];", "in:1: the matrix is put together from blocks"},
        {"A = [[0,1], [1,1]\n[0,0], [1,0]];", "in:2: the matrix is put together from blocks"},
        {"A = zeros(10);\nA(2:3,2:4) = [0 1 0; 1 0 1];", "in:2: this only changes a part"},
        {"A(2,2:3) = ...\n[0 1];", "in:2: this only changes a part"},
        {"A += [0 1];", "in:1: this only changes a part"},
        {"0 1\n%{\n1 1\n", "no closing '%}'"},
        {"# name: A\n# type: diagonal matrix\n# rows: 2\n# columns: 2\n1\n1\n",
         "in:1: 'A' is not a plain matrix"},
        {"# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n 0 1\n", "not as many as its header says"},
        {"# name: A\n# type: int8 matrix\n# ndims: 2\n 2 2\n 0\n 1\n 1\n", "not as many as its header says"},
        {"# name: A\n# type: sparse matrix\n# nnz: 1\n# rows: 2\n# columns: 2\n3 1 1\n",
         "in:6: '3 1 1' is not"},
        {"# name: A\n# type: sparse matrix\n# nnz: 2\n# rows: 2\n# columns: 2\n1 1 1\n", "cut off"},
        {"0 1\n255 0\n", "in:2: there are both 1 and 255"},
        {"0 254\n0 0\n", "'254'"},
        {"0 25.5\n0 0\n", "'25.5'"},
        {"4 3\n010\n101\n",
         "in:1: these numbers are neither cells nor the size of the board, which has 2 rows of 3"},
        {"1\n0 1\n", "in:2: this row has 2 cells"},
        {"0 1\n1 1\n2 1\n", "give --from life106"},
        {"9 9\n2 3\n4 5\n", "give --from life106"},
        {"010\n...\n", "with --live"},
        {"[0,1]\n[1]\n", "in:2: this row has 1 cell"},
        {"[0 1; 1 0]\n[1 1; 0 0]\n", "in:2: unexpected"},
        {"{{0,1},{1,0]}", "expected '}'"},
        {"b[2] = [0, 1]", "only changes a part"},
        {"0 1;\n1 0; 1 1\n", "in:2: cells follow a ';'"},
        {"0,1\n1 0\n", "in:2: expected ','"},
        {"0,1\n1,0\nTotal,2\n", "in:3: the value 'Total'"},
        {",a,b\n1,0,1\n1,1,0\n", "in:3: the first column has no heading"},
        {"[[0 1 ... 1 0]\n [1 0 ... 0 1]]", "in:1: '...' stands for cells"},
        {"[[0 1]\n ...\n [1 0]]", "in:2: '...' stands for cells"},
        {"[[0,1],[1,0]", "cut off"},
        {"[[0,1],[1]]", "this row has 1 cell,"},
        {"[[0,1],1,0]", "some are not"},
        {"[[0,,1]]", "is empty"},
        {"[[[0]]]", "three deep"},
        {"[]", "no cells"},
        {"A = [0 1; 1 1]';", "after the matrix"},
        {"[[0,1]]\n[[1,1]]", "in:2: unexpected"},
        {"{\"before\": [[0,1]], \"after\": [[1,1]]}",
         "several matrices (before, after); choose one with --variable"},
        {"{\"name\": \"x\", \"size\": [1, 1]}", "there is no matrix"},
        {"{\"cells\": [[0,1]], \"name\": \"x", "cut off"},
        {"int a[5][7] = {{0,1,0},{1,1,1}};", "in:1: these numbers are neither"},
        {"{\"colours\": [[255,0]], \"rows\": [\".#\"]}", "several matrices (colours, rows)"},
        {"# name: n\n# type: scalar\n1\n# name: s\n# type: string\n# elements: 1\n# length: 1\na\n",
         "there is no matrix"},
        {"0,1\n\x1b[2J,0\n", "'?"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const loaded got = load_text(cases[i][0], (ls_read_options){0});
        cr_expect(got.status == LIFESIMD_EDATA && strstr(got.message, cases[i][1]), "%s\n%s", cases[i][0],
                  got.message);
        oracle_free(got.cells);
    }
}

Test(matrix, doubtful_shapes_get_a_warning)
{
    static const char *const cases[][3] = {
        {"01\n\n10\n", "01/10", "in:2: empty lines"},
        {"# name: A\n 0 1\n\n# name: B\n 1 0\n", "01/10", "empty lines"},
        {"# gen 0\n01\n01\n# gen 1\n00\n11\n", "01/01/00/11", "in:4: the rows above and below"},
        {"---\n111\n", "111", "in:1: this line is skipped"},
        {"x,1\na,b\n0,1\n", "01", "in:1: this line is skipped"},
        {"0110 top row\n1001\n", "1001", "in:1: this line is skipped"},
        {"A = [[0 1] [1 1]];", "01/11", "MATLAB would join"},
        {"[0,1]\n\n[1,1]\n", "01/11", "in:2: empty lines"},
        {",1,\n,1,\n", "010/010", "each row ends with a separator"},
        {"{\"cells\": [[0,1]], \"rule\": \"B36/S23\"}", "01", "'B36/S23' is taken as a remark"},
        {"{\"birth\": [3, 6], \"cells\": [[0,1]]}", "01", "'birth' is ignored, and the rule"},
        {"{\"wrap\": true, \"cells\": [[0,1]]}", "01", "'wrap' is ignored, and the edges"},
        {"{\"cells\": [0,1,1]}", "011", "one row"},
        {"{\"width\": 5, \"cells\": [[0,0],[0,1]]}", "00/01", "members that give another size"},
        {"x,y\n0,0\n0,1\n", "00/01", "give --from life106"},
        {"(0, 0)\n(0, 1)\n", "00/01", "give --from life106"},
        {"10 10\n10 11\n", "1010/1011", "give --from life106"},
        {"####\n#..#\n####\n10\n", "10", "in:2: this line is skipped as a comment"},
        {"[0,1,1]", "011", "one row"}};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const loaded got = load_text(cases[i][0], (ls_read_options){0});
        const oracle_board want = oracle_parse(cases[i][1]);
        cr_expect(same_cells(got.cells, want) && strstr(got.warnings, cases[i][2]), "%s", cases[i][0]);
        oracle_free(got.cells);
        oracle_free(want);
    }
}

Test(matrix, a_file_without_rows_gets_advice)
{
    static const char *const cases[][2] = {{"+@+\n++@\n@@@\n", "name the live ones with --live"},
                                           {"A = flipud([0 1 0; 0 0 1]);\n", "runs no code"}};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const loaded got = load_bytes("a.txt", cases[i][0], strlen(cases[i][0]), (ls_read_options){0}, 0);
        cr_expect(got.status == LIFESIMD_EDATA && strstr(got.message, cases[i][1]), "%s", got.message);
    }
}

Test(matrix, variable_picks_a_member_and_names_the_board)
{
    static const char text[] = "{\"before\": [[7]], \"after\": [[0,1,0],[1,0,1]]}";
    const loaded got = load_text(text, (ls_read_options){.variable = "after"});
    const oracle_board want = oracle_parse(ROWS);
    cr_assert(same_cells(got.cells, want) && got.meta.shares_file, "%s", got.message);
    cr_assert_str_eq(got.meta.variable, "after");
    cr_assert(strstr(load_text(text, (ls_read_options){.variable = "later"}).message,
                     "one of these: before, after"));
    cr_assert(strstr(load_text("B = [0 1];", (ls_read_options){.variable = "A"}).message, "not called 'A'"));
    oracle_free(got.cells);
    oracle_free(want);
}

Test(matrix, inner_members_have_two_names_and_equal_names_are_refused)
{
    static const char text[] = "{a: {rows: [[1]]}, b: {rows: [[0,1]]}, c: [{rows: [[1]]}, {rows: [[0]]}]}";
    const loaded got = load_text(text, (ls_read_options){.variable = "b.rows"});
    cr_assert(got.status == LIFESIMD_OK && got.cells.width == 2, "%s", got.message);
    oracle_free(got.cells);
    cr_assert(strstr(load_text(text, (ls_read_options){.variable = "c.rows"}).message,
                     "several matrices are called"));
}

Test(matrix, any_true_sizes_may_stand_above_the_rows)
{
    static const char *const heads[] = {"%d %d\n", "%d\n%d\n", "%d,%d,100\n", "%d %d\n10\n"};
    static const int64_t sides[] = {3, 8, 10, 11, 15, 30, 100, 120, 255};
    for (uint64_t i = 0; i < 2 * LS_COUNT(heads) * LS_COUNT(sides) * LS_COUNT(sides); i++) {
        uint64_t seed = i;
        const oracle_board want =
            oracle_soup(sides[i / 8 % LS_COUNT(sides)], sides[i / 8 / LS_COUNT(sides)], 40, &seed);
        file_bytes file;
        FILE *stream = open_memstream(&file.bytes, &file.length);
        fprintf(stream, heads[i % 4], (int)want.height, (int)want.width);
        for (int64_t cell = 0; cell < want.width * want.height; cell++)
            fprintf(stream, "%d%s", want.cells[cell], (cell + 1) % want.width ? i & 4 ? " " : "" : "\n");
        fclose(stream);
        const loaded got = load_text(file.bytes, (ls_read_options){0});
        cr_expect(got.status == LIFESIMD_OK && same_cells(got.cells, want), "%.24s\n%s", file.bytes,
                  got.message);
        free(file.bytes);
        oracle_free(got.cells);
        oracle_free(want);
    }
}

Test(matrix, a_fault_far_into_a_file_has_the_right_line)
{
    enum { LINES = 50001 };
    char *text = calloc(LINES, 5 + 1);
    for (size_t i = 0; i < LINES; i++)
        memcpy(text + 5 * i, i + 1 < LINES ? "0,1\r\n" : "0,7\r\n", 5 + 1);
    const loaded got = load_text(text, (ls_read_options){0});
    cr_assert(strstr(got.message, "in:50001: the value '7'"), "%s", got.message);
    free(text);
}

Test(matrix, the_suffix_only_names_a_single_column)
{
    static const char *const cases[][3] = {
        {"A.CSV", "0\n1\n", "csv"}, {"a.csv", "01\n10\n", "txt"}, {"a.rle", "0,1\n", "csv"}};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        const loaded got = load_bytes(cases[i][0], cases[i][1], strlen(cases[i][1]), (ls_read_options){0}, 0);
        cr_expect(got.status == LIFESIMD_OK && got.format == format_called(cases[i][2]), "%s", cases[i][0]);
        oracle_free(got.cells);
    }
}

Test(matrix, options_overrule_and_are_checked)
{
    const loaded got = load_text("010\n101\n", (ls_read_options){.width = 3,
                                                                 .height = 2,
                                                                 .invert = true,

                                                                 .has_grid = true,
                                                                 .grid = ls_grid_torus,
                                                                 .has_rule = true,
                                                                 .rule = ls_rule_of_counts(4)});
    const oracle_board want = oracle_parse("101/010");
    cr_assert(same_cells(got.cells, want) && ls_grids_equal(&got.meta.world.grid, &ls_grid_torus) &&
              got.meta.world.rule.counts == 4);
    const loaded wrong = load_text("010\n101\n", (ls_read_options){.width = 2, .height = 3});
    cr_assert(strstr(wrong.message, "the board is 3x2, but --size says 2x3"));
    oracle_free(got.cells);
    oracle_free(want);
}
