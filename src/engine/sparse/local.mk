libcore_la_SOURCES += \
	src/engine/sparse/edges.c src/engine/sparse/edges.h \
	src/engine/sparse/engine.c \
	src/engine/sparse/lone_patch.h src/engine/sparse/patch.h \
	src/engine/sparse/schedule.c src/engine/sparse/schedule.h \
	src/engine/sparse/sparse.c src/engine/sparse/sparse.h \
	src/engine/sparse/visit.h src/engine/sparse/visit_portable.c

if X86_64
noinst_LTLIBRARIES += libsparse_avx512.la libsparse_avx2.la
libcore_la_LIBADD += libsparse_avx512.la libsparse_avx2.la
libsparse_avx512_la_SOURCES = src/engine/sparse/visit_avx512.c
libsparse_avx512_la_CFLAGS = $(AM_CFLAGS) $(AVX512_CFLAGS)
libsparse_avx2_la_SOURCES = src/engine/sparse/visit_avx2.c
libsparse_avx2_la_CFLAGS = $(AM_CFLAGS) $(AVX2_CFLAGS)
endif

if AARCH64
libcore_la_SOURCES += src/engine/sparse/visit_neon.c
endif
