#include "format/picture/theme.h"

#include "base/names.h"
#include "kernel/arithmetic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    ls_theme theme;
} themes[] = {
    {"light", {{{0x00, 0x00, 0x00}}, {{0xff, 0xff, 0xff}}}},
    {"dark", {{{0xe6, 0xed, 0xf3}}, {{0x0d, 0x11, 0x17}}}},
    {"paper", {{{0x3a, 0x2e, 0x28}}, {{0xf6, 0xef, 0xdd}}}},
    {"blueprint", {{{0xf0, 0xf6, 0xff}}, {{0x12, 0x40, 0x8a}}}},
    {"green", {{{0x4c, 0xf5, 0x7c}}, {{0x06, 0x14, 0x0a}}}},
    {"amber", {{{0xff, 0xb3, 0x26}}, {{0x1a, 0x11, 0x04}}}},
};

static bool has_two_colours(ls_theme theme)
{
    return memcmp(&theme.live, &theme.dead, sizeof theme.live) != 0;
}

static ls_theme or_light(ls_theme theme)
{
    return has_two_colours(theme) ? theme : themes[0].theme;
}

bool ls_theme_is_light(ls_theme theme)
{
    theme = or_light(theme);
    return memcmp(&theme, &themes[0].theme, sizeof theme) == 0;
}

const char *ls_theme_name_at(size_t index)
{
    return index < LS_COUNT(themes) ? themes[index].name : NULL;
}

/* Takes six digits, or three as in CSS, with or without a # before them. */
static bool scan_colour(const char **text, ls_colour *colour)
{
    *text += strspn(*text, " ");
    *text += **text == '#';
    const size_t digits = strspn(*text, "0123456789abcdefABCDEF");
    if (digits != 3 && digits != 6)
        return false;
    for (size_t i = 0; i < LS_CHANNELS; i++, *text += digits / 3) {
        const char pair[] = {(*text)[0], (*text)[digits == 6], '\0'};
        colour->channels[i] = (uint8_t)strtoul(pair, NULL, 16);
    }
    *text += strspn(*text, " ");
    return true;
}

bool ls_theme_read(const char *text, ls_theme *theme)
{
    const int32_t named = ls_name_find(ls_theme_name_at, text);
    if (named >= 0) {
        *theme = themes[named].theme;
        return true;
    }
    return scan_colour(&text, &theme->live) && *text++ == ',' && scan_colour(&text, &theme->dead) && !*text &&
           has_two_colours(*theme);
}

ls_theme_text ls_theme_text_of(ls_theme theme)
{
    const uint8_t *live = theme.live.channels;
    const uint8_t *dead = theme.dead.channels;
    ls_theme_text made;
    snprintf(made.text, sizeof made.text, "%02x%02x%02x,%02x%02x%02x", live[LS_RED], live[LS_GREEN],
             live[LS_BLUE], dead[LS_RED], dead[LS_GREEN], dead[LS_BLUE]);
    return made;
}

ls_colour ls_theme_colour(ls_theme theme, uint8_t shade)
{
    theme = or_light(theme);
    ls_colour colour;
    for (size_t i = 0; i < LS_CHANNELS; i++)
        colour.channels[i] = ls_blend(theme.dead.channels[i], theme.live.channels[i], shade);
    return colour;
}

/* The colour is projected onto the line between the two, since they may be equally bright. */
uint8_t ls_theme_shade(ls_theme theme, ls_colour colour)
{
    theme = or_light(theme);
    int32_t along = 0;
    int32_t length = 0;
    for (size_t i = 0; i < LS_CHANNELS; i++) {
        const int32_t difference = theme.live.channels[i] - theme.dead.channels[i];
        along += difference * (colour.channels[i] - theme.dead.channels[i]);
        length += difference * difference;
    }
    return (uint8_t)ls_clamp(UINT8_MAX * along / ls_max(length, 1), 0, UINT8_MAX);
}
