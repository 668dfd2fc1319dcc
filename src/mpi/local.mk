# The only thing that links MPI.
if HAVE_MPI
bin_PROGRAMS += lifesimd-mpi
endif
lifesimd_mpi_SOURCES = \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/help.c src/cli/help.h \
	src/cli/signals.c src/cli/signals.h \
	src/cli/terminal.c src/cli/terminal.h \
	src/mpi/file.c src/mpi/file.h \
	src/mpi/main.c \
	src/mpi/rank.c src/mpi/rank.h \
	src/mpi/rounds.c src/mpi/rounds.h \
	src/mpi/team.c src/mpi/team.h
lifesimd_mpi_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
lifesimd_mpi_LDADD = libcore.la $(MPI_LIBS)
