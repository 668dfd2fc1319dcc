#include "cli/screen.h"

#include "cli/terminal.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From this step on, a power of two is shown as one. */
enum { LEAST_POWER_STEP = 4096 };

typedef struct {
    char text[256];
} line;

__attribute__((format(printf, 2, 3))) static void append(line *to, const char *format, ...)
{
    const size_t length = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + length, sizeof to->text - length, format, arguments);
    va_end(arguments);
}

/* The parts of the status line, in the order in which they stand there. */
enum { GENERATION, POPULATION, SCALE, STEP, STATE, PLACE, PARTS };

static void describe_frame(const cli_screen *screen, line parts[PARTS])
{
    /* printf has no format for 128 bits, so a larger number is printed in two parts. */
    const uint64_t lower_part = UINT64_C(10000000000000000000);
    __extension__ const unsigned __int128 population =
        (unsigned __int128)screen->population.high << 64 | screen->population.low;
    const uint64_t upper = (uint64_t)(population / lower_part);
    const cli_camera *camera = &screen->blocks.camera;
    append(&parts[GENERATION], "generation %" PRIu64, screen->generation);
    append(&parts[POPULATION], "  population %.0" PRIu64 "%0*" PRIu64, upper, upper ? 19 : 1,
           (uint64_t)(population % lower_part));
    if (camera->cells_per_pixel > 1)
        append(&parts[SCALE], "  scale 1/%" PRId64, camera->cells_per_pixel);
    else if (camera->manual)
        append(&parts[SCALE], "  scale %" PRId64, camera->pixels_per_cell);
}

static void describe_controls(const cli_screen *screen, line parts[PARTS])
{
    const cli_camera *camera = &screen->blocks.camera;
    const uint64_t step = screen->step;
    if (step >= LEAST_POWER_STEP && !(step & (step - 1)))
        append(&parts[STEP], "  step 2^%d", __builtin_ctzll(step));
    else if (step > 1)
        append(&parts[STEP], "  step %" PRIu64, step);
    append(&parts[STATE], "%s",
           screen->quitting        ? "  quitting"
           : screen->step_too_long ? "  paused: too far, press ["
           : screen->paused        ? "  paused"
                                   : "");
    if (camera->follows)
        append(&parts[PLACE], "  following");
    else if (camera->manual)
        append(&parts[PLACE], "  at %" PRId64 ",%" PRId64, camera->centre.x, camera->centre.y);
}

static line join(const line parts[PARTS])
{
    line whole = {""};
    for (size_t i = 0; i < PARTS; i++)
        append(&whole, "%s", parts[i].text);
    return whole;
}

/* A number that was cut off would be wrong, so a narrow terminal loses whole parts. */
static line status_line(const cli_screen *screen, int columns)
{
    static const size_t least_needed_first[PARTS] = {PLACE, SCALE, POPULATION, STEP, GENERATION, STATE};
    line parts[PARTS] = {0};
    if (screen->drawn)
        describe_frame(screen, parts);
    else
        append(&parts[GENERATION], "reading the board");
    if (!screen->drawn && screen->cell_updates > 0)
        append(&parts[POPULATION], ": %.1f G cells so far", screen->cell_updates / 1e9);
    describe_controls(screen, parts);
    for (size_t i = 0; i < PARTS && strlen(join(parts).text) > (size_t)columns; i++)
        *parts[least_needed_first[i]].text = '\0';
    return join(parts);
}

/* The longest hint that fits stands at the right. */
static void print_status(const cli_screen *screen, cli_size size, FILE *out)
{
    const line status = status_line(screen, size.columns);
    line hints[] = {{""}, {""}, {"? keys  q quit"}, {"? keys"}};
    append(&hints[0], "space pause  n step  +/- speed (%g/s)  ? keys  q quit", screen->fps);
    append(&hints[1], "space pause  %g/s  ? keys  q quit", screen->fps);
    const int room = size.columns - (int)strlen(status.text);
    fprintf(out, "\033[%d;1H\033[K%s", size.rows, status.text);
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++) {
        if ((int)strlen(hints[i].text) + 2 <= room) {
            fprintf(out, "\033[2m%*s\033[0m", room, hints[i].text);
            break;
        }
    }
}

/* Every character is drawn over, never cleared first, so nothing flickers. */
static void print_board(const cli_blocks *blocks, cli_size size, FILE *out)
{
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

static void print_keys(cli_size size, FILE *out)
{
    static const char *const keys[] = {
        "",
        "  space         pause, or go on",
        "  n, right      one step, then pause",
        "  + -           more or fewer frames a second",
        "  ] [           double or halve the step",
        "  h j k l       pan; also w a s d, shift-arrows, or drag",
        "  i o           zoom in or out; also the wheel",
        "  f             fit the whole pattern",
        "  c             follow the pattern, or stop following",
        "  ?             show or hide these keys",
        "  q, Esc        quit",
        "",
    };
    enum { LINES = sizeof keys / sizeof *keys, COLUMNS = 58 };
    const int columns = size.columns < COLUMNS ? size.columns : COLUMNS;
    const int top = size.rows > LINES ? (size.rows - 1 - LINES) / 2 : 0;
    for (int i = 0; i < LINES && top + i < size.rows - 1; i++)
        fprintf(out, "\033[%d;%dH\033[38;5;255;48;5;238m%-*.*s\033[0m", top + i + 1,
                (size.columns - columns) / 2 + 1, columns, columns, keys[i]);
}

/* All goes out in one write. */
bool cli_screen_paint(cli_screen *screen, const lifesimd_frame *frame)
{
    if (!screen->entered) {
        cli_terminal_enter();
        screen->entered = true;
    }
    const cli_size size = cli_terminal_size(STDOUT_FILENO);
    if (frame) {
        if (!cli_blocks_draw(&screen->blocks, frame, size.columns, size.rows > 1 ? size.rows - 1 : 1))
            return false;
        screen->drawn = true;
        screen->generation = frame->generation;
        screen->population = frame->whole_population;
    }
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return false;
    if (frame)
        print_board(&screen->blocks, size, out);
    if (screen->shows_keys)
        print_keys(size, out);
    print_status(screen, size, out);
    const bool painted = fclose(out) == 0 && cli_terminal_write(text, length);
    free(text);
    return painted;
}

void cli_screen_print_last(const cli_screen *screen, FILE *out)
{
    for (int i = 0; i < cli_blocks_lines(&screen->blocks); i++) {
        cli_blocks_print(&screen->blocks, i, out);
        fputc('\n', out);
    }
    line parts[PARTS] = {0};
    describe_frame(screen, parts);
    fprintf(out, "%s\n", join(parts).text);
}
