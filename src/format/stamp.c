#include "format/stamp.h"

#include "base/names.h"
#include "base/numbers.h"
#include "world/notation.h"
#include "world/suffix.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

ls_stamp ls_stamp_of(const ls_meta *meta)
{
    char position[64] = "";
    if (ls_grid_has(&meta->world.grid, LS_AXIS_OPEN))
        snprintf(position, sizeof position, " position=%" PRId64 ",%" PRId64, meta->area.x, meta->area.y);
    ls_stamp stamp;
    snprintf(stamp.text, sizeof stamp.text, "rule=%s edges=%s generation=%" PRIu64 "%s",
             ls_rule_text(&meta->world.rule).text, ls_edges_text(&meta->world.grid, meta->area).text,
             meta->generation, position);
    return stamp;
}

const char *ls_stamp_value(const char *word, const char *key)
{
    const size_t length = strlen(key);
    return strncmp(word, key, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

static lifesimd_status set_rule(ls_context *ctx, const char *place, const char *value, ls_meta *meta)
{
    ls_fault fault;
    const lifesimd_status status = ls_rule_read(value, &meta->world.rule, &fault);
    if (status == LIFESIMD_OK)
        return status;
    return ls_fail(ctx, status == LIFESIMD_EUNSUPPORTED ? status : LIFESIMD_EDATA, "%s: the rule '%s' %s",
                   place, value, fault.text);
}

static lifesimd_status set_edges(ls_context *ctx, const char *place, const char *value, ls_meta *meta)
{
    if (!ls_edges_read(value, &meta->world.grid))
        return ls_fail(ctx, LIFESIMD_EDATA, "%s: the edges '%s' are unknown; use %s", place, value,
                       ls_name_list_of(ls_grid_name_at).text);
    return LIFESIMD_OK;
}

static lifesimd_status set_generation(ls_context *ctx, const char *place, const char *value, ls_meta *meta)
{
    const char *at = value;
    if (ls_scan_unsigned(&at, &meta->generation) && !*at)
        return LIFESIMD_OK;
    return ls_fail(ctx, LIFESIMD_EDATA, "%s: the generation '%s' is not a whole number below 2^64", place,
                   value);
}

static bool scan_coordinate(const char **text, int64_t *value)
{
    return ls_scan_signed(text, value) && *value >= -LS_MAX_SIDE && *value <= LS_MAX_SIDE;
}

static lifesimd_status set_position(ls_context *ctx, const char *place, const char *value, ls_meta *meta)
{
    const char *at = value;
    if (scan_coordinate(&at, &meta->area.x) && *at++ == ',' && scan_coordinate(&at, &meta->area.y) && !*at)
        return LIFESIMD_OK;
    return ls_fail(ctx, LIFESIMD_EDATA, "%s: the position '%s' is not X,Y with both within 2^60 of 0", place,
                   value);
}

lifesimd_status ls_stamp_apply(ls_context *ctx, const char *place, const char *word, ls_meta *meta)
{
    static const struct {
        const char *key;
        lifesimd_status (*set)(ls_context *ctx, const char *place, const char *value, ls_meta *meta);
    } keys[] = {
        {"rule", set_rule}, {"edges", set_edges}, {"generation", set_generation}, {"position", set_position}};
    for (size_t i = 0; i < LS_COUNT(keys); i++) {
        const char *value = ls_stamp_value(word, keys[i].key);
        if (value)
            return keys[i].set(ctx, place, value, meta);
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_stamp_settle(ls_context *ctx, const char *name, ls_meta *meta)
{
    meta->area = ls_grid_at_origin(&meta->world.grid, meta->area);
    if (meta->area.x + meta->area.width > LS_MAX_SIDE || meta->area.y + meta->area.height > LS_MAX_SIDE)
        return ls_fail(ctx, LIFESIMD_EDATA, "%s: the position puts cells beyond the limit of 2^60", name);
    return LIFESIMD_OK;
}
