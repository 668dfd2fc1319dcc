#include "format/pattern/macrocell_write.h"

#include <string.h>

static void put_picture(ls_writer *writer, ls_node_parts parts)
{
    char *to = ls_writer_room(writer, 8 * 9);
    for (uint64_t rows = (uint64_t)parts.numbers[0] << 32 | parts.numbers[1]; rows; rows <<= 8) {
        for (uint8_t row = (uint8_t)(rows >> 56); row; row = (uint8_t)(row << 1))
            *to++ = row & 0x80 ? '*' : '.';
        *to++ = '$';
    }
    writer->at = to;
}

uint32_t ls_put_node(ls_node_writer *self, int32_t level, ls_node_parts parts)
{
    ls_writer *writer = &self->writer;
    if (self->written == INT32_MAX) {
        writer->status =
            ls_fail(writer->sink.ctx, LIFESIMD_EUNSUPPORTED,
                    "%s: macrocell cannot hold more than 2^31 nodes; write RLE", writer->out->name);
        return 0;
    }
    if (level == LS_PICTURE_LEVEL) {
        put_picture(writer, parts);
    } else {
        ls_put_unsigned(writer, (uint64_t)level);
        for (size_t i = 0; i < 4; i++) {
            ls_put_char(writer, ' ');
            ls_put_unsigned(writer, parts.numbers[i]);
        }
    }
    ls_put_char(writer, '\n');
    return ++self->written;
}

/* Children imply their level, and no other node has a picture's last part. */
uint32_t ls_put_node_once(ls_node_writer *self, int32_t level, ls_node_parts parts)
{
    if (level == LS_PICTURE_LEVEL)
        parts.numbers[3] = UINT32_MAX;
    uint64_t hash = 0;
    for (size_t i = 0; i < 4; i++)
        hash = (hash ^ hash >> 29 ^ parts.numbers[i]) * 0x9e3779b97f4a7c15U;
    struct ls_cached_node *const first = &self->cache[(hash >> 32) % LS_CACHE_SLOTS];
    struct ls_cached_node *slot = first;
    for (; slot < first + LS_CACHE_WAYS && slot->number; slot++)
        if (memcmp(&slot->parts, &parts, sizeof parts) == 0)
            return slot->number;
    if (slot == first + LS_CACHE_WAYS)
        slot = first + self->written % LS_CACHE_WAYS;
    slot->parts = parts;
    return slot->number = ls_put_node(self, level, parts);
}
