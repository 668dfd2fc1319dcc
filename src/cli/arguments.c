#include "cli/arguments.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 64, LONG_ONLY = 256, HELP_COLUMN = 26 };

/* The program's own, which follow the job's. */
static const lifesimd_option own_options[] = {
    {"watch", 0, NULL, "animate in the terminal: space pauses, q quits"},
    {"help", 'h', NULL, "print this help"},
    {"version", 'V', NULL, "print the version"},
};

static const lifesimd_option *option_at(size_t index)
{
    size_t count = 0;
    while (lifesimd_option_at(count))
        count++;
    if (index < count)
        return lifesimd_option_at(index);
    return index - count < sizeof own_options / sizeof *own_options ? &own_options[index - count] : NULL;
}

static int option_code(size_t index)
{
    return option_at(index)->letter ? option_at(index)->letter : LONG_ONLY + (int)index;
}

static const lifesimd_option *option_with_code(int code)
{
    size_t index = 0;
    while (option_at(index) && option_code(index) != code)
        index++;
    return option_at(index);
}

static void print_help(FILE *out)
{
    fputs("Usage: lifesimd [OPTIONS] IN [OUT]\n"
          "       lifesimd [OPTIONS] --pattern NAME [OUT]\n"
          "       lifesimd [OPTIONS] --random DENSITY --size WxH [OUT]\n"
          "Runs the Game of Life, or another two-state rule, on a board of any size.\n"
          "- is standard input or output, and so is a missing OUT. OUT may be IN.\n\n",
          out);
    for (size_t i = 0; option_at(i); i++) {
        const lifesimd_option *option = option_at(i);
        int column = option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "      ");
        column += fprintf(out, "--%s%s%s", option->name, option->argument ? " " : "",
                          option->argument ? option->argument : "");
        if (column > HELP_COLUMN - 2) {
            fputc('\n', out);
            column = 0;
        }
        fprintf(out, "%*s%s\n", HELP_COLUMN - column, "", option->help);
    }
    fputs("\nFormats: pbm bits npy mat txt spaced csv tsv json matlab rle cells life105\n"
          "life106 mc dblife mcell png gif. Add .gz or .zst to compress.\n\n"
          "Examples:\n"
          "  lifesimd --random 0.5 --size 4096 -g 0 soup.pbm\n"
          "  lifesimd -g 1000 --edges torus soup.pbm later.pbm\n"
          "  lifesimd -g 100 --pattern glider --to cells\n"
          "  lifesimd -g 120 --pattern gosper-gun gun.gif\n"
          "  lifesimd --identify --pattern acorn\n"
          "  lifesimd --random 0.5 --size 16 --count 10000 --census objects.csv\n"
          "  lifesimd --random 0.5 --size 25 --count 1000 --until-stable --results r.csv\n"
          "  lifesimd --watch --random 0.3 --size 80x46 --edges torus\n\n"
          "Exit status: 0 done, 1 bad input or a failed run, 2 wrong usage.\n",
          out);
}

/* An argument may be a file's name, which is not ours to send to the terminal as it is. */
static int misuse(FILE *err, const char *before, const char *argument, const char *after)
{
    fprintf(err, "lifesimd: %s", before);
    for (; *argument; argument++)
        fputc(*argument >= ' ' && *argument <= '~' ? *argument : '?', err);
    fprintf(err, "%s; see lifesimd --help\n", after);
    return EXIT_USAGE;
}

/* Lists the options that "--PREFIX" or "--PREFIX=VALUE" could stand for. */
static void list_candidates(const char *argument, char *list, size_t capacity)
{
    const char *prefix = argument + strlen("--");
    const size_t length = strcspn(prefix, "=");
    for (size_t i = 0; length && option_at(i); i++)
        if (strncmp(option_at(i)->name, prefix, length) == 0)
            snprintf(list + strlen(list), capacity - strlen(list), "%s --%s", *list ? " or" : "' could be",
                     option_at(i)->name);
}

static int refuse_option(int code, const char *argument, FILE *err)
{
    const lifesimd_option *option = option_with_code(optopt);
    if (option)
        return misuse(err, "--", option->name, code == ':' ? " needs a value" : " takes no value");
    char candidates[256] = "";
    if (!optopt)
        list_candidates(argument, candidates, sizeof candidates);
    if (*candidates)
        return misuse(err, "the option '", argument, candidates);
    const char letter[] = {'-', (char)optopt, '\0'};
    return misuse(err, "unknown option '", optopt ? letter : argument, "'");
}

static bool is_either(const lifesimd_option *option, const char *name, const char *other_name)
{
    return strcmp(option->name, name) == 0 || strcmp(option->name, other_name) == 0;
}

int cli_parse(int argc, char **argv, lifesimd_job *job, cli_arguments *arguments, FILE *out, FILE *err)
{
    struct option names[MAX_OPTIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 2] = ":";
    for (size_t i = 0; i < MAX_OPTIONS && option_at(i); i++) {
        const lifesimd_option *option = option_at(i);
        names[i] = (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                                   option_code(i)};
        if (option->letter)
            snprintf(letters + strlen(letters), 3, "%c%s", option->letter, option->argument ? ":" : "");
    }

    *arguments = (cli_arguments){0};
    bool has_no_input = false;
    bool describes = false;
    bool has_table = false;
    for (int code = 0; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        const lifesimd_option *option = option_with_code(code);
        if (!option)
            return refuse_option(code, argv[optind - 1], err);
        if (code == 'h' || code == 'V') {
            if (code == 'h')
                print_help(out);
            else
                fprintf(out, "lifesimd %s\n", lifesimd_version());
            return fflush(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        }
        if (strcmp(option->name, "watch") == 0) {
            arguments->watch = true;
            continue;
        }
        if (lifesimd_job_set(job, option->name, option->argument ? optarg : NULL) != LIFESIMD_OK) {
            fprintf(err, "lifesimd: %s\n", lifesimd_job_message(job));
            return EXIT_USAGE;
        }
        has_no_input |= is_either(option, "random", "pattern");
        describes |= is_either(option, "info", "identify");
        has_table |= is_either(option, "results", "census");
        if (option->argument && strcmp(option->argument, "FILE") == 0) {
            arguments->has_side_output = true;
            arguments->side_output_shown |= strcmp(optarg, "-") == 0;
        }
        arguments->summary_is_output |= describes || strcmp(option->name, "dry-run") == 0;
    }
    if (argc == 1)
        return misuse(err, "usage: lifesimd [OPTIONS] IN [OUT]", "", "");
    if (argc - optind > 2)
        return misuse(err, "one file too many: '", argv[optind + 2], "'");
    if (optind < argc && (!has_no_input || argc - optind == 2))
        arguments->input = argv[optind++];
    arguments->output = argv[optind] || describes || has_table || arguments->watch ? argv[optind] : "-";
    return KEEP_GOING;
}

int cli_conclude(const lifesimd_job *job, lifesimd_status status, const cli_arguments *arguments)
{
    for (const char *line = lifesimd_job_warnings(job); *line; line = strchr(line, '\n') + 1)
        fprintf(stderr, "lifesimd: warning: %.*s\n", (int)strcspn(line, "\n"), line);
    if (status != LIFESIMD_OK) {
        fprintf(stderr, "lifesimd: %s\n", lifesimd_job_message(job));
        return status == LIFESIMD_EINVAL ? EXIT_USAGE : EXIT_FAILURE;
    }
    FILE *to = arguments->summary_is_output ? stdout : stderr;
    if ((fputs(lifesimd_job_summary(job), to) == EOF || fflush(to) != 0) && to == stdout) {
        fprintf(stderr, "lifesimd: standard output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
