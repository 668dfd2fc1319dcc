/* A file descriptor that is already open: how it is to be used, and the calls that every kind shares. */
#ifndef LS_DESCRIPTOR_H
#define LS_DESCRIPTOR_H

#include "io/bytes.h"

#include <sys/stat.h>

typedef struct {
    int fd;           /* A file's bytes start at its current offset. */
    const char *name; /* Not copied. */
    ls_io_method method;
    bool writing;
    bool owned; /* It is closed with the bytes, and also if opening them fails. */

    /* The file holds nothing from here on and has no other writer, so zeros need no work. Otherwise they
     * are punched or written, and processes can fill disjoint ranges of one file. */
    bool fresh;
    bool will_sync;          /* Start writing to disk along the way. */
    uint64_t expected_bytes; /* Of an output, as a guide for choosing the method; 0 if unknown. */
} ls_descriptor;

/* Whether it is a regular file that does not append. */
bool ls_descriptor_positional(int fd, bool writing);

/* Closes a copy of the descriptor. On any close, FUSE and network file systems send the writes that they have
 * cached, and report those that failed. False, with errno set, on failure. */
bool ls_descriptor_flush(int fd);

/* False, with errno set, on failure. Pipes, and some file systems' folders, cannot be synced and need not be.
 */
bool ls_descriptor_sync(int fd);

/* The path that leads to an open file, where /proc is mounted. */
typedef struct {
    char text[32];
} ls_descriptor_path;
ls_descriptor_path ls_path_of_descriptor(int fd);

#endif
