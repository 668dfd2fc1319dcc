/* Words that follow the board in a checkpoint. They are the comments of a one-pixel PBM image, because PBM
 * allows a second image and RLE allows any text after its '!'. The last two are a count and a checksum. */
#ifndef LS_NOTES_H
#define LS_NOTES_H

#include "io/printer.h"

typedef struct {
    ls_printer text; /* In reading too, it has the file and the offset of the next word. */
    bool saving;
    uint64_t count, checksum;
    uint64_t left; /* The words that are still to be read. */
} ls_notes;

/* Starts notes at an offset, where the board has ended. */
void ls_notes_begin(ls_notes *notes, ls_bytes *file, uint64_t offset);
lifesimd_status ls_notes_finish(ls_notes *notes);

/* Fails unless the file ends in notes that are whole. */
lifesimd_status ls_notes_find(ls_notes *notes, ls_bytes *file);

/* Writes some bytes as the next words if notes->saving, and otherwise reads them. The last word is padded. */
lifesimd_status ls_notes_exchange(ls_notes *notes, void *bytes, size_t length);

/* Fails, saying that the checkpoint is damaged. */
lifesimd_status ls_notes_refuse(const ls_notes *notes);

#endif
