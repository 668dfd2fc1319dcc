#include "cli/arguments.h"

#include "cli/help.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 64, LONG_ONLY = 256 };

/* The program's own, which follow the job's. */
static const lifesimd_option own_options[] = {
    {.name = "watch"},
    {"help", .letter = 'h'},
    {"version", .letter = 'V'},
};

/* Scripts may use these abbreviations, each of which once fitted only one option. */
static const char *const kept_abbreviations[][2] = {{"f", "from"},     {"fr", "from"},  {"g", "generations"},
                                                    {"l", "live"},     {"m", "memory"}, {"re", "report"},
                                                    {"th", "threads"}, {"v", "version"}};
enum { KEPT_ABBREVIATIONS = sizeof kept_abbreviations / sizeof *kept_abbreviations };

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

static void list_options(struct option *names, char *letters)
{
    for (size_t i = 0; i < MAX_OPTIONS && option_at(i); i++) {
        const lifesimd_option *option = option_at(i);
        const int argument = option->argument ? required_argument : no_argument;
        *names++ = (struct option){option->name, argument, NULL, option_code(i)};
        for (size_t j = 0; j < KEPT_ABBREVIATIONS; j++)
            if (strcmp(kept_abbreviations[j][1], option->name) == 0)
                *names++ = (struct option){kept_abbreviations[j][0], argument, NULL, option_code(i)};
        if (option->letter)
            snprintf(letters + strlen(letters), 3, "%c%s", option->letter, option->argument ? ":" : "");
    }
}

int cli_parse(int argc, char **argv, lifesimd_job *job, cli_arguments *arguments, FILE *out, FILE *err)
{
    struct option names[MAX_OPTIONS + KEPT_ABBREVIATIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 2] = ":";
    list_options(names, letters);

    *arguments = (cli_arguments){0};
    bool has_no_input = false;
    bool describes = false;
    bool has_result = false;
    for (int code = 0; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        const lifesimd_option *option = option_with_code(code);
        if (!option)
            return refuse_option(code, argv[optind - 1], err);
        if (code == 'h' || code == 'V') {
            if (code == 'h')
                fputs(cli_help, out);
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
        has_result |= is_either(option, "results", "census") || strcmp(option->name, "frames") == 0;
        arguments->follow |= strcmp(option->name, "follow") == 0;
        if (strcmp(option->name, "fps") == 0)
            arguments->fps = strtod(optarg, NULL);
        if (option->argument &&
            (strcmp(option->argument, "FILE") == 0 || strcmp(option->argument, "PATH") == 0)) {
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
    arguments->output = argv[optind] || describes || has_result || arguments->watch ? argv[optind] : "-";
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
