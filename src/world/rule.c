/* Which family a rule belongs to, and each family's way to its kernels. */
#include "world/rule.h"

#include "world/larger/panel.h"
#include "world/larger/text.h"
#include "world/leaves/leaves.h"
#include "world/table/columns.h"
#include "world/table/text.h"

#include <string.h>

static ls_rule symmetric_rule(const ls_rule_family *family, int32_t reach, bool has_b0)
{
    return (ls_rule){family, reach, has_b0, .mirrors_x = true, .mirrors_y = true, .turns = true};
}

ls_rule ls_rule_of_counts(lifesimd_rule counts)
{
    ls_rule rule = symmetric_rule(&ls_family_counts, 1, counts & 1);
    rule.counts = counts;
    return rule;
}

ls_rule ls_rule_of_map(const uint8_t map[LS_MAP_BYTES])
{
    lifesimd_rule counts = 0;
    if (ls_map_counts(map, LS_MOORE, &counts))
        return ls_rule_of_counts(counts);
    return (ls_rule){&ls_family_table,
                     .reach = 1,
                     .has_b0 = ls_map_at(map, 0),
                     .mirrors_x = ls_map_keeps(map, ls_block_mirror_x),
                     .mirrors_y = ls_map_keeps(map, ls_block_mirror_y),
                     .turns = ls_map_keeps(map, ls_block_turn),
                     .table = ls_table_of(map)};
}

ls_rule ls_rule_of_larger(const ls_larger *larger)
{
    const uint32_t most = ls_larger_cells(larger) - 1;
    const bool counts_nothing = ls_ranges_all_or_none(&larger->birth, 0, most) &&
                                ls_ranges_all_or_none(&larger->survival, 1, most + 1);
    if (larger->range > 1 && !counts_nothing) {
        ls_rule rule = symmetric_rule(&ls_family_larger, larger->range, ls_ranges_hold(&larger->birth, 0));
        rule.larger = *larger;
        return rule;
    }
    lifesimd_rule counts = 0;
    for (uint32_t count = 0; count <= 8; count++)
        counts |= (uint32_t)ls_ranges_hold(&larger->birth, count) << count |
                  (uint32_t)ls_ranges_hold(&larger->survival, count + 1) << (LS_RULE_SURVIVAL_SHIFT + count);
    uint8_t map[LS_MAP_BYTES];
    ls_map_of_counts(map, most == 4 ? LS_VON_NEUMANN : LS_MOORE, counts);
    return ls_rule_of_map(map);
}

ls_column_rule ls_rule_in_columns(const ls_rule *rule, const ls_kernel *kernel)
{
    static ls_columns_fn *const steppers[LS_ISA_COUNT] = LS_BY_ISA(ls_columns);
    if (rule->family != &ls_family_table)
        return (ls_column_rule){0};
#if defined(__x86_64__)
    if (kernel->isa == LS_ISA_AVX512 && rule->table.counted == LS_MOORE && ls_cpu_permutes_bytes())
        return (ls_column_rule){ls_columns_vbmi_avx512, &rule->table};
#endif
    return (ls_column_rule){steppers[kernel->isa], &rule->table};
}

void ls_rule_step_leaves(const ls_rule *rule, const ls_kernel *kernel, const ls_leaf *const quarters[4],
                         int32_t generations, ls_leaf *middle)
{
    static ls_leaves_fn *const steppers[LS_ISA_COUNT] = LS_BY_ISA(ls_leaves);
    ls_leaves_fn *step = steppers[kernel->isa];
#if defined(__x86_64__)
    step = kernel == &ls_kernel_zen_avx512 ? ls_leaves_zen_avx512 : step;
#endif
    step(rule->counts, ls_rule_in_columns(rule, kernel), quarters, generations, middle);
}

static void step_near(const ls_rule *rule, const ls_kernel *kernel, const ls_step *step, ls_strip strip,
                      int64_t top, int64_t bottom, void *workspace, size_t workspace_bytes)
{
    ls_step with_rule = *step;
    with_rule.rule = rule->counts;
    with_rule.other = ls_rule_in_columns(rule, kernel);
    kernel->panel(&with_rule, strip, top, bottom, workspace, workspace_bytes);
}

static void step_larger(const ls_rule *rule, const ls_kernel *kernel, const ls_step *step, ls_strip strip,
                        int64_t top, int64_t bottom, void *workspace, size_t workspace_bytes)
{
    static ls_larger_fn *const steppers[LS_ISA_COUNT] = LS_BY_ISA(ls_larger_panel);
    (void)workspace_bytes;
    steppers[kernel->isa](&rule->larger, step, strip, top, bottom, workspace);
}

static ls_rule_name spell_counts(const ls_rule *rule)
{
    ls_rule_name name;
    ls_counts_spell(rule->counts, name.text);
    return name;
}

static ls_rule_name spell_table(const ls_rule *rule)
{
    ls_rule_name name;
    ls_map_spell(rule->table.map, name.text);
    return name;
}

static ls_rule_name spell_larger(const ls_rule *rule)
{
    ls_rule_name name;
    ls_larger_spell(&rule->larger, name.text, sizeof name.text);
    return name;
}

const ls_rule_family ls_family_counts = {spell_counts, step_near};
const ls_rule_family ls_family_table = {spell_table, step_near};
const ls_rule_family ls_family_larger = {spell_larger, step_larger};

bool ls_rules_equal(const ls_rule *first, const ls_rule *second)
{
    if (first->family != second->family)
        return false;
    if (first->family == &ls_family_counts)
        return first->counts == second->counts;
    if (first->family == &ls_family_table)
        return memcmp(first->table.map, second->table.map, LS_MAP_BYTES) == 0;
    return strcmp(ls_rule_text(first).text, ls_rule_text(second).text) == 0;
}
