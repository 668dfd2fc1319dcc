/* inject [OPTIONS] IN OUT takes lifesimd's arguments. It runs that job once for every kind of fault at every
 * call that the job makes, and checks what each run leaves in the current folder and in the process. It
 * prints the functions that it spoiled, and "resumed" if it did that. With OLD_SYSTEM set, the newer system
 * calls are missing. */
#include "cli/arguments.h"
#include "faults/calls.h"
#include "faults/folder.h"
#include "job/job.h"

#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 64, PIPED_BYTES = 60000 };

typedef struct {
    cli_arguments arguments;
    fault_plan plan;
    fault_record *record;
    folder before, after; /* A run without faults. */
    char piped[PIPED_BYTES];
    size_t piped_length;
    char spoiled[512];
} experiment;

static void require(const experiment *self, bool kept, const char *promise, const char *detail)
{
    static const char *const kinds[] = {"no fault",        "a failure",    "a lasting failure",
                                        "an interruption", "a short move", "cancelling",
                                        "a kill"};
    if (!kept)
        errx(EXIT_FAILURE, "after %s at call %" PRIu64 " (%s): %s: %s", kinds[self->plan.kind],
             self->plan.call, self->record->function ? self->record->function : "none", promise, detail);
}

static int count_descriptors(void)
{
    int count = 0;
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static void refill_standard_input(const experiment *self)
{
    int ends[2];
    if (pipe(ends) != 0 || write(ends[1], self->piped, self->piped_length) != (ssize_t)self->piped_length ||
        dup2(ends[0], STDIN_FILENO) < 0)
        err(EXIT_FAILURE, "pipe");
    close(ends[0]);
    close(ends[1]);
}

static bool names_a_cause(const char *message)
{
    return strstr(message, "Input/output error") || strstr(message, "Bad file descriptor") ||
           strstr(message, "the system refused");
}

static void check_status(const experiment *self, lifesimd_status status)
{
    const char *message = lifesimd_job_message(self->plan.job);
    const fault_kind kind = self->record->function ? self->plan.kind : FAULT_NONE;
    if (status == LIFESIMD_OK)
        require(self, !self->record->fatal, "the failure must be reported", "it succeeded");
    else if (kind == FAULT_CANCEL)
        require(self, status == LIFESIMD_ECANCELLED, "it must say that it was cancelled", message);
    else if ((kind == FAULT_ONCE || kind == FAULT_LASTING) &&
             strcmp(self->record->function, "pthread_create") != 0)
        require(self, status != LIFESIMD_EINVAL && names_a_cause(message), "it must give the cause", message);
    else
        require(self, false, "it must succeed", message);
}

static lifesimd_status run(const experiment *self)
{
    lifesimd_job *job = self->plan.job;
    if (self->piped_length)
        refill_standard_input(self);
    const int descriptors = count_descriptors();
    faults_begin(self->plan, self->record);
    const lifesimd_status status = lifesimd_job_run(job, self->arguments.input, self->arguments.output);
    faults_end();
    check_status(self, status);
    require(self, job->ctx.used_bytes == 0, "nothing may leak", "memory");
    require(self, self->record->mappings == 0, "nothing may leak", "a mapping");
    require(self, self->record->threads == 0, "nothing may leak", "a thread");
    require(self, count_descriptors() == descriptors, "nothing may leak", "a descriptor");
    return status;
}

static lifesimd_status run_in_child(const experiment *self)
{
    const pid_t child = fork();
    if (child == 0)
        _exit(run(self) != LIFESIMD_OK);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        err(EXIT_FAILURE, "fork");
    require(self, status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL),
            "it must end or be killed", "it did neither");
    return status ? LIFESIMD_ECANCELLED : LIFESIMD_OK;
}

/* A file must have a name before it can replace another, and on an old system it has one all along. */
static bool may_leave_temporary(const experiment *self)
{
    return self->plan.kind == FAULT_KILL && self->record->function &&
           (self->plan.old_system || strcmp(self->record->function, "rename") == 0);
}

static bool was_kept(const experiment *self, const held_file *file)
{
    char words[sizeof file->name + 32];
    snprintf(words, sizeof words, "is kept as './%s'", file->name);
    return strstr(lifesimd_job_message(self->plan.job), words);
}

static void check_files(const experiment *self, const folder *now, lifesimd_status status)
{
    for (size_t i = 0; i < self->before.count; i++)
        require(self, folder_find(now, self->before.files[i].name), "no file may be lost",
                self->before.files[i].name);
    for (size_t i = 0; i < self->after.count && status == LIFESIMD_OK; i++)
        require(self, folder_has(now, &self->after.files[i]), "a success must be right",
                self->after.files[i].name);
    const char *message = lifesimd_job_message(self->plan.job);
    const bool failed =
        status != LIFESIMD_OK && self->plan.kind != FAULT_KILL && !strstr(message, "is in place");
    for (size_t i = 0; i < now->count; i++) {
        const held_file *file = &now->files[i];
        if (failed && strcmp(file->name, self->arguments.output) == 0)
            require(self, folder_has(&self->before, file), "a failure must leave OUT alone", message);
        if (strcmp(file->name, self->plan.job->options.checkpoint_path) == 0 || was_kept(self, file))
            continue;
        if (!folder_find(&self->after, file->name))
            require(self, may_leave_temporary(self), "no temporary may be left", file->name);
        else
            require(self, folder_has(&self->before, file) || folder_has(&self->after, file),
                    "a file must be as it was, or whole", file->name);
    }
}

/* Once a rename is tried, the finished OUT must be somewhere, unless the run was only saving a checkpoint. */
static void check_result_is_kept(const experiment *self, const folder *now)
{
    const held_file *result = folder_find(&self->after, self->arguments.output);
    const bool renaming = self->record->fatal && strcmp(self->record->function, "rename") == 0;
    if (!result || !renaming || *self->plan.job->options.checkpoint_path)
        return;
    const char *message = lifesimd_job_message(self->plan.job);
    bool kept = false;
    for (size_t i = 0; i < now->count; i++) {
        const held_file *file = &now->files[i];
        kept |= was_kept(self, file) && file->length == result->length &&
                memcmp(file->bytes, result->bytes, file->length) == 0;
    }
    require(self, kept, "the result must be kept under the name in the message", message);
}

static void note(experiment *self, const char *word)
{
    char line[64];
    snprintf(line, sizeof line, "\n%s\n", word);
    const size_t length = strlen(self->spoiled);
    if (!strstr(self->spoiled, line))
        snprintf(self->spoiled + length, sizeof self->spoiled - length, "%s", line + 1);
}

/* A checkpoint that was left is whole if the job goes on from it to the right files. */
static void resume(experiment *self, folder *now)
{
    const char *path = self->plan.job->options.checkpoint_path;
    if (!folder_find(now, path))
        return;
    for (size_t i = 0; i < now->count; i++)
        if (was_kept(self, &now->files[i]))
            unlink(now->files[i].name);
    const lifesimd_status status =
        lifesimd_job_run(self->plan.job, self->arguments.input, self->arguments.output);
    require(self, status == LIFESIMD_OK, "the job must resume", lifesimd_job_message(self->plan.job));
    folder_free(now);
    *now = folder_read();
    check_files(self, now, status);
    require(self, !folder_find(now, path), "a success must remove the checkpoint", path);
    note(self, "resumed");
}

static void spoil_each_call(experiment *self, fault_kind kind)
{
    self->plan.kind = kind;
    for (self->plan.call = 1;; self->plan.call++) {
        const lifesimd_status status = kind == FAULT_KILL ? run_in_child(self) : run(self);
        folder now = folder_read();
        check_files(self, &now, status);
        check_result_is_kept(self, &now);
        resume(self, &now);
        folder_restore(&now, &self->before);
        folder_free(&now);
        if (!self->record->function)
            return;
        note(self, self->record->function);
    }
}

int main(int argc, char **argv)
{
    experiment self = {.spoiled = "\n"};
    self.plan = (fault_plan){.job = lifesimd_job_new(), .old_system = getenv("OLD_SYSTEM")};
    self.record = mmap(NULL, sizeof *self.record, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (!self.plan.job || !self.record || self.record == MAP_FAILED ||
        cli_parse(argc, argv, self.plan.job, &self.arguments, stdout, stderr) != KEEP_GOING ||
        !self.arguments.output)
        return EXIT_FAILURE;
    if (self.arguments.input && strcmp(self.arguments.input, "-") == 0)
        self.piped_length = fread(self.piped, 1, sizeof self.piped, stdin);

    self.before = folder_read();
    run(&self);
    self.after = folder_read();
    folder_restore(&self.after, &self.before);
    for (fault_kind kind = FAULT_ONCE; kind <= FAULT_KILL; kind++)
        spoil_each_call(&self, kind);
    fputs(self.spoiled + 1, stdout);
    folder_free(&self.before);
    folder_free(&self.after);
    lifesimd_job_free(self.plan.job);
    return EXIT_SUCCESS;
}
