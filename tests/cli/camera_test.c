/* The camera of --watch keeps a pattern in view, and asks only for windows that can be drawn. */
#include "cli/camera.h"
#include "support/oracle.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(camera, follows_a_pattern_in_every_direction)
{
    static const int64_t ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        cli_camera camera = {0};
        for (int64_t step = 0; step < 200; step++) {
            const lifesimd_window area = {step * ways[i][0], step * ways[i][1], 5, 4};
            cli_camera_aim(&camera, &(lifesimd_frame){.area = area}, 80, 46);
            const lifesimd_window seen = camera.window;
            cr_assert(area.x >= seen.x && area.x + area.width <= seen.x + seen.width && area.y >= seen.y &&
                          area.y + area.height <= seen.y + seen.height,
                      "way %zu, step %ld", i, step);
        }
    }
}

Test(camera, keeps_a_followed_pattern_in_the_middle_at_any_zoom)
{
    cli_camera camera = {.follows = true};
    for (int64_t step = 0; step < 200; step++) {
        cli_camera_aim(&camera, &(lifesimd_frame){.area = {step, -step, 4, 4}}, 80, 46);
        cr_assert_leq(llabs(camera.window.x + camera.window.width / 2 - (step + 2)), 1);
        if (step % 50 == 0)
            cli_camera_zoom(&camera, true, (cli_point){0});
    }
    cr_assert_eq(camera.pixels_per_cell, 16);
}

static void move_at_random(cli_camera *camera, bool closer, uint64_t *seed)
{
    const cli_point point = {oracle_between(seed, -999, 999), oracle_between(seed, -999, 999)};
    const int64_t choice = oracle_between(seed, 0, 99);
    if (choice < 60)
        cli_camera_zoom(camera, closer, point);
    else if (choice < 80)
        cli_camera_drag(camera, (cli_point){-point.y, -point.x}, point);
    else if (choice < 99)
        cli_camera_pan(camera, point.x % 2, point.y % 2);
    else
        cli_camera_fit(camera);
}

Test(camera, stays_on_the_board_and_the_screen_whatever_the_keys)
{
    const int64_t far = (int64_t)1 << 60;
    const lifesimd_frame frames[] = {{.area = {0, 0, 1, 1}, .fixed = 1},
                                     {.area = {-7, 9, 1001, 77}, .fixed = 1},
                                     {.area = {0, 0, far, far}, .fixed = 1},
                                     {.area = {-far / 2, 5, far, 3}}};
    uint64_t seed = 3;
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        const lifesimd_window limits =
            frames[i].fixed ? frames[i].area : (lifesimd_window){-far, -far, 2 * far, 2 * far};
        cli_camera camera = {0};
        for (int step = 0; step < 3000; step++) {
            move_at_random(&camera, step / 150 % 2, &seed);
            const int64_t columns = step / 70 % 2 ? 301 : 7;
            cli_camera_aim(&camera, &frames[i], columns, 46);
            const lifesimd_window seen = camera.window;
            const bool inside = seen.x >= limits.x && seen.x + seen.width <= limits.x + limits.width &&
                                seen.y >= limits.y && seen.y + seen.height <= limits.y + limits.height;
            if (seen.width < 1 || seen.height < 1 || (!inside && (camera.manual || frames[i].fixed)) ||
                (cli_camera_drawn(&camera, seen.width) - 1) * camera.pixels_per_cell >= columns)
                cr_assert_fail("frame %zu, step %d", i, step);
        }
    }
}
