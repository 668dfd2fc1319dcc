check_PROGRAMS += tests/inject
tests_inject_SOURCES = \
	src/cli/arguments.c src/cli/help.c \
	tests/faults/calls.c tests/faults/calls.h \
	tests/faults/folder.c tests/faults/folder.h \
	tests/faults/inject.c
tests_inject_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
tests_inject_LDADD = libcore.la
spoiled_calls = calloc close fallocate fsync ftruncate io_uring_submit linkat lseek madvise mmap munmap open \
	pread pthread_create pthread_join pwrite read rename write
tests_inject_LDFLAGS = $(AM_LDFLAGS) $(spoiled_calls:%=-Wl,--wrap=%)

check_PROGRAMS += tests/shrinking
tests_shrinking_SOURCES = $(lifesimd_SOURCES) tests/faults/shrinking.c
tests_shrinking_LDADD = libcore.la
tests_shrinking_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=madvise -Wl,--wrap=open

bats_tests += tests/faults/injection.bats tests/faults/system.bats
