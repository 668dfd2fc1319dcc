#include "base/context.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define PROGRESS_SECONDS 0.1

const char *ls_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/var/tmp";
}

void ls_context_init(ls_context *ctx, uint64_t budget_bytes, uint32_t threads)
{
    *ctx = (ls_context){
        .budget_bytes = budget_bytes,
        .scratch_folder = ls_temporary_folder(),
        .threads = threads,
        .owner = pthread_self(),
    };
}

/* The length of the printable character at text, or 0. */
static size_t printable_length(const uint8_t *text)
{
    if (text[0] < 0x80)
        return text[0] >= 0x20 && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4)
        return 0;
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    static const uint32_t smallest[] = {0, 0, 0xa0, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= smallest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void ls_sanitize(char *text)
{
    while (*text) {
        const size_t length = printable_length((const uint8_t *)text);
        if (length)
            text += length;
        else
            *text++ = '?';
    }
}

/* The %m format is the same in every C library, which strerror_r is not. */
ls_error_text ls_error_text_of(int error)
{
    ls_error_text made;
    errno = error;
    snprintf(made.text, sizeof made.text, "%m");
    return made;
}

void ls_extend_message(ls_context *ctx, const char *format, ...)
{
    const size_t length = strlen(ctx->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ctx->message + length, sizeof ctx->message - length, format, arguments);
    va_end(arguments);
    ls_sanitize(ctx->message + length);
}

void ls_record_failure(ls_context *ctx, lifesimd_status status, int error, const char *format, ...)
{
    /* A call that a signal interrupted is a consequence of cancelling, not a fault of its own. */
    const bool cancelled = ctx->cancel && *ctx->cancel;
    lifesimd_status none = LIFESIMD_OK;
    if (!atomic_compare_exchange_strong(&ctx->status, &none, cancelled ? LIFESIMD_ECANCELLED : status))
        return;
    if (cancelled) {
        snprintf(ctx->message, sizeof ctx->message, "%s", lifesimd_strerror(LIFESIMD_ECANCELLED));
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ctx->message, sizeof ctx->message, format, arguments);
    va_end(arguments);
    ls_sanitize(ctx->message);
    ctx->error = error;
    if (error)
        ls_extend_message(ctx, ": %s", ls_error_text_of(error).text);
}

void ls_forget_failure(ls_context *ctx)
{
    ctx->status = LIFESIMD_OK;
    ctx->error = 0;
    *ctx->message = '\0';
}

void ls_warn(ls_context *ctx, const char *format, ...)
{
    char line[LS_MESSAGE_BYTES / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    ls_sanitize(line);
    const size_t length = strlen(ctx->warnings);
    if (length + strlen(line) + 2 <= sizeof ctx->warnings && !strstr(ctx->warnings, line))
        snprintf(ctx->warnings + length, sizeof ctx->warnings - length, "%s\n", line);
}

static bool progress_cancels(ls_context *ctx)
{
    if (!ctx->progress || !pthread_equal(pthread_self(), ctx->owner))
        return false;
    const double now = ls_seconds();
    if (now < ctx->progress_due)
        return false;
    ctx->progress_due = now + PROGRESS_SECONDS;
    const double share = ctx->steps_total > 0 ? ctx->steps_done / ctx->steps_total : -1;
    const lifesimd_progress progress = {share < 1 ? share : 1, ctx->cell_updates};
    return ctx->progress(ctx->progress_user, &progress) != 0;
}

lifesimd_status ls_poll(ls_context *ctx)
{
    if (ctx->status == LIFESIMD_OK && ((ctx->cancel && *ctx->cancel) || progress_cancels(ctx)))
        ls_record_failure(ctx, LIFESIMD_ECANCELLED, 0, "%s", lifesimd_strerror(LIFESIMD_ECANCELLED));
    return ctx->status;
}

/* Compound assignment to an atomic double would need libatomic. */
static void add(_Atomic double *total, double amount)
{
    double seen = *total;
    while (!atomic_compare_exchange_weak(total, &seen, seen + amount))
        continue;
}

void ls_progress_add(ls_context *ctx, double steps, double cell_updates)
{
    if (!ctx->progress)
        return;
    add(&ctx->steps_done, steps);
    add(&ctx->cell_updates, cell_updates);
}

double ls_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
