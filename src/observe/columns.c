#include "observe/columns.h"

#include "board/compare.h"

#include <inttypes.h>

static bool has(const ls_run *run, ls_column column)
{
    for (size_t i = 0; i < run->options->column_count; i++)
        if (run->options->columns[i] == column)
            return true;
    return false;
}

/* The plane's density is that of the box round its live cells. */
static bool needs_box(const ls_run *run)
{
    return has(run, LS_COLUMN_BOX) || (has(run, LS_COLUMN_DENSITY) && ls_is_unbounded(&run->board));
}

bool ls_columns_need_before(const ls_run *run)
{
    return has(run, LS_COLUMN_BIRTHS) || has(run, LS_COLUMN_DEATHS);
}

bool ls_columns_need_board(const ls_run *run)
{
    return ls_columns_need_before(run) || needs_box(run);
}

lifesimd_status ls_columns_measure(const ls_run *run, const ls_board *before, ls_measures *measures)
{
    *measures = (ls_measures){0};
    LS_TRY(ls_board_population(&run->board, &measures->population));
    if (needs_box(run))
        LS_TRY(ls_board_box(&run->board, &measures->box));
    if (!ls_board_is_open(before))
        return LIFESIMD_OK;
    ls_count survivors = 0;
    LS_TRY(ls_boards_common(&run->board, before, &survivors));
    LS_TRY(ls_board_population(before, &measures->deaths));
    measures->deaths -= survivors;
    measures->births = measures->population - survivors;
    return LIFESIMD_OK;
}

lifesimd_status ls_columns_print_names(ls_printer *csv, const ls_run *run)
{
    LS_TRY(ls_print(csv, "generation,population"));
    for (size_t i = 0; i < run->options->column_count; i++) {
        const ls_column column = run->options->columns[i];
        LS_TRY(
            ls_print(csv, ",%s", column == LS_COLUMN_BOX ? "x,y,width,height" : ls_column_name_at(column)));
    }
    return ls_print(csv, "\n");
}

/* A field that does not apply is empty. */
static lifesimd_status print_column(ls_printer *csv, const ls_run *run, ls_column column, bool is_first,
                                    const ls_measures *measures)
{
    const ls_rect box = measures->box;
    if (column == LS_COLUMN_BOX)
        return ls_print(csv, ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64, box.x, box.y, box.width,
                        box.height);
    if (column == LS_COLUMN_DENSITY) {
        const ls_rect area = ls_is_unbounded(&run->board) ? box : run->board.meta.area;
        const double cells = (double)area.width * (double)area.height;
        return ls_print(csv, ",%s", cells > 0 ? ls_real_text((double)measures->population / cells).text : "");
    }
    return ls_print(
        csv, ",%s",
        is_first ? "" : ls_count_text(column == LS_COLUMN_BIRTHS ? measures->births : measures->deaths).text);
}

lifesimd_status ls_columns_print(ls_printer *csv, const ls_run *run, uint64_t generation,
                                 const ls_measures *measures)
{
    const size_t count = run->options->column_count;
    LS_TRY(ls_print(csv, "%" PRIu64 ",%s%s", generation, ls_count_text(measures->population).text,
                    count ? "" : "\n"));
    for (size_t i = 0; i < count; i++)
        LS_TRY(print_column(csv, run, run->options->columns[i], generation == run->first, measures));
    return count ? ls_print(csv, "\n") : LIFESIMD_OK;
}
