ACLOCAL_AMFLAGS = -I .autotools

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/src
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wvla
AM_LDFLAGS = -pthread
ARFLAGS = cr
AR_FLAGS = cr
# src/library makes the static library from the same objects.
AM_LIBTOOLFLAGS = --tag=disable-static

# Each folder adds to these in its local.mk.
bin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES = libcore.la
CLEANFILES =
EXTRA_DIST = quickstart
TESTS =

include_HEADERS = include/lifesimd.h include/lifesimd_kernel.h
dist_man_MANS = docs/lifesimd.1 docs/lifesimd.3
dist_doc_DATA = LICENSE \
	docs/batches.md docs/boards.md docs/checkpoints.md docs/cli.md docs/design.md docs/embedding.md \
	docs/engines.md docs/formats.md docs/frames.md docs/hashlife.md docs/large-boards.md docs/objects.md \
	docs/performance.md docs/pictures.md docs/python.md docs/reliability.md docs/rules.md docs/scaling.md \
	docs/statistics.md docs/testing.md docs/watching.md \
	docs/grids.svg docs/life.gif docs/performance.svg docs/ship.gif docs/themes.png

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = src/cli/completion/lifesimd

# The whole engine with its internal names visible: the library, the tests and lifesimd-mpi link it.
libcore_la_SOURCES =
libcore_la_LIBADD =
tests_unit_SOURCES =

include src/kernel/local.mk
include src/base/local.mk
include src/io/local.mk
include src/world/local.mk
include src/rows/local.mk
include src/board/local.mk
include src/format/local.mk
include src/engine/local.mk
include src/objects/local.mk
include src/run/local.mk
include src/observe/local.mk
include src/job/local.mk
include src/library/local.mk
include src/cli/local.mk
include src/mpi/local.mk
include src/python/local.mk
include tests/local.mk
include perf/local.mk
