libcore_la_SOURCES += \
	src/engine/batch/alone.c \
	src/engine/batch/batch.h \
	src/engine/batch/chunk.c src/engine/batch/chunk.h \
	src/engine/batch/group.c src/engine/batch/group.h \
	src/engine/batch/other_rule.c src/engine/batch/other_rule.h \
	src/engine/batch/plan.c \
	src/engine/batch/runner.c \
	src/engine/batch/settle.c \
	src/engine/batch/slicer.h src/engine/batch/slicer_portable.c src/engine/batch/slices.h

if X86_64
noinst_LTLIBRARIES += libslicer_avx512.la libslicer_avx2.la
libcore_la_LIBADD += libslicer_avx512.la libslicer_avx2.la
libslicer_avx512_la_SOURCES = src/engine/batch/slicer_avx512.c src/engine/batch/slicer_zen_avx512.c
libslicer_avx512_la_CFLAGS = $(AM_CFLAGS) $(AVX512_CFLAGS)
libslicer_avx2_la_SOURCES = src/engine/batch/slicer_avx2.c
libslicer_avx2_la_CFLAGS = $(AM_CFLAGS) $(AVX2_CFLAGS)
endif

if AARCH64
libcore_la_SOURCES += src/engine/batch/slicer_neon.c
endif

# As with the kernels, -flto could only compile these again at every link.
$(libslicer_avx512_la_OBJECTS) $(libslicer_avx2_la_OBJECTS) \
	src/engine/batch/slicer_neon.lo src/engine/batch/slicer_portable.lo: override CFLAGS += -fno-lto
