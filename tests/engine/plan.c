#include "engine/dense/plan.h"
#include "base/memory.h"
#include "support/oracle.h"

#include <criterion/criterion.h>

static ls_request million_square(uint64_t budget_bytes, uint64_t generations, bool torus)
{
    return (ls_request){.width = 1000000,
                        .height = 1000000,
                        .wrap_columns = torus,
                        .wrap_rows = torus,
                        .reach = 1,
                        .generations = generations,
                        .budget_bytes = budget_bytes,
                        .threads = 8,
                        .kernel = ls_kernel_best(),
                        .source = LS_ACCESS_CONCURRENT,
                        .sink = LS_ACCESS_CONCURRENT};
}

static int64_t of_any_size(uint64_t *seed, int64_t most_bits)
{
    return oracle_between(seed, 1, (int64_t)1 << oracle_between(seed, 0, most_bits));
}

Test(plan, keeps_the_budget_and_what_the_ends_allow)
{
    uint64_t seed = 8;
    for (int32_t i = 0; i < 20000; i++) {
        ls_request r = million_square(0, 1, i % 2);
        r.width = of_any_size(&seed, 36);
        r.height = of_any_size(&seed, 26);
        r.generations = i % 5 ? (uint64_t)of_any_size(&seed, 30) : 1;
        r.budget_bytes = (uint64_t)of_any_size(&seed, 38);
        r.threads = (uint32_t)of_any_size(&seed, 9);
        r.source = (ls_access)oracle_between(&seed, 0, 2);
        r.sink = (ls_access)oracle_between(&seed, 0, 2);
        const ls_plan p = ls_plan_for(&r);
        const bool in_budget = p.memory_bytes <= ls_max_u(r.budget_bytes, LS_BUDGET_FLOOR);
        const bool sound =
            p.threads >= 1 && p.threads <= r.threads && p.stage_depth >= 1 &&
            p.stage_depth <= r.kernel->depth &&
            p.workspace_bytes >= (2 * (size_t)p.stage_depth + 2) * 4 * (size_t)r.kernel->vector_bytes &&
            (p.strip_width == r.width ||
             (p.strip_width % 8 == 0 && p.strip_width < r.width && p.hold == LS_HOLD_ON_DISK));
        const bool parts = p.strip_width < r.width || p.band_rows < r.height;
        const bool ends = !parts || ((r.source != LS_ACCESS_FORWARD || p.spool_input) &&
                                     (r.sink != LS_ACCESS_FORWARD || p.spool_output));
        const bool one_pass = p.passes == 1 || r.generations > 1 || r.source == LS_ACCESS_FORWARD ||
                              r.sink == LS_ACCESS_FORWARD;
        if (!in_budget || !sound || !ends || !one_pass)
            cr_assert_fail("%ld x %ld, %lu generations in %lu: %d %d %d %d", (long)r.width, (long)r.height,
                           (unsigned long)r.generations, (unsigned long)r.budget_bytes, in_budget, sound,
                           ends, one_pass);
    }
}

Test(plan, a_million_wide_board_takes_many_generations_in_one_pass)
{
    for (int32_t i = 0; i < 4; i++) {
        /* The files' own buffers may take a fifth of the budget. */
        ls_request small = million_square(64 * LS_MIB / 5 * 4, 128, i % 2);
        ls_request large = million_square(256 * LS_MIB / 5 * 4, 500, i % 2);
        small.source = large.source = i < 2 ? LS_ACCESS_FORWARD : LS_ACCESS_CONCURRENT;
        cr_assert_eq(ls_plan_for(&small).passes, 1);
        cr_assert_eq(ls_plan_for(&small).strip_width, small.width);
        cr_assert_eq(ls_plan_for(&large).passes, 1);
        cr_assert_eq(ls_plan_for(&large).strip_width, large.width);
    }
}

Test(plan, strips_save_passes)
{
    const ls_request request = million_square(LS_MIB, 150, false);
    cr_assert_eq(ls_plan_for(&request).passes, 1);
}

Test(plan, memory_does_not_grow_with_the_height)
{
    ls_request request = million_square(16 * LS_GIB, 40, false);
    const uint64_t memory_bytes = ls_plan_for(&request).memory_bytes;
    request.height *= 1000;
    cr_assert_eq(ls_plan_for(&request).memory_bytes, memory_bytes);
}

Test(plan, a_tall_board_is_stepped_in_place_unless_a_copy_is_at_hand)
{
    ls_request r = million_square((uint64_t)1 << 40, 100, false);
    r.width = r.height = 20000;
    r.in_place = true;
    cr_assert_eq(ls_plan_for(&r).hold, LS_HOLD_IN_PLACE);
    r.has_spare = true;
    cr_assert_eq(ls_plan_for(&r).hold, LS_HOLD_RESIDENT);
}

Test(plan, a_wide_rule_gets_chunks_as_tall_as_its_reach_in_any_budget)
{
    ls_request request = million_square(1, 3, true);
    request.reach = 500;
    const ls_plan plan = ls_plan_for(&request);
    cr_assert(plan.chunk_rows >= 500 && plan.memory_bytes < 3 * LS_MIB, "%ld rows", plan.chunk_rows);
}
