/* The command line's arguments, turned into a job's options. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "lifesimd.h"

#include <stdbool.h>
#include <stdio.h>

enum { EXIT_USAGE = 2, KEEP_GOING = -1 };

typedef struct {
    const char *input, *output; /* As lifesimd_job_run takes them. */
    bool summary_is_output;     /* No board is written, so standard output is free. */
    bool watch, follow;
    double fps; /* 0 if it was not given. */
    bool has_side_output;
    bool side_output_shown; /* It goes to standard output. */
} cli_arguments;

/* Returns KEEP_GOING, or an exit status once it has printed the help to `out` or an error to `err`. */
int cli_parse(int argc, char **argv, lifesimd_job *job, cli_arguments *arguments, FILE *out, FILE *err);

/* Prints what a finished run has to say, and returns its exit status. */
int cli_conclude(const lifesimd_job *job, lifesimd_status status, const cli_arguments *arguments);

#endif
