/* What one run shares between its parts and threads: failure, cancelling, progress and accounts. */
#ifndef LS_CONTEXT_H
#define LS_CONTEXT_H

#include "lifesimd.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { LS_MESSAGE_BYTES = 2048 };

typedef struct ls_context {
    _Atomic lifesimd_status status; /* The first failure. */
    int error;                      /* Its errno, or 0. */
    char message[LS_MESSAGE_BYTES];
    char warnings[LS_MESSAGE_BYTES];
    const atomic_bool *cancel; /* May be NULL. */
    const char *subject;       /* The file to name in a message about memory, or NULL. */

    uint64_t budget_bytes;
    uint64_t plan_bytes; /* If not 0, see ls_budget_room. */
    _Atomic uint64_t used_bytes;
    struct ls_freed *freed;                     /* May be NULL. See ls_freed. */
    _Atomic uint64_t foreseen_bytes;            /* See ls_budget_foresee. */
    _Atomic uint64_t bytes_read, bytes_written; /* By system calls and mappings, scratch included. */
    uint64_t passes; /* Over the input or a scratch copy on disk. Only the owner counts them. */
    _Atomic uint64_t scratch_bytes; /* The length of the scratch files that are open. */
    uint64_t most_scratch_bytes;    /* The most that it has been when one was closed. */
    const char *scratch_folder;
    uint32_t temporary_tag; /* Part of every temporary name, so that a job's processes know their own. */

    uint32_t threads; /* The most that may work at once. */
    struct ls_pool *pool;
    pthread_t owner;

    lifesimd_progress_fn *progress;
    void *progress_user;
    double progress_due;
    double steps_total; /* Generations, or 1 for a plain copy; 0 if unknown. */
    _Atomic double steps_done, cell_updates;
} ls_context;

/* $TMPDIR, else /var/tmp. */
const char *ls_temporary_folder(void);

/* The calling thread becomes the owner. Scratch goes to ls_temporary_folder, until that is changed. */
void ls_context_init(ls_context *ctx, uint64_t budget_bytes, uint32_t threads);

void ls_record_failure(ls_context *ctx, lifesimd_status status, int error, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Records a failure unless one came before, and has its status as its value. Control codes in the
 * message are replaced, so it may quote a file. ls_fail_errno appends ": " and the system's text. */
#define ls_fail(ctx, status, ...) (ls_record_failure(ctx, status, 0, __VA_ARGS__), (lifesimd_status)(status))
#define ls_fail_errno(ctx, error, ...) \
    (ls_record_failure(ctx, LIFESIMD_EIO, error, __VA_ARGS__), (lifesimd_status)LIFESIMD_EIO)

/* Adds to the message of the failure that was recorded. Only the owner calls it, while no other thread works.
 */
void ls_extend_message(ls_context *ctx, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Takes the failure back, under the same conditions. */
void ls_forget_failure(ls_context *ctx);

/* The system's text for an errno. */
typedef struct {
    char text[128];
} ls_error_text;
ls_error_text ls_error_text_of(int error);

/* Returns from the calling function if the call failed. Use it only where nothing needs releasing. */
#define LS_TRY(call)                               \
    do {                                           \
        const lifesimd_status try_status = (call); \
        if (try_status != LIFESIMD_OK)             \
            return try_status;                     \
    } while (0)

void ls_warn(ls_context *ctx, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Replaces control codes and bytes that are not UTF-8 by '?'. */
void ls_sanitize(char *text);

/* Every loop that can run long calls this several times a second, from any thread, and so does every
 * retry after EINTR. It returns any failure or cancellation so far, and reports progress. */
lifesimd_status ls_poll(ls_context *ctx);

void ls_progress_add(ls_context *ctx, double steps, double cell_updates);

/* A monotonic clock. */
double ls_seconds(void);

#endif
