libcore_la_SOURCES += src/world/counts/leaves.h src/world/counts/leaves_portable.c src/world/counts/square.h

if X86_64
noinst_LTLIBRARIES += libleaves_avx512.la libleaves_avx2.la
libcore_la_LIBADD += libleaves_avx512.la libleaves_avx2.la
libleaves_avx512_la_SOURCES = src/world/counts/leaves_avx512.c src/world/counts/leaves_zen_avx512.c
libleaves_avx512_la_CFLAGS = $(AM_CFLAGS) $(AVX512_CFLAGS)
libleaves_avx2_la_SOURCES = src/world/counts/leaves_avx2.c
libleaves_avx2_la_CFLAGS = $(AM_CFLAGS) $(AVX2_CFLAGS)
endif

if AARCH64
libcore_la_SOURCES += src/world/counts/leaves_neon.c
endif

# As with the kernels, -flto could only compile these again at every link.
$(libleaves_avx512_la_OBJECTS) $(libleaves_avx2_la_OBJECTS) \
	src/world/counts/leaves_neon.lo src/world/counts/leaves_portable.lo: override CFLAGS += -fno-lto
