/* Where the frames of a run go: into one animation or array, or each into a numbered file. */
#ifndef LS_FRAME_WRITER_H
#define LS_FRAME_WRITER_H

#include "run/run.h"

/* Its owner sets the first five members. The others start as zero. */
typedef struct {
    const char *path, *name; /* The second is for messages. */
    const ls_format *format;
    ls_codec codec;
    bool numbered;

    ls_bytes *out;        /* Unless the files are numbered, the owner sets it before the first frame. */
    ls_bytes *spool;      /* With --checkpoint: the file so far, which can be read back to be saved. */
    ls_count *population; /* If the owner sets it, an animation counts the cells of its last frame there. */
    ls_sink *sink;
} ls_frame_writer;

/* Whether the file starts with the number of its frames. */
bool ls_frames_need_count(const ls_frame_writer *writer);

/* Fails if a picture of so many frames of this window would be too large. */
lifesimd_status ls_frames_check_size(const ls_frame_writer *writer, const ls_run *run, ls_rect window,
                                     uint64_t count);

/* The disk that they are known to take, and a check that there is so much. */
uint64_t ls_frames_disk_bytes(const ls_frame_writer *writer, const ls_run *run, ls_rect window,
                              uint64_t count);
lifesimd_status ls_frames_check_disk(const ls_frame_writer *writer, const ls_run *run, ls_rect window,
                                     uint64_t count);

/* Refuses numbered files that would overwrite another file of the run. */
lifesimd_status ls_frames_check_names(const ls_frame_writer *writer, const ls_run *run, uint64_t count);

/* Writes the present generation as frame `number` of `count`, and completes the frames if it is the last.
 * The window has the same size in every call. */
lifesimd_status ls_frames_write(ls_frame_writer *writer, ls_run *run, ls_rect window, uint64_t number,
                                uint64_t count);

void ls_frames_close(ls_frame_writer *writer);

#endif
