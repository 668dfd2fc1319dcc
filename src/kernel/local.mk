noinst_LTLIBRARIES += libkernel.la
libcore_la_LIBADD += libkernel.la
libkernel_la_SOURCES = \
	src/kernel/adder.h src/kernel/arithmetic.h src/kernel/bitcopy.c src/kernel/bitcopy.h src/kernel/bytes.h src/kernel/numbers.h \
	src/kernel/count.h src/kernel/dealt.h src/kernel/dispatch.c src/kernel/kernel.h \
	src/kernel/portable.c src/kernel/rule.c src/kernel/rule.h src/kernel/status.c \
	src/kernel/folded.h src/kernel/folds.c src/kernel/generation.h src/kernel/ints.h src/kernel/panel.h \
	src/kernel/prefetch.h src/kernel/step.c src/kernel/strip.h src/kernel/strips.c \
	src/kernel/vec.h src/kernel/vec_portable.h
libkernel_la_LIBADD =

# An instruction set's flags reach only its own file: anywhere else they would crash older CPUs.
AVX512_CFLAGS = -mavx512f -mavx512bw
AVX2_CFLAGS = -mavx2

if X86_64
noinst_LTLIBRARIES += libavx512.la libavx2.la
libkernel_la_LIBADD += libavx512.la libavx2.la
libavx512_la_SOURCES = src/kernel/avx512.c src/kernel/vec_avx512.h src/kernel/zen_avx512.c
libavx512_la_CFLAGS = $(AM_CFLAGS) $(AVX512_CFLAGS)
libavx2_la_SOURCES = src/kernel/avx2.c src/kernel/vec_avx2.h
libavx2_la_CFLAGS = $(AM_CFLAGS) $(AVX2_CFLAGS)
endif

if AARCH64
libkernel_la_SOURCES += src/kernel/neon.c src/kernel/vec_neon.h
endif

# Only pointers lead to a kernel, so -flto cannot speed it up, and would compile it again at every link.
$(libavx512_la_OBJECTS) $(libavx2_la_OBJECTS) src/kernel/neon.lo src/kernel/portable.lo: \
	override CFLAGS += -fno-lto
