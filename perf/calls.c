/* calls step|evolve|frames|edits SIDE GENERATIONS IN OUT: times the C functions on a square board of raw
 * bits, writes the result, and prints the seconds that the calls took. */
#include "clock.h"

#include <lifesimd.h>
#include <stdio.h>
#include <string.h>

enum { STEP_TRIALS = 101 };

typedef struct {
    size_t side, stride, bytes;
    uint64_t generations;
    uint8_t *start, *cells, *spare;
} board;

static void require(int holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "calls: %s failed\n", what);
        exit(EXIT_FAILURE);
    }
}

static void step_once(board *b)
{
    uint8_t *next = b->spare;
    require(lifesimd_step_bits(next, b->cells, b->side, b->side, b->stride, LIFESIMD_CONWAY, LIFESIMD_DEAD) ==
                LIFESIMD_OK,
            "lifesimd_step_bits");
    b->spare = b->cells;
    b->cells = next;
}

static void evolve_once(board *b)
{
    require(lifesimd_evolve_bits(b->cells, b->side, b->side, b->stride, LIFESIMD_CONWAY, LIFESIMD_DEAD, 1,
                                 0) == LIFESIMD_OK,
            "lifesimd_evolve_bits");
}

/* An interactive program's loop, with a call for each generation. */
static double time_calls(board *b, void (*call)(board *b))
{
    double seconds[STEP_TRIALS];
    for (size_t trial = 0; trial < STEP_TRIALS; trial++) {
        memcpy(b->cells, b->start, b->bytes);
        const double start = seconds_now();
        for (uint64_t g = 0; g < b->generations; g++)
            call(b);
        seconds[trial] = seconds_now() - start;
    }
    return median(seconds, STEP_TRIALS);
}

static double time_evolve(board *b)
{
    memcpy(b->cells, b->start, b->bytes);
    const double start = seconds_now();
    require(lifesimd_evolve_bits(b->cells, b->side, b->side, b->stride, LIFESIMD_CONWAY, LIFESIMD_DEAD,
                                 b->generations, 1) == LIFESIMD_OK,
            "lifesimd_evolve_bits");
    return seconds_now() - start;
}

/* The loop of time_calls, with an edit before each step. The edit sets a cell to the value that it has, so
 * that the result can be checked. */
static double time_edits(const board *b, const char *in, const char *out)
{
    char size[32];
    snprintf(size, sizeof size, "%zu", b->side);
    lifesimd_board *held = lifesimd_board_new();
    require(held && !lifesimd_board_set(held, "size", size), "lifesimd_board_set");
    double seconds[STEP_TRIALS];
    for (size_t trial = 0; trial < STEP_TRIALS; trial++) {
        require(!lifesimd_board_load(held, in), "lifesimd_board_load");
        const double start = seconds_now();
        for (uint64_t g = 0; g < b->generations; g++) {
            const lifesimd_window place = {(int64_t)(g * 37 % b->side), (int64_t)(g * 11 % b->side), 1, 1};
            uint8_t cell = 0;
            require(!lifesimd_board_get(held, place, &cell) && !lifesimd_board_put(held, place, &cell) &&
                        !lifesimd_board_advance(held, 1),
                    "an edit and a step");
        }
        seconds[trial] = seconds_now() - start;
    }
    require(!lifesimd_board_save(held, out), "lifesimd_board_save");
    lifesimd_board_free(held);
    return median(seconds, STEP_TRIALS);
}

int main(int argc, char **argv)
{
    require(argc == 6, "reading the arguments");
    board b = {.side = strtoull(argv[2], NULL, 10), .generations = strtoull(argv[3], NULL, 10)};
    if (strcmp(argv[1], "edits") == 0)
        return printf("%.9f\n", time_edits(&b, argv[4], argv[5])) < 0;
    b.stride = (b.side + 7) / 8;
    b.bytes = b.stride * b.side;
    uint8_t *memory = malloc(3 * b.bytes);
    require(memory != NULL, "allocation");
    b.start = memory;
    b.cells = memory + b.bytes;
    b.spare = memory + 2 * b.bytes;
    FILE *in = fopen(argv[4], "rb");
    require(in && fread(b.start, 1, b.bytes, in) == b.bytes && fclose(in) == 0, "reading");
    printf("%.9f\n", strcmp(argv[1], "step") == 0     ? time_calls(&b, step_once)
                     : strcmp(argv[1], "frames") == 0 ? time_calls(&b, evolve_once)
                                                      : time_evolve(&b));
    FILE *out = fopen(argv[5], "wb");
    require(out && fwrite(b.cells, 1, b.bytes, out) == b.bytes && fclose(out) == 0, "writing");
    free(memory);
    return EXIT_SUCCESS;
}
