/* The whole terminal, with single keys and the mouse. Whatever stops or ends the program gives it back first.
 */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int columns, rows;
} cli_size;

/* 80 by 24 if the terminal does not say. */
cli_size cli_terminal_size(int fd);

/* Whether fd is a terminal that understands escape codes. */
bool cli_terminal_capable(int fd);

/* Takes over standard output's terminal. */
void cli_terminal_enter(void);

/* Safe in a signal handler, and when the terminal has not been entered. */
void cli_terminal_leave(void);

/* To standard output. False if the terminal is gone. */
bool cli_terminal_write(const char *text, size_t length);

enum {
    CLI_KEY_NONE = -1,   /* The time is up, or a signal came. */
    CLI_KEY_REDRAW = -2, /* The screen was resized, or used by another program. */
    CLI_KEY_CLOSED = -3,
    CLI_KEY_RIGHT = -4,
    CLI_KEY_OTHER = -5,
    CLI_KEY_SHIFT_UP = -6,
    CLI_KEY_SHIFT_DOWN = -7,
    CLI_KEY_SHIFT_RIGHT = -8,
    CLI_KEY_SHIFT_LEFT = -9,
    CLI_MOUSE_PRESS = -10,
    CLI_MOUSE_DRAG = -11,
    CLI_WHEEL_UP = -12,
    CLI_WHEEL_DOWN = -13,
    CLI_KEY_ESCAPE = 27,
};

typedef struct {
    int key;         /* A byte, or one of the above. */
    int column, row; /* Of the mouse, from 0. */
} cli_event;

/* Waits at most so long. */
cli_event cli_terminal_event(double seconds);

/* A signal that nohup or the shell has ignored stays so. */
void cli_on_signal(int number, void (*handler)(int));

/* A monotonic clock. */
double cli_seconds(void);

#endif
