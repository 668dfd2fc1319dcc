#include "cli/watch.h"

#include "cli/signals.h"
#include "cli/terminal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A signal can come just before a wait begins, so none is longer than this. */
#define LONGEST_WAIT 0.1
#define LATE_SECONDS 0.2

static const int frame_rates[] = {1, 2, 5, 10, 20, 30, 60, 120, 240};
enum { FIRST_SPEED = 4, SPEEDS = sizeof frame_rates / sizeof *frame_rates, LINE_BYTES = 200 };

static void describe(const cli_watch *watch, char line[LINE_BYTES])
{
    /* printf has no format for 128 bits, so a larger number is printed in two parts. */
    const uint64_t lower_part = UINT64_C(10000000000000000000);
    __extension__ const unsigned __int128 population =
        (unsigned __int128)watch->population.high << 64 | watch->population.low;
    const uint64_t upper = (uint64_t)(population / lower_part);
    const int length =
        snprintf(line, LINE_BYTES, "generation %" PRIu64 "  population %.0" PRIu64 "%0*" PRIu64,
                 watch->generation, upper, upper ? 19 : 1, (uint64_t)(population % lower_part));
    if (watch->blocks.camera.cells_per_pixel > 1)
        snprintf(line + length, LINE_BYTES - (size_t)length, "  scale 1/%" PRId64,
                 watch->blocks.camera.cells_per_pixel);
}

/* The longest list of keys that fits stands at the right. */
static void print_status(const cli_watch *watch, cli_size size, FILE *out)
{
    char line[LINE_BYTES] = "reading the board";
    if (watch->drawn)
        describe(watch, line);
    else if (watch->cell_updates > 0)
        snprintf(line, sizeof line, "reading the board: %.1f G cells so far", watch->cell_updates / 1e9);
    const char *state = watch->quitting ? "  quitting" : watch->paused ? "  paused" : "";
    char all_keys[LINE_BYTES];
    snprintf(all_keys, sizeof all_keys, "space pause  n step  +/- speed (%d/s)  q quit",
             frame_rates[watch->speed]);
    const char *const keys[] = {all_keys, "space pause  n step  q quit", "q quit"};
    const int room = size.columns - (int)(strlen(line) + strlen(state));
    fprintf(out, "\033[%d;1H\033[K%.*s%s", size.rows, size.columns, line, room >= 0 ? state : "");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if ((int)strlen(keys[i]) + 2 <= room) {
            fprintf(out, "\033[2m%*s\033[0m", room, keys[i]);
            break;
        }
    }
}

/* Every character is drawn over, never cleared first, so nothing flickers. */
static void print_board(const cli_watch *watch, cli_size size, FILE *out)
{
    const cli_blocks *blocks = &watch->blocks;
    const int top = (size.rows - 1 - cli_blocks_lines(blocks)) / 2;
    const int left = (size.columns - (int)blocks->width) / 2;
    for (int row = 0; row < size.rows - 1; row++) {
        fprintf(out, "\033[%d;1H", row + 1);
        const bool on_board = row >= top && row - top < cli_blocks_lines(blocks);
        if (on_board) {
            fprintf(out, "%*s", left, "");
            cli_blocks_print(blocks, row - top, out);
        }
        if (!on_board || left + blocks->width < size.columns)
            fputs("\033[K", out);
    }
}

/* With a frame it draws the board, and without one only the status line. All goes out in one write. */
static void paint(cli_watch *watch, const lifesimd_frame *frame)
{
    if (!watch->entered) {
        cli_terminal_enter();
        watch->entered = true;
    }
    const cli_size size = cli_terminal_size(STDOUT_FILENO);
    if (frame) {
        watch->failed |=
            !cli_blocks_draw(&watch->blocks, frame, size.columns, size.rows > 1 ? size.rows - 1 : 1);
        watch->drawn = true;
        watch->generation = frame->generation;
        watch->population = frame->whole_population;
    }
    char *text = NULL;
    size_t length = 0;
    FILE *out = watch->failed ? NULL : open_memstream(&text, &length);
    if (out && frame)
        print_board(watch, size, out);
    if (out)
        print_status(watch, size, out);
    watch->failed = !out || fclose(out) != 0 || !cli_terminal_write(text, length);
    free(text);
}

/* Says whether the key asks for the next frame. */
static bool obey(cli_watch *watch, int key)
{
    const bool step = key == 'n' || key == '.' || key == '\n' || key == CLI_KEY_RIGHT;
    if (key == ' ' || key == 'p')
        watch->paused = !watch->paused;
    watch->paused |= step;
    watch->speed += (key == '+' || key == '=') && watch->speed < SPEEDS - 1;
    watch->speed -= key == '-' && watch->speed > 0;
    watch->quitting |= key == 'q' || key == 'Q' || key == CLI_KEY_ESCAPE || key == CLI_KEY_CLOSED;
    return step;
}

static int show(void *user, const lifesimd_frame *frame)
{
    cli_watch *watch = user;
    paint(watch, frame);
    while (!watch->quitting && !watch->failed && !cli_signals_came()) {
        const double wait = watch->paused ? LONGEST_WAIT : watch->due - cli_seconds();
        const int key = cli_terminal_key(wait < LONGEST_WAIT ? wait : LONGEST_WAIT);
        if (obey(watch, key) || (key == CLI_KEY_NONE && !watch->paused && cli_seconds() >= watch->due))
            break;
        if (key != CLI_KEY_NONE)
            paint(watch, key == CLI_KEY_REDRAW ? frame : NULL);
    }
    watch->due = cli_seconds() + 1.0 / frame_rates[watch->speed];
    if (watch->failed)
        lifesimd_job_cancel(watch->job);
    return watch->quitting;
}

/* Keeps the keys alive while a large board takes its time. */
static int attend(void *user, const lifesimd_progress *progress)
{
    cli_watch *watch = user;
    watch->cell_updates = progress->cell_updates;
    if (cli_seconds() < watch->due + LATE_SECONDS || (!watch->entered && watch->reads_keyboard))
        return 0;
    if (!watch->drawn)
        paint(watch, NULL);
    for (int key = 0; !watch->quitting && (key = cli_terminal_key(0)) != CLI_KEY_NONE;) {
        obey(watch, key);
        paint(watch, NULL);
    }
    return watch->quitting && !watch->has_files;
}

void cli_watch_attach(cli_watch *watch, lifesimd_job *job, const cli_arguments *arguments)
{
    *watch = (cli_watch){
        .job = job,
        .has_files = arguments->output || arguments->has_side_output,
        .reads_keyboard = arguments->input && strcmp(arguments->input, "-") == 0 && isatty(STDIN_FILENO),
        .speed = FIRST_SPEED,
        .due = cli_seconds() + 1.0 / frame_rates[FIRST_SPEED],
    };
    lifesimd_job_on_frame(job, show, watch);
    lifesimd_job_on_progress(job, attend, watch);
}

lifesimd_status cli_watch_end(cli_watch *watch, lifesimd_status status)
{
    cli_terminal_leave();
    if (status == LIFESIMD_OK && !watch->quitting) {
        char line[LINE_BYTES];
        for (int i = 0; i < cli_blocks_lines(&watch->blocks); i++) {
            cli_blocks_print(&watch->blocks, i, stdout);
            putchar('\n');
        }
        describe(watch, line);
        puts(line);
    }
    cli_blocks_free(&watch->blocks);
    return status == LIFESIMD_ECANCELLED && watch->quitting && !watch->has_files ? LIFESIMD_OK : status;
}
