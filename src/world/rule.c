#include "world/rule.h"

#include "world/counts/leaves.h"

#include <string.h>

ls_rule ls_rule_of_counts(lifesimd_rule counts)
{
    return (ls_rule){&ls_family_counts, .reach = 1, .has_b0 = counts & 1, .counts = counts};
}

static lifesimd_status read_counts(const char *text, ls_rule *rule, const char **why)
{
    lifesimd_rule counts = 0;
    const lifesimd_status status = ls_counts_read(text, &counts, why);
    if (status == LIFESIMD_OK)
        *rule = ls_rule_of_counts(counts);
    return status;
}

static ls_rule_name spell_counts(const ls_rule *rule)
{
    ls_rule_name name;
    ls_counts_spell(rule->counts, name.text);
    return name;
}

static void step_counts(const ls_rule *rule, const ls_kernel *kernel, const ls_step *step, ls_strip strip,
                        int64_t top, int64_t bottom, void *workspace, size_t workspace_bytes)
{
    ls_step with_rule = *step;
    with_rule.rule = rule->counts;
    kernel->panel(&with_rule, strip, top, bottom, workspace, workspace_bytes);
}

static void step_leaves(const ls_rule *rule, const ls_kernel *kernel, const ls_leaf *const quarters[4],
                        int32_t generations, ls_leaf *middle)
{
    static ls_leaves_fn *const steppers[LS_ISA_COUNT] = {
#if defined(__x86_64__)
        [LS_ISA_AVX512] = ls_leaves_avx512,
        [LS_ISA_AVX2] = ls_leaves_avx2,
#elif defined(__aarch64__)
        [LS_ISA_NEON] = ls_leaves_neon,
#endif
        [LS_ISA_PORTABLE] = ls_leaves_portable,
    };
    ls_leaves_fn *step = steppers[kernel->isa];
#if defined(__x86_64__)
    step = kernel == &ls_kernel_zen_avx512 ? ls_leaves_zen_avx512 : step;
#endif
    step(rule->counts, quarters, generations, middle);
}

const ls_rule_family ls_family_counts = {read_counts, spell_counts, step_counts, step_leaves};

/* B/S comes last, because it has a reason for refusing any text at all. */
static const ls_rule_family *const families[] = {
    &ls_family_counts,
};

lifesimd_status ls_rule_read(const char *text, ls_rule *rule, const char **why)
{
    lifesimd_status status = LIFESIMD_EINVAL;
    *why = NULL;
    for (size_t i = 0; i < LS_COUNT(families) && status != LIFESIMD_OK && !*why; i++)
        status = families[i]->read(text, rule, why);
    return status;
}

bool ls_rules_equal(const ls_rule *first, const ls_rule *second)
{
    if (first->family == &ls_family_counts && second->family == &ls_family_counts)
        return first->counts == second->counts;
    return strcmp(ls_rule_text(first).text, ls_rule_text(second).text) == 0;
}
