bin_PROGRAMS += lifesimd
lifesimd_SOURCES = \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/blocks.c src/cli/blocks.h \
	src/cli/camera.c src/cli/camera.h \
	src/cli/help.c src/cli/help.h \
	src/cli/main.c \
	src/cli/progress.c src/cli/progress.h \
	src/cli/screen.c src/cli/screen.h \
	src/cli/signals.c src/cli/signals.h \
	src/cli/terminal.c src/cli/terminal.h \
	src/cli/watch.c src/cli/watch.h
# Linked in, so that the program runs wherever it is installed, or not installed at all.
lifesimd_LDADD = libcore.la
