#include "format/variables.h"

#include <stdio.h>
#include <string.h>

void ls_name_variable(ls_meta *meta, ls_span name)
{
    snprintf(meta->variable, sizeof meta->variable, "%.*s", (int)ls_span_length(name), name.at);
}

static void add_to_list(ls_variables *self, ls_span name)
{
    const size_t length = strlen(self->names);
    const bool fits = length + sizeof(ls_quote) + sizeof ", , ..." < sizeof self->names;
    if (!ls_span_ends(ls_span_of(self->names, length), ", ..."))
        snprintf(self->names + length, sizeof self->names - length, "%s%s", length ? ", " : "",
                 fits ? ls_span_quote(name).text : "...");
}

bool ls_variables_offer(ls_variables *variables, ls_span name, uint64_t cells)
{
    const char *wanted = variables->wanted;
    const bool is_wanted =
        ls_span_length(name) == strlen(wanted) && memcmp(name.at, wanted, strlen(wanted)) == 0;
    const bool choice = *wanted ? is_wanted && !variables->chosen : cells && !variables->matrices;
    variables->wanted_twice |= *wanted && is_wanted && variables->chosen;
    variables->matrices += cells > 1;
    if (cells > 1)
        add_to_list(variables, name);
    if (choice)
        ls_name_variable(variables->meta, name);
    variables->chosen |= choice;
    return choice;
}

lifesimd_status ls_variables_settle(const ls_variables *variables, const ls_bytes *in)
{
    if (variables->wanted_twice)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: several matrices are called '%s'; save the board under a name of its own",
                       in->name, variables->wanted);
    if (*variables->wanted && variables->chosen)
        return LIFESIMD_OK;
    if (*variables->wanted && variables->matrices)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: no matrix of numbers is called '%s'; give --variable one of these: %s", in->name,
                       variables->wanted, variables->names);
    if (variables->matrices > 1)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: there are several matrices (%s); choose one with --variable NAME", in->name,
                       variables->names);
    if (variables->matrices || (variables->chosen && !variables->meta->shares_file))
        return LIFESIMD_OK;
    return ls_fail(in->ctx, LIFESIMD_EDATA,
                   "%s: there is no matrix of numbers; save the board as rows of 0 and 1, under a name of "
                   "its own and not inside a structure",
                   in->name);
}
