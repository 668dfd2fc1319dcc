#include "oracle.h"

#include <stdlib.h>
#include <string.h>

oracle_board oracle_new(int64_t width, int64_t height)
{
    const oracle_board board = {width, height, calloc((size_t)(width * height) + 1, 1)};
    if (!board.cells)
        abort();
    return board;
}

oracle_board oracle_parse(const char *rows)
{
    const int64_t width = (int64_t)strspn(rows, "01");
    oracle_board board = oracle_new((int64_t)strlen(rows), 1);
    int64_t count = 0;
    for (; *rows; rows++)
        if (*rows == '0' || *rows == '1')
            board.cells[count++] = *rows == '1';
    if (!width || count % width)
        abort();
    board.width = width;
    board.height = count / width;
    return board;
}

oracle_board oracle_soup(int64_t width, int64_t height, uint32_t percent, uint64_t *seed)
{
    const oracle_board board = oracle_new(width, height);
    for (int64_t i = 0; i < width * height; i++)
        board.cells[i] = oracle_between(seed, 0, 99) < percent;
    return board;
}

oracle_board oracle_copy(oracle_board board)
{
    const oracle_board copy = oracle_new(board.width, board.height);
    memcpy(copy.cells, board.cells, (size_t)(board.width * board.height));
    return copy;
}

void oracle_free(oracle_board board)
{
    free(board.cells);
}

/* Copies the board into a frame one cell larger on each side. */
static void frame(oracle_board board, bool torus, oracle_board framed)
{
    for (int64_t y = -1; y <= board.height; y++) {
        if (!torus && (y < 0 || y == board.height))
            continue;
        const uint8_t *from = board.cells + (y + board.height) % board.height * board.width;
        uint8_t *to = framed.cells + (y + 1) * framed.width;
        memcpy(to + 1, from, (size_t)board.width);
        to[0] = torus && from[board.width - 1];
        to[board.width + 1] = torus && from[0];
    }
}

void oracle_step(oracle_board board, uint32_t rule, bool torus, uint64_t generations)
{
    const oracle_board framed = oracle_new(board.width + 2, board.height + 2);
    for (; generations; generations--) {
        frame(board, torus, framed);
        for (int64_t y = 0; y < board.height; y++) {
            const uint8_t *up = framed.cells + y * framed.width;
            const uint8_t *here = up + framed.width;
            const uint8_t *down = here + framed.width;
            for (int64_t x = 0; x < board.width; x++) {
                const int neighbours = up[x] + up[x + 1] + up[x + 2] + here[x] + here[x + 2] + down[x] +
                                       down[x + 1] + down[x + 2];
                board.cells[y * board.width + x] = rule >> (16 * here[x + 1] + neighbours) & 1;
            }
        }
    }
    oracle_free(framed);
}

uint64_t oracle_population(oracle_board board)
{
    uint64_t population = 0;
    for (int64_t i = 0; i < board.width * board.height; i++)
        population += board.cells[i];
    return population;
}

oracle_end oracle_until_stable(oracle_board board, uint32_t rule, bool torus, uint64_t cap)
{
    const size_t size = (size_t)(board.width * board.height);
    uint8_t *seen = NULL;
    oracle_end end = {0};
    for (;; end.generation++) {
        const uint64_t now = end.generation;
        end.period = oracle_population(board) == 0 && !(rule & 1);
        for (uint64_t past = 0; past < now && !end.period; past++)
            end.period = memcmp(seen + past * size, board.cells, size) == 0 ? now - past : 0;
        if (end.period || now == cap)
            break;
        uint8_t *more = realloc(seen, (now / 64 + 1) * 64 * size);
        if (!more)
            abort();
        seen = more;
        memcpy(seen + now * size, board.cells, size);
        oracle_step(board, rule, torus, 1);
    }
    free(seen);
    return end;
}

static uint8_t packed_byte(oracle_board board, int64_t y, int64_t first)
{
    uint32_t byte = 0;
    for (int64_t x = first; x < first + 8; x++)
        byte = byte << 1 | (x < board.width && board.cells[y * board.width + x]);
    return (uint8_t)byte;
}

void oracle_pack(oracle_board board, uint8_t *rows, size_t stride)
{
    for (int64_t y = 0; y < board.height; y++, rows += stride)
        for (int64_t x = 0; x < board.width; x += 8)
            rows[x / 8] = packed_byte(board, y, x);
}

bool oracle_matches(oracle_board board, const uint8_t *rows, size_t stride)
{
    for (int64_t y = 0; y < board.height; y++, rows += stride)
        for (int64_t x = 0; x < board.width; x += 8)
            if (rows[x / 8] != packed_byte(board, y, x))
                return false;
    return true;
}

int64_t oracle_between(uint64_t *seed, int64_t low, int64_t high)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (int64_t)((*seed >> 24) % (uint64_t)(high - low + 1));
}

uint32_t oracle_random_rule(uint64_t *seed)
{
    if (oracle_between(seed, 0, 2) == 0)
        return ORACLE_LIFE;
    const int64_t birth = oracle_between(seed, 0, 511);
    return (uint32_t)(birth | oracle_between(seed, 0, 511) << 16);
}
