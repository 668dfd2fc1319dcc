#include "observe/notes.h"

#include "board/compare.h"
#include "format/packed/pbm.h"
#include "io/bytes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 18 };

static const char ending[] = "# end of the lifesimd checkpoint\n1 1\n0\n";

void ls_notes_begin(ls_notes *notes, ls_bytes *file, uint64_t offset)
{
    *notes = (ls_notes){{file, offset, sizeof LS_PBM_NOTES - 1, LS_PBM_NOTES}, .saving = true};
}

static lifesimd_status put_word(ls_notes *notes, uint64_t word)
{
    notes->count++;
    notes->checksum = ls_hash_word(notes->checksum, word);
    return ls_print(&notes->text, "#%016" PRIx64 "\n", word);
}

lifesimd_status ls_notes_finish(ls_notes *notes)
{
    LS_TRY(put_word(notes, notes->count));
    LS_TRY(put_word(notes, notes->checksum));
    LS_TRY(ls_print(&notes->text, "%s", ending));
    return ls_printer_flush(&notes->text);
}

lifesimd_status ls_notes_refuse(const ls_notes *notes)
{
    return ls_fail(notes->text.out->ctx, LIFESIMD_EDATA,
                   "%s: the checkpoint is damaged; remove it to start again", notes->text.out->name);
}

static lifesimd_status read_word(const ls_notes *notes, uint64_t offset, uint64_t *word)
{
    char line[LINE_BYTES + 1] = {0};
    size_t got = 0;
    LS_TRY(ls_poll(notes->text.out->ctx));
    LS_TRY(ls_bytes_read(notes->text.out, offset, line, LINE_BYTES, &got));
    char *end = NULL;
    *word = strtoull(line + 1, &end, 16);
    return line[0] == '#' && end == line + LINE_BYTES - 1 ? LIFESIMD_OK : ls_notes_refuse(notes);
}

static lifesimd_status get_word(ls_notes *notes, uint64_t *word)
{
    if (notes->left == 0)
        return ls_notes_refuse(notes);
    notes->left--;
    notes->text.offset += LINE_BYTES;
    return read_word(notes, notes->text.offset - LINE_BYTES, word);
}

lifesimd_status ls_notes_exchange(ls_notes *notes, void *bytes, size_t length)
{
    for (size_t at = 0; at < length; at += sizeof(uint64_t)) {
        const size_t part = ls_min_u(length - at, sizeof(uint64_t));
        uint64_t word = 0;
        if (notes->saving)
            memcpy(&word, (uint8_t *)bytes + at, part);
        LS_TRY(notes->saving ? put_word(notes, word) : get_word(notes, &word));
        memcpy((uint8_t *)bytes + at, &word, part);
    }
    return LIFESIMD_OK;
}

static lifesimd_status check_ending(ls_bytes *file)
{
    char text[sizeof ending] = {0};
    size_t got = 0;
    if (file->size != LS_SIZE_UNKNOWN && file->size >= sizeof ending + 2 * LINE_BYTES)
        LS_TRY(ls_bytes_read(file, file->size - strlen(ending), text, strlen(ending), &got));
    if (strcmp(text, ending) == 0)
        return LIFESIMD_OK;
    return ls_fail(
        file->ctx, LIFESIMD_EDATA,
        "%s: this file is not a checkpoint, or is cut off; remove it, or give --checkpoint another name",
        file->name);
}

lifesimd_status ls_notes_find(ls_notes *notes, ls_bytes *file)
{
    *notes = (ls_notes){.text.out = file};
    LS_TRY(check_ending(file));
    const uint64_t end = file->size - strlen(ending) - 2 * LINE_BYTES;
    uint64_t checksum = 0;
    LS_TRY(read_word(notes, end, &notes->left));
    LS_TRY(read_word(notes, end + LINE_BYTES, &checksum));
    if (notes->left > end / LINE_BYTES)
        return ls_notes_refuse(notes);
    notes->text.offset = end - notes->left * LINE_BYTES;
    for (uint64_t offset = notes->text.offset, word = 0; offset <= end; offset += LINE_BYTES) {
        LS_TRY(read_word(notes, offset, &word));
        notes->checksum = ls_hash_word(notes->checksum, word);
    }
    return notes->checksum == checksum ? LIFESIMD_OK : ls_notes_refuse(notes);
}
