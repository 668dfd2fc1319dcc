/* Every kernel's panel against the oracle. */
#include "kernel/kernel.h"
#include "support/sample.h"

#include <criterion/criterion.h>
#include <string.h>

static const ls_kernel *kernel_or_skip(ls_isa isa)
{
    const ls_kernel *kernel = ls_kernel_for(isa);
    if (!kernel)
        cr_skip_test("this CPU has no %s", ls_isa_names[isa]);
    return kernel;
}

static void check_sample(const ls_kernel *kernel, sample s, int32_t depth, uint64_t *seed)
{
    const int64_t height = s.board.height;
    _Atomic uint64_t populations[LS_MAX_DEPTH] = {0};
    ls_step step = ls_step_whole(s.out.bytes, s.in.bytes, s.stride, s.board.width, height, s.torus, s.torus);
    step.rule = s.rule;
    step.depth = depth;
    step.count_when = UINT64_MAX;
    step.counted = (ls_rect){0, 0, s.board.width, height};
    step.populations = populations;

    const size_t workspace_bytes =
        (size_t)(2 * depth + 2 + oracle_between(seed, 0, 40)) * 4 * (size_t)kernel->vector_bytes;
    const guarded workspace = guarded_new(workspace_bytes, false);
    const int64_t band = oracle_between(seed, 1, 2 * height);
    for (int64_t top = 0; top < height; top += band)
        for (int64_t i = 0; i < ls_strip_count(kernel, &step); i++)
            kernel->panel(&step, ls_strip_at(kernel, &step, i), top, ls_min(top + band, height),
                          workspace.bytes, workspace_bytes);

    for (int32_t g = 0; g < depth; g++) {
        oracle_step(s.board, s.rule, s.torus, 1);
        if (populations[g] != oracle_population(s.board))
            cr_assert_fail("population %d of %d: " SAMPLE_FORMAT, g + 1, depth, SAMPLE_FIELDS(s));
    }
    cr_assert(sample_matches(s, s.out), "depth %d: " SAMPLE_FORMAT, depth, SAMPLE_FIELDS(s));
    guarded_free(workspace);
    sample_free(s);
}

static void check_kernel(const ls_kernel *kernel)
{
    uint64_t seed = kernel->isa;
    for (int32_t i = 0; i < 500; i++) {
        const int64_t width = sample_width(&seed, 100 * kernel->vector_bytes);
        const sample s = sample_new(width, oracle_between(&seed, 1, i % 4 ? 6 : 60), &seed);
        check_sample(kernel, s, (int32_t)oracle_between(&seed, 1, i % 2 ? 3 : kernel->depth), &seed);
    }
    /* Each truth table is its own code, in strips of two and of four vectors. */
    for (uint32_t table = 0; table < 512; table++) {
        sample s = sample_new(40 * kernel->vector_bytes, 9, &seed);
        s.rule = table | (table * 37 % 512) << LS_RULE_SURVIVAL_SHIFT;
        check_sample(kernel, s, 1, &seed);
    }
    for (size_t length = 0; length < 1200; length += 13) {
        const sample s = sample_new(8 * (int64_t)length + 8, 1, &seed);
        cr_assert_eq(kernel->count(s.in.bytes, s.row_bytes), oracle_population(s.board));
        sample_free(s);
    }
}

Test(panel, avx512)
{
    check_kernel(kernel_or_skip(LS_ISA_AVX512));
}

Test(panel, avx2)
{
    check_kernel(kernel_or_skip(LS_ISA_AVX2));
}

Test(panel, neon)
{
    check_kernel(kernel_or_skip(LS_ISA_NEON));
}

Test(panel, portable)
{
    check_kernel(kernel_or_skip(LS_ISA_PORTABLE));
}
