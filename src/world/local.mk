libcore_la_SOURCES += \
	src/world/fault.c src/world/fault.h \
	src/world/grid.c src/world/grid.h \
	src/world/larger/panel.h src/world/larger/panel_portable.c src/world/larger/sums.h \
	src/world/larger/ranges.c src/world/larger/ranges.h src/world/larger/text.c src/world/larger/text.h \
	src/world/leaf.h src/world/leaves/leaves.h src/world/leaves/leaves_portable.c src/world/leaves/square.h \
	src/world/notation.c src/world/notation.h \
	src/world/rule.c src/world/rule.h \
	src/world/suffix.c src/world/suffix.h \
	src/world/table/columns.h src/world/table/columns_portable.c src/world/table/counted.h \
	src/world/table/hensel.c src/world/table/hensel.h src/world/table/lookup.h src/world/table/shuffles.h \
	src/world/table/table.c src/world/table/table.h src/world/table/text.c src/world/table/text.h \
	src/world/world.c src/world/world.h

if X86_64
noinst_LTLIBRARIES += libworld_avx512.la libworld_vbmi.la libworld_avx2.la
libcore_la_LIBADD += libworld_avx512.la libworld_vbmi.la libworld_avx2.la
libworld_avx512_la_SOURCES = src/world/larger/panel_avx512.c src/world/table/columns_avx512.c \
	src/world/leaves/leaves_avx512.c src/world/leaves/leaves_zen_avx512.c
libworld_avx512_la_CFLAGS = $(AM_CFLAGS) $(AVX512_CFLAGS)
libworld_vbmi_la_SOURCES = src/world/table/columns_vbmi_avx512.c
libworld_vbmi_la_CFLAGS = $(AM_CFLAGS) $(AVX512_CFLAGS) -mavx512vbmi
libworld_avx2_la_SOURCES = src/world/larger/panel_avx2.c src/world/table/columns_avx2.c src/world/leaves/leaves_avx2.c
libworld_avx2_la_CFLAGS = $(AM_CFLAGS) $(AVX2_CFLAGS)
endif

if AARCH64
libcore_la_SOURCES += src/world/larger/panel_neon.c src/world/table/columns_neon.c src/world/leaves/leaves_neon.c
endif

# As with the kernels, -flto could only compile these again at every link.
$(libworld_avx512_la_OBJECTS) $(libworld_vbmi_la_OBJECTS) $(libworld_avx2_la_OBJECTS) \
	src/world/larger/panel_neon.lo src/world/table/columns_neon.lo src/world/leaves/leaves_neon.lo \
	src/world/larger/panel_portable.lo src/world/table/columns_portable.lo src/world/leaves/leaves_portable.lo: \
	override CFLAGS += -fno-lto
