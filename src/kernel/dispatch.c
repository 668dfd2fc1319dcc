/* Which kernels this CPU can run. */
#include "kernel/kernel.h"

const char *const ls_isa_names[LS_ISA_COUNT] = {"avx512", "avx2", "neon", "portable"};

#if defined(__x86_64__)
#include <cpuid.h>

enum { PROBED = 1, HAS_AVX2 = 2, HAS_AVX512 = 4, IS_AMD = 8, HAS_VBMI = 16 };

/* The registers that the system must save, as bits of XCR0. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

/* __builtin_cpu_supports finds nothing on CPUs of vendors that the compiler does not know, such as Hygon and
 * Zhaoxin. The bits of CPUID mean the same on all. */
static uint32_t probe(void)
{
    uint32_t eax = 0;
    uint32_t ebx = 0;
    uint32_t ecx = 0;
    uint32_t edx = 0;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE) || !(ecx & bit_AVX) ||
        !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) || !(ebx & bit_AVX2))
        return PROBED;
    uint32_t saved = 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    const bool avx2 = (saved & SAVES_YMM) == SAVES_YMM;
#ifdef VEC_EMULATED
    const bool avx512 = avx2;
#else
    const bool avx512 = (saved & SAVES_ZMM) == SAVES_ZMM && ebx & bit_AVX512F && ebx & bit_AVX512BW;
#endif
    const bool vbmi = (saved & SAVES_ZMM) == SAVES_ZMM && ecx & bit_AVX512VBMI;
    const bool amd = __get_cpuid(0, &eax, &ebx, &ecx, &edx) && ebx == signature_AMD_ebx;
    return PROBED | (avx2 ? HAS_AVX2 : 0U) | (avx512 ? HAS_AVX512 : 0U) | (amd ? IS_AMD : 0U) |
           (vbmi ? HAS_VBMI : 0U);
}

/* In a virtual machine, CPUID takes longer than a small board's step. Threads that race store the same. */
static bool cpu_has(uint32_t feature)
{
    static _Atomic uint32_t cpu_features;
    if (!cpu_features)
        cpu_features = probe();
    return cpu_features & feature;
}
#endif

const ls_kernel *ls_kernel_for(ls_isa isa)
{
#if defined(__x86_64__)
    if (isa == LS_ISA_AVX512 && cpu_has(HAS_AVX512))
        return cpu_has(IS_AMD) ? &ls_kernel_zen_avx512 : &ls_kernel_avx512;
    if (isa == LS_ISA_AVX2 && cpu_has(HAS_AVX2))
        return &ls_kernel_avx2;
#elif defined(__aarch64__)
    if (isa == LS_ISA_NEON)
        return &ls_kernel_neon;
#endif
    return isa == LS_ISA_PORTABLE ? &ls_kernel_portable : NULL;
}

const ls_kernel *ls_kernel_best(void)
{
    const ls_kernel *kernel = NULL;
    for (ls_isa isa = 0; !kernel; isa++)
        kernel = ls_kernel_for(isa);
    return kernel;
}

bool ls_cpu_permutes_bytes(void)
{
#if defined(__x86_64__)
    return cpu_has(HAS_VBMI);
#else
    return false;
#endif
}
