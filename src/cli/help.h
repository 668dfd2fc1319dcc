/* The text of --help. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

/* It names every option, and fits two screens of 80 x 24. The completion takes its words from it. */
extern const char cli_help[];

#endif
