libcore_la_SOURCES += \
	src/library/board.c src/library/board.h src/library/board_cells.c src/library/board_files.c \
	src/library/evolve_bits.c src/library/evolve_grid.c src/library/job.c src/library/job_array.c

# The three things to link against. In each, only the lifesimd_ names are visible.
lib_LTLIBRARIES += liblifesimd.la
liblifesimd_la_SOURCES =
liblifesimd_la_LIBADD = libcore.la
liblifesimd_la_LDFLAGS = $(AM_LDFLAGS) -version-info 1:0:1 -no-undefined \
	-Wl,--version-script=$(srcdir)/src/library/lifesimd.map
EXTRA_liblifesimd_la_DEPENDENCIES = src/library/lifesimd.map

lib_LIBRARIES = liblifesimd.a
liblifesimd_a_SOURCES =
liblifesimd_a_LIBADD = lifesimd-core.o

kerneldir = $(pkglibdir)
kernel_DATA = lifesimd-kernel.o

# A version script does nothing for an archive, so its members become one object with local insides.
# That link also compiles what -flto has put off. Other flags stay out, as they could add run-time libraries.
lto_flags = $(filter -flto% -O% -g% -fuse-ld=%,$(CFLAGS) $(LDFLAGS))
lifesimd-core.o lifesimd-kernel.o: lifesimd-%.o: lib%.la
	$(AM_V_GEN)$(CC) $(lto_flags) $(PARTIAL_LINK_FLAGS) -fPIC -r -nostdlib \
		-Wl,--whole-archive .libs/lib$*.a -o $@.tmp && \
	$(OBJCOPY) --wildcard --keep-global-symbol='lifesimd_*' $@.tmp $@ && rm $@.tmp

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = lifesimd.pc

# configure would leave shell variables in the folders' names, which CMake cannot read.
cmakedir = $(libdir)/cmake/lifesimd
cmake_DATA = lifesimd-config.cmake lifesimd-config-version.cmake
$(cmake_DATA): %: src/library/%.in Makefile
	$(AM_V_GEN)sed -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' -e 's|@LIBS[@]|$(LIBS)|' \
		-e 's|@PACKAGE_VERSION[@]|$(PACKAGE_VERSION)|' $< >$@

EXTRA_DIST += src/library/lifesimd.map $(cmake_DATA:%=src/library/%.in)
CLEANFILES += lifesimd-core.o lifesimd-kernel.o $(cmake_DATA)
