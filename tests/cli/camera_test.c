/* The camera of --watch keeps a pattern on the plane in view. */
#include "cli/camera.h"

#include <criterion/criterion.h>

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
