/* The two colours of a picture, and the shades between them. */
#ifndef LS_THEME_H
#define LS_THEME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LS_RED, LS_GREEN, LS_BLUE, LS_CHANNELS };

typedef struct {
    uint8_t channels[LS_CHANNELS];
} ls_colour;

/* All zero is the light theme, black on white. The colours of any other differ. */
typedef struct {
    ls_colour live, dead;
} ls_theme;

bool ls_theme_is_light(ls_theme theme);

/* The names of the themes, then NULL. */
const char *ls_theme_name_at(size_t index);

/* Takes a name, or LIVE,DEAD in hex. False if the text is neither, or if the two colours are the same. */
bool ls_theme_read(const char *text, ls_theme *theme);

/* Such as "e6edf3,0d1117". */
typedef struct {
    char text[sizeof "rrggbb,rrggbb"];
} ls_theme_text;
ls_theme_text ls_theme_text_of(ls_theme theme);

/* One channel of a shade, rounded. The sum fits in 16 bits, which keeps a loop over pixels quick. */
static inline uint8_t ls_blend(uint8_t dead, uint8_t live, uint8_t shade)
{
    return (uint8_t)((uint16_t)(dead * (UINT8_MAX - shade) + live * shade + UINT8_MAX / 2) / UINT8_MAX);
}

/* Shade 0 is the dead colour, and 255 the live one. */
ls_colour ls_theme_colour(ls_theme theme, uint8_t shade);

/* The shade that is nearest to any colour. */
uint8_t ls_theme_shade(ls_theme theme, ls_colour colour);

#endif
