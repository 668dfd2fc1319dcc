/* A user's program that calls every function of the release, and prints all that the headers promise.
 * With KERNEL_ONLY it needs only the kernel object. */
#ifdef KERNEL_ONLY
#include <lifesimd_kernel.h>
#else
#include <lifesimd.h>
#endif

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 301, HEIGHT = 77, STRIDE = 40, BYTES = HEIGHT * STRIDE };

#define SHOW(value) printf("%s: %d\n", #value, (int)(value))

static void fill(uint8_t *bytes, size_t length)
{
    uint32_t state = 1;
    for (size_t i = 0; i < length; i++) {
        state = state * 1664525 + 1013904223;
        bytes[i] = (uint8_t)(state >> 24);
    }
}

static void show_hash(const void *bytes, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash * 1000003 + ((const uint8_t *)bytes)[i];
    printf("hash %016" PRIx64 "\n", hash);
}

static void use_names(void)
{
    char digit = 0;
    SHOW(sscanf(lifesimd_version(), "%*[0-9].%*[0-9].%c", &digit));
    static const lifesimd_status statuses[] = {LIFESIMD_OK,        LIFESIMD_EINVAL, LIFESIMD_EDATA,
                                               LIFESIMD_EIO,       LIFESIMD_ENOMEM, LIFESIMD_EUNSUPPORTED,
                                               LIFESIMD_ECANCELLED};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        printf("status %d has text: %d\n", statuses[i], *lifesimd_strerror(statuses[i]) != '\0');
    static const char *const rules[] = {"B3/S23", "b36s23", "S23/B3", "23/3", "HighLife", "B2/S/3", "what"};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        lifesimd_rule rule = 0;
        const lifesimd_status status = lifesimd_rule_parse(rules[i], &rule);
        printf("%s: %d %" PRIx32 "\n", rules[i], status, rule);
    }
}

static void use_steps(lifesimd_rule rule, lifesimd_edges edges)
{
    uint8_t before[BYTES];
    uint8_t after[BYTES] = {0};
    fill(before, BYTES);
    SHOW(lifesimd_step_bits(after, before, WIDTH, HEIGHT, STRIDE, rule, edges));
    SHOW(lifesimd_step_bits(after, after, WIDTH, HEIGHT, STRIDE, rule, edges));
    show_hash(after, BYTES);
    int cells[BYTES];
    for (size_t i = 0; i < BYTES; i++)
        cells[i] = before[i] & 1;
    SHOW(lifesimd_step_ints(cells, STRIDE, HEIGHT, rule, edges));
    cells[9] = 2;
    SHOW(lifesimd_step_ints(cells, STRIDE, HEIGHT, rule, edges));
    show_hash(cells, sizeof cells);
#ifndef KERNEL_ONLY
    SHOW(lifesimd_evolve_bits(before, WIDTH, HEIGHT, STRIDE, rule, edges, 100, 0));
    SHOW(lifesimd_evolve_bits(before, WIDTH, HEIGHT, 1, rule, edges, 1, 1));
    show_hash(before, BYTES);
#endif
}

#ifndef KERNEL_ONLY
/* The arguments are names and values by turns. */
#define JOB(...) job_with((const char *[]){__VA_ARGS__, NULL})

static lifesimd_job *job_with(const char *const *words)
{
    lifesimd_job *job = lifesimd_job_new();
    for (; job && *words; words += 2)
        if (lifesimd_job_set(job, words[0], words[1]) != LIFESIMD_OK)
            exit(EXIT_FAILURE);
    return job;
}

/* The words of messages and warnings may change. */
static void run(lifesimd_job *job, const char *input, const char *output)
{
    const lifesimd_status status = lifesimd_job_run(job, input, output);
    printf("%s: status %d, message %d, warnings %d\n%s", output ? output : "no output", status,
           *lifesimd_job_message(job) != '\0', *lifesimd_job_warnings(job) != '\0',
           lifesimd_job_summary(job));
}

static void run_once(lifesimd_job *job, const char *input, const char *output)
{
    run(job, input, output);
    lifesimd_job_free(job);
}

/* Later releases may add options, and the order is not fixed. */
static void use_options(void)
{
    char names[] =
        "generations rule edges size random seed from to invert crop scale stats every until-stable "
        "info dry-run report threads memory io kernel sync no-sync checkpoint checkpoint-every shard";
    for (const char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
        const lifesimd_option *option = NULL;
        for (size_t i = 0; (option = lifesimd_option_at(i)); i++)
            if (strcmp(option->name, name) == 0)
                printf("%s: %d %d %d\n", name, option->letter, option->argument != NULL,
                       option->help != NULL);
    }
}

static void use_jobs(void)
{
    lifesimd_job *job = JOB("random", "0.4", "size", "64", "generations", "10");
    SHOW(lifesimd_job_set(job, "no-such-option", NULL));
    SHOW(lifesimd_job_set(job, "generations", "many"));
    run(job, NULL, "soup.pbm");
    lifesimd_job_cancel(job);
    run(job, NULL, "cancelled.pbm");
    run(job, NULL, "soup.unknown");
    run_once(job, NULL, "soup.bits");
    lifesimd_job_free(NULL);
    run_once(JOB("generations", "0", "edges", "infinite"), "soup.pbm", "plane.rle");
    run_once(JOB("info", NULL), "plane.rle", NULL);
    run_once(JOB("until-stable", NULL, "stats", "stable.csv"), "soup.pbm", NULL);
    run_once(JOB("rule", "B36/S23"), "missing.pbm", "missing.rle");
    SHOW(lifesimd_evolve_grid("soup.bits", "next.bits", 64, 1));
    SHOW(lifesimd_evolve_grid("soup.pbm", "next.pbm", 64, 1 << 20));
    SHOW(lifesimd_evolve_grid("soup.pbm", "wrong.pbm", 65, 1 << 20));
}

/* Shades between white and black may change, so only their kind is shown. */
static void show_window(const lifesimd_frame *frame, lifesimd_window window, int64_t cells_per_pixel)
{
    uint8_t pixels[16 * 16] = {0};
    SHOW(frame->draw(frame, window, cells_per_pixel, pixels));
    for (size_t i = 0; cells_per_pixel > 1 && i < sizeof pixels; i++)
        pixels[i] = pixels[i] != 0;
    show_hash(pixels, sizeof pixels);
}

static int show_frame(void *user, const lifesimd_frame *frame)
{
    const lifesimd_window area = frame->area;
    printf("frame %" PRIu64 ": %" PRIu64 " in %" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64 ", fixed %d\n",
           frame->generation, frame->population, area.x, area.y, area.width, area.height, frame->fixed != 0);
    show_window(frame, (lifesimd_window){area.x + 1, area.y + 2, 16, 16}, 1);
    show_window(frame, (lifesimd_window){area.x, area.y, 31, 30}, 2);
    show_window(frame, (lifesimd_window){-5, -5, 16, 16}, 1);
    return frame->generation >= *(const uint64_t *)user;
}

static void watch(lifesimd_job *job, uint64_t last, const char *input, const char *output)
{
    lifesimd_job_on_frame(job, show_frame, &last);
    run_once(job, input, output);
}

static int cancel_at_once(void *user, const lifesimd_progress *progress)
{
    *(int *)user = progress->share <= 1 && progress->cell_updates >= 0;
    return 1;
}

static void use_callbacks(void)
{
    watch(JOB("every", "7", "stats", "watched.csv"), 30, "soup.pbm", "watched.pbm");
    watch(JOB("every", "4", "generations", "10"), UINT64_MAX, "plane.rle", "watched.rle");
    watch(JOB("random", "0.5", "size", "1e6", "crop", "900,900,40x40"), 3, NULL, NULL);

    /* This run cannot end before its first report. */
    lifesimd_job *job = JOB("random", "0.5", "size", "512", "rule", "B2/S", "generations", "1e15");
    int progress_is_sound = 0;
    lifesimd_job_on_progress(job, cancel_at_once, &progress_is_sound);
    run_once(job, NULL, "stopped.pbm");
    SHOW(progress_is_sound);
}
#endif

int main(void)
{
    use_names();
    use_steps(LIFESIMD_CONWAY, LIFESIMD_DEAD);
    use_steps(LIFESIMD_CONWAY | 1 << 6 | 1, LIFESIMD_TORUS);
#ifndef KERNEL_ONLY
    use_options();
    use_jobs();
    use_callbacks();
#endif
    return 0;
}
