#include "objects/catalogue.h"

#include "base/names.h"
#include "kernel/arithmetic.h"

#include <stdio.h>
#include <string.h>

/* The cells of an object are its canonical apgcode, and any others are RLE. */
static const struct {
    const char *name, *cells, *other_name;
} patterns[] = {
    {"glider", .cells = "xq4_153"},
    {"lwss", "xq4_6frc", "lightweight-spaceship"},
    {"mwss", "xq4_27dee6", "middleweight-spaceship"},
    {"hwss", "xq4_27deee6", "heavyweight-spaceship"},
    {"copperhead", .cells = "xq10_o5995ozes88sezw33"},
    {"loafer", .cells = "xq7_3nw17862z6952"},
    {"weekender", .cells = "xq7_7dfxg88gxfd7zw123u2222u321"},

    {"blinker", .cells = "xp2_7"},
    {"toad", .cells = "xp2_7e"},
    {"beacon", .cells = "xp2_318c"},
    {"clock", .cells = "xp2_2a54"},
    {"pulsar", .cells = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"},
    {"traffic-light", .cells = "xp2_s01110szw222"},
    {"figure-eight", .cells = "xp8_gk2gb3z11"},
    {"koks-galaxy", "xp8_4b23021eaz57840c4d2", "galaxy"},
    {"tumbler", .cells = "xp14_j9d0d9j"},
    {"pentadecathlon", .cells = "xp15_4r4z4r4"},
    {"queen-bee-shuttle", .cells = "xp30_w33z8kqrqk8zzzx33"},

    {"r-pentomino", .cells = "b2o$2o$bo!"},
    {"acorn", .cells = "bo$3bo$2o2b3o!"},
    {"diehard", .cells = "6bo$2o$bo3b3o!"},
    {"b-heptomino", .cells = "ob2o$3o$bo!"},
    {"pi-heptomino", .cells = "3o$obo$obo!"},
    {"herschel", .cells = "o$3o$obo$2bo!"},
    {"thunderbird", .cells = "3o2$bo$bo$bo!"},
    {"rabbits", .cells = "o3b3o$3o2bo$bo!"},
    {"switch-engine", .cells = "bobo$o$bo2bo$3b3o!"},

    {"gosper-gun",
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
     "gosper-glider-gun"},
    {"simkin-gun",
     "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
     "simkin-glider-gun"},
    {"puffer-train", .cells = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"},
    {"infinite-growth", .cells = "6bo$4bob2o$4bobo$4bo$2bo$obo!"},

    {"block", .cells = "xs4_33"},
    {"beehive", .cells = "xs6_696"},
    {"loaf", .cells = "xs7_2596"},
    {"boat", .cells = "xs5_253"},
    {"ship", .cells = "xs6_356"},
    {"tub", .cells = "xs4_252"},
    {"pond", .cells = "xs8_6996"},
    {"long-boat", .cells = "xs7_25ac"},
    {"ship-tie", .cells = "xs12_g8o653z11"},
    {"barge", .cells = "xs6_25a4"},
    {"half-bakery", .cells = "xs14_g88m952z121"},
    {"mango", .cells = "xs8_69ic"},
    {"eater", "xs7_178c", "eater-1"},
    {"long-barge", .cells = "xs8_25ak8"},
    {"aircraft-carrier", .cells = "xs6_39c"},
    {"paperclip", .cells = "xs14_69bqic"},
    {"long-ship", .cells = "xs8_35ac"},
    {"integral-sign", .cells = "xs9_31ego"},
    {"shillelagh", .cells = "xs8_3pm"},
    {"boat-tie", .cells = "xs10_g8o652z01"},
    {"snake", .cells = "xs6_bd"},
    {"big-s", .cells = "xs14_g88b96z123"},
    {"bi-pond", .cells = "xs16_g88m996z1221"},
    {"hat", .cells = "xs9_4aar"},
    {"bi-block", .cells = "xs8_rr"},
    {"honey-farm", .cells = "xs24_y1696z2552wgw2552zy1343"},
};

enum { PATTERNS = LS_COUNT(patterns), SUGGESTIONS = 3 };

const char *ls_pattern_name_at(size_t index)
{
    return index < PATTERNS ? patterns[index].name : NULL;
}

const char *ls_name_of_apgcode(const char *code)
{
    for (size_t i = 0; i < PATTERNS; i++)
        if (strcmp(patterns[i].cells, code) == 0)
            return patterns[i].name;
    return NULL;
}

/* A name in lower case, without its spaces and punctuation. */
typedef struct {
    char text[LS_LONGEST_NAME + 1];
} plain_name;

static plain_name plain(const char *name)
{
    plain_name made = {{0}};
    for (size_t length = 0; *name && length < LS_LONGEST_NAME; name++)
        if (!strchr(" \t-_'", *name))
            made.text[length++] = (char)ls_lower(*name);
    return made;
}

/* It is 0 for the same name. One that holds the text, as gosper-gun holds gun, is as near as a slip. */
static size_t distance_to(const char *typed, const char *name)
{
    if (!name)
        return SIZE_MAX - 1;
    const plain_name known = plain(name);
    const size_t distance = ls_edit_distance(typed, known.text);
    return strlen(typed) > 1 && strstr(known.text, typed) ? ls_min_u(distance, 1) : distance;
}

/* Returns its index, and takes it out of the running. */
static size_t take_nearest(size_t distances[PATTERNS], size_t *distance)
{
    size_t best = 0;
    for (size_t i = 1; i < PATTERNS; i++)
        best = distances[i] < distances[best] ? i : best;
    *distance = distances[best];
    distances[best] = SIZE_MAX;
    return best;
}

lifesimd_status ls_catalogue_find(ls_context *ctx, const char *name, const char **cells)
{
    const plain_name typed = plain(name);
    size_t distances[PATTERNS];
    for (size_t i = 0; i < PATTERNS; i++)
        distances[i] = ls_min_u(distance_to(typed.text, patterns[i].name),
                                distance_to(typed.text, patterns[i].other_name));
    size_t least = 0;
    const size_t nearest = take_nearest(distances, &least);
    *cells = patterns[nearest].cells;
    if (least == 0)
        return LIFESIMD_OK;
    char names[SUGGESTIONS * (LS_LONGEST_NAME + 5)];
    snprintf(names, sizeof names, "%s", patterns[nearest].name);
    for (size_t i = 1, distance = 0; i < SUGGESTIONS; i++) {
        const size_t next = take_nearest(distances, &distance);
        if (distance <= least + (least > 1))
            snprintf(names + strlen(names), sizeof names - strlen(names), " or %s", patterns[next].name);
    }
    return ls_fail(ctx, LIFESIMD_EINVAL,
                   LS_PATTERN_OPTION ": no pattern is called '%.100s'; did you mean %s? " LS_PATTERN_OPTION
                                     " list gives all names",
                   name, names);
}
