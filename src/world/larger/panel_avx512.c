#include "kernel/vec_avx512.h"

/* With mask registers, this takes two instructions. */
#define add_where_at_most(size, found, number, most, bit)                                                  \
    ((size) == 1 ? simde_mm512_mask_add_epi8(found, simde_mm512_cmple_epu8_mask(number, most), found, bit) \
     : (size) == 2                                                                                         \
         ? simde_mm512_mask_add_epi16(found, simde_mm512_cmple_epu16_mask(number, most), found, bit)       \
         : simde_mm512_mask_add_epi32(found, simde_mm512_cmple_epu32_mask(number, most), found, bit))

#include "world/larger/sums.h"

void ls_larger_panel_avx512(const ls_larger *rule, const ls_step *step, ls_strip strip, int64_t top,
                            int64_t bottom, void *workspace)
{
    step_sums(rule, step, strip, top, bottom, workspace);
}
