/* The oracle for shell tests: `oracle RULE EDGES GENERATIONS` steps rows of 0 and 1 on stdin. The edges are
 * dead, torus, or a grid as in world_oracle.h. */
#include "world_oracle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    char *text = NULL;
    size_t capacity = 0;
    if (argc != 4 || getdelim(&text, &capacity, '\0', stdin) <= 0) {
        fputs("usage: oracle RULE EDGES GENERATIONS < rows\n", stderr);
        return 2;
    }
    oracle_world world;
    snprintf(world.rule, sizeof world.rule, "%s", argv[1]);
    snprintf(world.grid, sizeof world.grid, "%s",
             strcmp(argv[2], "dead") == 0    ? "P"
             : strcmp(argv[2], "torus") == 0 ? "T"
                                             : argv[2]);
    const oracle_board board = oracle_parse(text);
    oracle_world_step(board, &world, strtoull(argv[3], NULL, 10));
    for (int64_t i = 0; i < board.width * board.height; i++) {
        putchar('0' + board.cells[i]);
        if ((i + 1) % board.width == 0)
            putchar('\n');
    }
    oracle_free(board);
    free(text);
    return fflush(stdout) != 0;
}
