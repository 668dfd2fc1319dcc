#include "cli/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

/* The other screen, without a cursor or wrapping and with reports of drags, and the way back. */
static const char entering[] = "\033[?1049h\033[?25l\033[?7l\033[?1002h\033[?1006h";
static const char leaving[] = "\033[?1002l\033[?1006l\033[0m\033[?7h\033[?25h\033[?1049l";

/* The bytes of one key come within this time of each other. */
#define SEQUENCE_SECONDS 0.02

/* Standard input may be the board. */
static int keyboard = -1;
static struct termios modes_before;
static volatile sig_atomic_t entered, stale;

cli_size cli_terminal_size(int fd)
{
    struct winsize size;
    if (ioctl(fd, TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        return (cli_size){80, 24};
    return (cli_size){size.ws_col, size.ws_row ? size.ws_row : 24};
}

bool cli_terminal_capable(int fd)
{
    const char *name = getenv("TERM");
    return isatty(fd) && !(name && strcmp(name, "dumb") == 0);
}

bool cli_terminal_write(const char *text, size_t length)
{
    while (length) {
        const ssize_t written = write(STDOUT_FILENO, text, length);
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            text += written;
            length -= (size_t)written;
        }
    }
    return true;
}

static void take_over(void)
{
    const bool has_modes = tcgetattr(keyboard, &modes_before) == 0;
    entered = true;
    struct termios modes = modes_before;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    if (has_modes)
        tcsetattr(keyboard, TCSANOW, &modes);
    cli_terminal_write(entering, sizeof entering - 1);
}

void cli_terminal_leave(void)
{
    if (!entered)
        return;
    entered = false;
    tcflush(keyboard, TCIFLUSH);
    tcsetattr(keyboard, TCSANOW, &modes_before);
    cli_terminal_write(leaving, sizeof leaving - 1);
}

void cli_on_signal(int number, void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler};
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

static void note_resize(int number)
{
    (void)number;
    stale = true;
}

/* Lets a signal do what it would, with the terminal given back. Only a stop ever returns from that. */
static void step_aside(int number)
{
    const int error = errno;
    const bool was_entered = entered;
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    cli_terminal_leave();
    cli_on_signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    cli_on_signal(number, step_aside);
    if (was_entered)
        take_over();
    stale = true;
    errno = error;
}

void cli_terminal_enter(void)
{
    static const int abrupt[] = {SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    keyboard = open("/dev/tty", O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (keyboard < 0 && isatty(STDIN_FILENO))
        keyboard = STDIN_FILENO;
    for (size_t i = 0; i < sizeof abrupt / sizeof *abrupt; i++)
        cli_on_signal(abrupt[i], step_aside);
    cli_on_signal(SIGWINCH, note_resize);
    take_over();
}

static int next_byte(double seconds)
{
    struct pollfd wanted = {.fd = keyboard, .events = POLLIN};
    if (poll(&wanted, 1, seconds > 0 ? (int)(seconds * 1000) + 1 : 0) <= 0)
        return CLI_KEY_NONE;
    unsigned char byte = 0;
    const ssize_t got = read(keyboard, &byte, 1);
    return got == 1 ? byte : got < 0 && errno == EINTR ? CLI_KEY_NONE : CLI_KEY_CLOSED;
}

/* A report is ESC [ < button ; column ; row M, or m for a release. The button's number has these bits. */
static cli_event mouse_event(const int numbers[3], int last_byte)
{
    enum { BUTTON = 3, MOVING = 32, WHEEL = 64 };
    const int button = numbers[0];
    int key = button & MOVING ? CLI_MOUSE_DRAG : CLI_MOUSE_PRESS;
    if (button & WHEEL)
        key = (button & BUTTON) == 0 ? CLI_WHEEL_UP : (button & BUTTON) == 1 ? CLI_WHEEL_DOWN : CLI_KEY_OTHER;
    return (cli_event){last_byte == 'M' ? key : CLI_KEY_OTHER, numbers[1] - 1, numbers[2] - 1};
}

/* Other keys than Escape send more at once: numbers between semicolons, and then a letter or a tilde. */
static cli_event after_escape(void)
{
    enum { SHIFT = 2, OLD_MOUSE_BYTES = 3 };
    int byte = next_byte(SEQUENCE_SECONDS);
    if (byte != '[' && byte != 'O')
        return (cli_event){.key = byte < 0 ? CLI_KEY_ESCAPE : CLI_KEY_OTHER};
    int numbers[3] = {0};
    bool is_mouse = false;
    for (size_t at = 0; (byte = next_byte(SEQUENCE_SECONDS)) >= 0 && byte < '@';) {
        is_mouse |= byte == '<';
        at += byte == ';' && at < 2;
        if (byte >= '0' && byte <= '9' && numbers[at] < UINT16_MAX)
            numbers[at] = 10 * numbers[at] + byte - '0';
    }
    if (is_mouse)
        return mouse_event(numbers, byte);
    /* An old terminal reports the mouse in raw bytes, which must not be taken for keys. */
    for (int i = 0; byte == 'M' && i < OLD_MOUSE_BYTES; i++)
        next_byte(SEQUENCE_SECONDS);
    if (numbers[1] == SHIFT && byte >= 'A' && byte <= 'D')
        return (cli_event){.key = CLI_KEY_SHIFT_UP - (byte - 'A')};
    return (cli_event){.key = byte == 'C' ? CLI_KEY_RIGHT : CLI_KEY_OTHER};
}

cli_event cli_terminal_event(double seconds)
{
    if (stale) {
        stale = false;
        return (cli_event){.key = CLI_KEY_REDRAW};
    }
    const int byte = next_byte(seconds);
    return byte == CLI_KEY_ESCAPE ? after_escape() : (cli_event){.key = byte};
}

double cli_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
