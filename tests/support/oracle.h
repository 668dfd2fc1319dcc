/* The reference stepper: a byte per cell, one cell at a time, and no code shared with the engine. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t width, height;
    uint8_t *cells; /* Row-major, each 0 or 1. */
} oracle_board;

/* Bit n of a rule is birth with n neighbours, and bit 16 + n is survival. */
#define ORACLE_LIFE 0x000c0008U

oracle_board oracle_new(int64_t width, int64_t height);
oracle_board oracle_parse(const char *rows); /* "010/001/111"; line ends also split rows. */
oracle_board oracle_soup(int64_t width, int64_t height, uint32_t percent, uint64_t *seed);
oracle_board oracle_copy(oracle_board board);
void oracle_free(oracle_board board);

void oracle_step(oracle_board board, uint32_t rule, bool torus, uint64_t generations);
uint64_t oracle_population(oracle_board board);

typedef struct {
    uint64_t generation, period; /* The period is 0 if the cap came first. */
} oracle_end;

/* Steps the board until it dies or equals any earlier generation, all of which it keeps. */
oracle_end oracle_until_stable(oracle_board board, uint32_t rule, bool torus, uint64_t cap);

/* To and from PBM rows. Packing zeroes the padding bits; matching demands that they are zero. */
void oracle_pack(oracle_board board, uint8_t *rows, size_t stride);
bool oracle_matches(oracle_board board, const uint8_t *rows, size_t stride);

int64_t oracle_between(uint64_t *seed, int64_t low, int64_t high); /* Both ends included. */
uint32_t oracle_random_rule(uint64_t *seed);                       /* Life, one time in three. */

#endif
