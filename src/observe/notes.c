#include "observe/notes.h"

#include "board/compare.h"
#include "format/packed/pbm.h"
#include "io/bytes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORD_LINE "#%016" PRIx64 "\n"

enum { LINE_BYTES = 18 };

static const char ending[] = "# end of the lifesimd checkpoint\n1 1\n0\n";

/* Notes the end of what is written, and gives the file to write it to. */
static ls_bytes *file_for(ls_bytes *bytes, uint64_t end)
{
    ls_notes *notes = (ls_notes *)bytes;
    notes->offset = ls_max_u(notes->offset, end);
    return notes->file;
}

static lifesimd_status pass_bytes(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length)
{
    return ls_bytes_write(file_for(bytes, offset + length), offset, buffer, length);
}

static lifesimd_status pass_zeros(ls_bytes *bytes, uint64_t offset, uint64_t length)
{
    return ls_bytes_write_zeros(file_for(bytes, offset + length), offset, length);
}

static lifesimd_status pass_length(ls_bytes *bytes, uint64_t length, uint64_t disk_bytes)
{
    return ls_bytes_reserve(file_for(bytes, length), length, disk_bytes);
}

static lifesimd_status flush(ls_notes *notes)
{
    const size_t length = notes->buffered;
    notes->buffered = 0;
    return pass_bytes(&notes->board_bytes, notes->offset, (const uint8_t *)notes->buffer, length);
}

static lifesimd_status put_text(ls_notes *notes, const char *text)
{
    const size_t length = strlen(text);
    if (notes->buffered + length > sizeof notes->buffer)
        LS_TRY(flush(notes));
    memcpy(notes->buffer + notes->buffered, text, length);
    notes->buffered += length;
    return LIFESIMD_OK;
}

void ls_notes_begin(ls_notes *notes, ls_bytes *file)
{
    static const struct ls_bytes_ops ops = {
        .write = pass_bytes, .write_zeros = pass_zeros, .reserve = pass_length};
    *notes = (ls_notes){
        .board_bytes = {&ops, file->ctx, file->name, file->size, file->method, .positional = true},
        .saving = true,
        .file = file,
        .buffered = sizeof LS_PBM_NOTES - 1,
        .buffer = LS_PBM_NOTES,
    };
}

static lifesimd_status put_word(ls_notes *notes, uint64_t word)
{
    char line[LINE_BYTES + 1];
    snprintf(line, sizeof line, WORD_LINE, word);
    notes->count++;
    notes->checksum = ls_hash_word(notes->checksum, word);
    return put_text(notes, line);
}

lifesimd_status ls_notes_finish(ls_notes *notes)
{
    LS_TRY(put_word(notes, notes->count));
    LS_TRY(put_word(notes, notes->checksum));
    LS_TRY(put_text(notes, ending));
    return flush(notes);
}

lifesimd_status ls_notes_refuse(const ls_notes *notes)
{
    return ls_fail(notes->file->ctx, LIFESIMD_EDATA,
                   "%s: the checkpoint is damaged; remove it to start again", notes->file->name);
}

static lifesimd_status read_word(const ls_notes *notes, uint64_t offset, uint64_t *word)
{
    char line[LINE_BYTES + 1] = {0};
    size_t got = 0;
    LS_TRY(ls_poll(notes->file->ctx));
    LS_TRY(ls_bytes_read(notes->file, offset, line, LINE_BYTES, &got));
    char *end = NULL;
    *word = strtoull(line + 1, &end, 16);
    return line[0] == '#' && end == line + LINE_BYTES - 1 ? LIFESIMD_OK : ls_notes_refuse(notes);
}

static lifesimd_status get_word(ls_notes *notes, uint64_t *word)
{
    if (notes->left == 0)
        return ls_notes_refuse(notes);
    notes->left--;
    notes->offset += LINE_BYTES;
    return read_word(notes, notes->offset - LINE_BYTES, word);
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
    *notes = (ls_notes){.file = file};
    LS_TRY(check_ending(file));
    const uint64_t end = file->size - strlen(ending) - 2 * LINE_BYTES;
    uint64_t checksum = 0;
    LS_TRY(read_word(notes, end, &notes->left));
    LS_TRY(read_word(notes, end + LINE_BYTES, &checksum));
    if (notes->left > end / LINE_BYTES)
        return ls_notes_refuse(notes);
    notes->offset = end - notes->left * LINE_BYTES;
    for (uint64_t offset = notes->offset, word = 0; offset <= end; offset += LINE_BYTES) {
        LS_TRY(read_word(notes, offset, &word));
        notes->checksum = ls_hash_word(notes->checksum, word);
    }
    return notes->checksum == checksum ? LIFESIMD_OK : ls_notes_refuse(notes);
}
