# Criterion cases make up one program, tests/unit. Each tests/**/*.bats file drives the built programs.
TEST_EXTENSIONS = .bats
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/.autotools/tap-driver.sh
LOG_COMPILER = $(srcdir)/tests/support/run-tap
BATS_LOG_DRIVER = $(LOG_DRIVER)
BATS_LOG_COMPILER = $(LOG_COMPILER)
AM_TESTS_ENVIRONMENT = export BUILD_DIR='$(abs_builddir)' SOURCE_DIR='$(abs_srcdir)' CC='$(CC)';

bats_tests =
TESTS += $(bats_tests)
EXTRA_DIST += $(bats_tests) tests/support/run-tap tests/support/common.bash tests/support/no-criterion.bats \
	tests/support/tally

if HAVE_CRITERION
check_PROGRAMS += tests/unit
TESTS += tests/unit
else
TESTS += tests/support/no-criterion.bats
endif
tests_unit_SOURCES += \
	tests/support/checked.h \
	tests/support/guarded.c tests/support/guarded.h \
	tests/support/oracle.c tests/support/oracle.h \
	tests/support/sample.c tests/support/sample.h \
	tests/support/world_oracle.c tests/support/world_oracle.h tests/support/worlds.h
tests_unit_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CRITERION_CFLAGS) -DSOURCE_DIR='"$(abs_srcdir)"'
tests_unit_LDADD = libcore.la $(CRITERION_LIBS)

check_PROGRAMS += tests/oracle
tests_oracle_SOURCES = tests/support/oracle_main.c tests/support/oracle.c tests/support/oracle.h \
	tests/support/world_oracle.c tests/support/world_oracle.h

include tests/kernel/local.mk
include tests/base/local.mk
include tests/io/local.mk
include tests/world/local.mk
include tests/rows/local.mk
include tests/format/local.mk
include tests/sparse/local.mk
include tests/hash/local.mk
include tests/engine/local.mk
include tests/objects/local.mk
include tests/job/local.mk
include tests/scale/local.mk
include tests/cli/local.mk
include tests/library/local.mk
include tests/python/local.mk
include tests/fuzz/local.mk
include tests/faults/local.mk
include tests/perf/local.mk
