/* What an engine must provide to be a row of the table in engine/choice.c. All engines give the same cells,
 * so a wrong estimate costs only time. */
#ifndef LS_ENGINE_H
#define LS_ENGINE_H

#include "engine/population_log.h"
#include "rows/store.h"

typedef struct ls_engine ls_engine;

/* What running the hash engine has taught. Costs are as in ls_activity. */
typedef struct {
    double rival_cost;      /* Of one generation on the best other engine, at the last survey. */
    bool is_busy;           /* A survey in this trial found most of the area changing. */
    double unsurveyed_cost; /* Of its steps since then. */
    double lost;            /* How far it has fallen behind the rival. */
    bool is_losing;         /* That was too far, in its last turn. */
    double cost;            /* Then: of one generation. */
    double lost_before;     /* In all the trials that it has lost. */
    uint64_t next_at;       /* The next trial waits until the stepper has stepped so many generations. */
} ls_trial;

/* What the engines share while they step one board. */
typedef struct {
    ls_context *ctx;
    const ls_kernel *kernel;
    const ls_engine *forced; /* NULL lets the estimates choose. */
    ls_population_log *log;  /* NULL if no populations are wanted. */
    bool has_peers; /* Other processes compute the other windows, so no more than a light cone is stepped. */
    bool keeps_whole;  /* After a failure the board must still be whole, at the generation that it gives. */
    bool skips_review; /* A run of short calls is not expected to go on undisturbed. */
    ls_store *spare;   /* If set: rows in memory, as large as the board, which the dense engine may borrow. */
    uint32_t ran;      /* Bit n is set once row n of the table has run. */
    bool ran_sliced;   /* The boards of a batch have been stepped as bit slices, which is no row of it. */

    uint64_t last;    /* If not 0, further calls will take the board on to this generation. */
    uint64_t stepped; /* The generations of all turns so far. */
    ls_trial trial;

    /* If not 0, the board is known to repeat with it. Whoever changes the board between calls,
     * or steps another, sets it to 0. */
    uint64_t period;
} ls_stepper;

/* How far the board is likely to go, over all calls. A run with no known end is taken to be half over. */
static inline uint64_t ls_run_ahead(const ls_stepper *stepper, const ls_board *board, uint64_t generations)
{
    const uint64_t now = board->meta.generation;
    return ls_max_u(generations, stepper->last > now ? stepper->last - now : stepper->stepped);
}

/* What a look at a board has found. Costs are in the time that the dense engine takes to update a cell. */
typedef struct {
    double occupied_cells, changing_cells; /* The area of the tiles that have live cells, and that change. */
    bool fades; /* Most of the change ends within a few generations, and what is left then fits in tiles. */
} ls_activity;

/* Making a tile or a leaf and its first visits, or the way back, costs far more than copying rows. */
static inline double ls_move_cost(double occupied_cells)
{
    return 140 * occupied_cells;
}

/* A board, and what lies ahead of it. */
typedef struct {
    const ls_stepper *stepper;
    const ls_board *board;
    uint64_t generations; /* A change of engine must pay for itself within so many. */
    uint64_t interval;    /* The board is looked at after each so many. */
    bool
        due_for_review; /* It has had a turn in this call, or a run of short calls has gone on for a while. */
    /* The choice fills these in, if it makes a survey. The second is the least cost of a generation on an
     * engine that it has not chosen. */
    ls_activity activity;
    double rival_cost;

    /* If nothing looks at the board on the way: the window that is wanted at the end, and its sink. */
    ls_rect window;
    ls_access sink;

    /* The rest changes only what is said of memory, disk and passes. */
    uint64_t least_generations; /* The run cannot end sooner. */
    uint64_t least_interval;    /* If not 0, the board may also be looked at after any pass this long. */
    uint64_t copies;            /* If not 0, so many boards exist at once, beside the first. */
    uint64_t reads, reads_each; /* Others read the whole board so often: in all, and for each interval. */
} ls_outlook;

#define LS_PLANE_ENGINES "hash, sparse or dense, as the pattern changes"

typedef struct {
    const char *summary; /* What --dry-run says of the engine, if the choice is automatic. */
    double cost;         /* That of one generation. */
    bool fits;           /* If not, the engine is chosen only when no other can go on. */
    bool streams;        /* It goes from the input to the sink in one call. The needs below are then exact. */
    bool grows;          /* The needs depend on what the pattern does. */

    /* It streams rows that go only forward, where a survey might have found a better way. */
    bool wants_read_ahead;

    uint32_t threads;
    int64_t strips; /* 0 if rows are not cut. */
    uint64_t passes, memory_bytes, scratch_bytes;

    /* If the board waits in scratch between intervals: its size, and the generations that one pass takes. */
    uint64_t resting_bytes, pass_generations;
} ls_estimate;

/* Why an engine cannot step a board, in words that can follow "the NAME engine". NULL if it can. */
typedef struct {
    lifesimd_status status;
    const char *why;
    uint64_t budget_bytes; /* If not 0, a budget in which it could. */
} ls_refusal;

#define LS_RANGE_REFUSAL "runs only rules of range 1, and not Larger than Life; leave out --engine"

/* One turn of an engine. It ends sooner than asked when the choice of engine is worth another look. */
typedef struct {
    const ls_engine *engine;
    uint64_t generations; /* The most to run, at least 1. */
    uint64_t done;        /* The generations that this call of ls_advance has run already. */
    uint64_t number;      /* The turns that this engine has had in a row. */
    uint64_t most_bytes;  /* The cells may not grow past this, because another engine could take over. */
    bool outgrown;        /* The engine sets it if they would have. */

    /* As in the outlook of the choice before this turn. */
    ls_activity activity;
    double rival_cost;

    /* For an engine whose progress is not its generations: its cost in this call, and how many more steps of
     * progress than generations it has reported. */
    double cost, steps_ahead;
} ls_turn;

struct ls_engine {
    const char *name;
    const ls_form *form; /* The form that it steps. No two engines have the same. */

    /* It is asked before each turn, so it must be quick. The board may be in any form. */
    ls_refusal (*refusal)(const ls_board *board);

    /* Sets the activity of a board in the engine's own form, or returns false if the board should stay. */
    bool (*survey)(ls_outlook *outlook);

    /* The board may be in any form. */
    ls_estimate (*estimate)(const ls_outlook *outlook);

    /* Moves the board and its generation on, and gives the log the populations that are due. It leaves the
     * board as ls_board_hold does. */
    lifesimd_status (*run)(ls_stepper *stepper, ls_board *board, ls_turn *turn);

    /* Needed only if an estimate says that it streams. It serves ls_advance_into. */
    lifesimd_status (*stream)(ls_stepper *stepper, ls_board *board, uint64_t generations, ls_rect window,
                              ls_sink *sink);
};

#endif
