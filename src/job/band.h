/* What shards and MPI ranks have in common: each process writes a band of rows of one output file. */
#ifndef LS_BAND_H
#define LS_BAND_H

#include "rows/view.h"
#include "run/run.h"

/* Band `index` of `count`, from 0. Heights differ by at most 1, and the taller come first. */
ls_rect ls_band_of(ls_rect whole, uint64_t index, uint64_t count);

/* Sets run->result and gives the file's length, or refuses a run whose output cannot be written in bands.
 * `who` names the feature in messages. */
lifesimd_status ls_band_prepare(ls_run *run, const char *who, uint64_t *file_bytes);

/* Lines of "what: value" that are the same only for processes whose bands belong together. */
typedef struct {
    char text[1024 + sizeof(ls_rule_name)];
} ls_fingerprint;
lifesimd_status ls_band_fingerprint(const ls_run *run, const char *who, ls_fingerprint *fingerprint);

/* Stands between a format's sink and the shared file, which already has its length. */
typedef struct {
    ls_bytes bytes;
    ls_bytes *file;
    uint64_t file_bytes;
    bool muted;
} ls_band_gate;

/* Opens run->sink, for the whole output. Only the first band writes the header. The gate outlasts the sink.
 */
lifesimd_status ls_band_open(ls_run *run, ls_band_gate *gate, ls_bytes *file, bool first);

/* The part of run->sink for some rows of the output. */
ls_trim ls_band_sink(const ls_run *run, int64_t top, int64_t rows);

#endif
