#include "engine/batch/chunk.h"

#include "base/bits.h"

uint64_t ls_chunk_take(ls_chunk *chunk, uint64_t most, uint64_t *first)
{
    *first = atomic_fetch_add(&chunk->taken, most);
    return ls_min_u(most, chunk->boards - ls_min_u(*first, chunk->boards));
}

bool ls_chunk_take_one(ls_chunk *chunk, uint64_t *board)
{
    while (ls_chunk_take(chunk, 1, board))
        if (!chunk->second_round || chunk->entries[*board].unfinished)
            return true;
    return false;
}

ls_rect ls_chunk_rows(const ls_chunk *chunk, int64_t top, uint64_t first, uint64_t count)
{
    const ls_rect area = chunk->batch->meta.area;
    return (ls_rect){0, top + (int64_t)first * area.height, area.width, (int64_t)count * area.height};
}

lifesimd_status ls_chunk_read(const ls_chunk *chunk, uint64_t first, uint64_t count, uint8_t *packed)
{
    const ls_rect rect = ls_chunk_rows(chunk, chunk->source_y, first, count);
    return chunk->source->read(chunk->source, rect, packed, ls_row_bytes(rect.width));
}

lifesimd_status ls_chunk_write(const ls_chunk *chunk, uint64_t first, uint64_t count, const uint8_t *packed)
{
    const ls_rect rect = ls_chunk_rows(chunk, chunk->sink_y, first, count);
    const size_t board_bytes = ls_packed_bytes(rect.width, chunk->batch->meta.area.height);
    for (uint64_t i = 0; ls_chunk_needs_outcomes(chunk) && i < count; i++)
        chunk->entries[first + i].outcome.population = ls_bits_count(packed + i * board_bytes, board_bytes);
    return chunk->sink ? chunk->sink->write(chunk->sink, rect, packed, ls_row_bytes(rect.width))
                       : LIFESIMD_OK;
}
