AC_INIT([lifesimd], [0.2.0])
AC_CONFIG_SRCDIR([include/lifesimd.h])
AC_CONFIG_AUX_DIR([.autotools])
AC_CONFIG_MACRO_DIR([.autotools])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
LT_INIT([pic-only])
PKG_PROG_PKG_CONFIG
AC_CHECK_TOOL([OBJCOPY], [objcopy])
AS_IF([test -z "$OBJCOPY"], [AC_MSG_ERROR([objcopy is missing; install binutils])])

AC_C_BIGENDIAN([AC_MSG_ERROR([lifesimd needs a little-endian CPU])])
AC_CHECK_SIZEOF([size_t])
AS_IF([test "$ac_cv_sizeof_size_t" -lt 8], [AC_MSG_ERROR([lifesimd needs a 64-bit system])])
AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])
AM_CONDITIONAL([AARCH64], [test "$host_cpu" = aarch64])

# LS_REQUIRE(header, library, function, Debian package)
AC_DEFUN([LS_REQUIRE], [
  AC_CHECK_HEADER([$1], [m4_ifval([$2], [AC_SEARCH_LIBS([$3], [$2], [], [missing="$missing $4"])])],
                  [missing="$missing $4"])])
# Each library goes in front of those above it, and a static link wants it in front of those that it needs.
missing=
AC_SEARCH_LIBS([pow], [m])
LS_REQUIRE([simde/x86/sse2.h], [], [], [libsimde-dev])
LS_REQUIRE([liburing.h], [uring], [io_uring_queue_init], [liburing-dev])
LS_REQUIRE([zlib.h], [z], [inflate], [zlib1g-dev])
LS_REQUIRE([zstd.h], [zstd], [ZSTD_decompressStream], [libzstd-dev])
LS_REQUIRE([png.h], [png], [png_create_write_struct], [libpng-dev])
LS_REQUIRE([gif_lib.h], [gif], [EGifOpen], [libgif-dev])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([install these packages (Debian's names):$missing])])

# Ternary logic came with SIMDe 0.7.4.
AC_MSG_CHECKING([whether SIMDe is 0.7.4 or later])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#include <simde/simde-common.h>
#if SIMDE_VERSION < HEDLEY_VERSION_ENCODE(0, 7, 4)
#error too old
#endif]])], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])
  AC_MSG_ERROR([lifesimd needs SIMDe 0.7.4 or later. It is only headers: unpack a newer release in a folder DIR,
and run ./configure CPPFLAGS=-IDIR])])

# libmatio is opened when the first MAT-file comes, so only its header and its name are needed here.
AC_ARG_WITH([matio], [AS_HELP_STRING([--without-matio], [leave out MATLAB's MAT-files])], [], [with_matio=auto])
matio_library=
AS_IF([test "$with_matio" != no], [
  AC_MSG_CHECKING([for libmatio])
  linked_libraries=$LIBS
  LIBS=-lmatio
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <matio.h>]], [[return Mat_Close(0);]])],
    [matio_library=`$OBJDUMP -p conftest$EXEEXT | $AWK '/NEEDED.*libmatio/ { print $2 }'`])
  LIBS=$linked_libraries
  AC_MSG_RESULT([${matio_library:-no}])])
AS_IF([test -n "$matio_library"], [
    AC_SEARCH_LIBS([dlopen], [dl])
    AC_DEFINE_UNQUOTED([LS_MATIO_LIBRARY], ["$matio_library"], [The name by which libmatio is opened.])],
  [test "$with_matio" = yes], [AC_MSG_ERROR([libmatio is missing; install libmatio-dev])],
  [test "$with_matio" = auto], [AC_MSG_WARN([libmatio is missing, so MAT-files will be refused; install libmatio-dev])])

# Under -flto, gcc's partial link gives no machine code unless it is told to. clang's always does.
AC_MSG_CHECKING([for the option that ends link-time optimisation in a partial link])
PARTIAL_LINK_FLAGS=-flinker-output=nolto-rel
AS_IF([$CC $PARTIAL_LINK_FLAGS -E -x c /dev/null >/dev/null 2>&1], [], [PARTIAL_LINK_FLAGS=])
AC_MSG_RESULT([${PARTIAL_LINK_FLAGS:-none}])
AC_SUBST([PARTIAL_LINK_FLAGS])

PKG_CHECK_MODULES([CRITERION], [criterion], [have_criterion=yes], [have_criterion=no
  AC_MSG_WARN([Criterion is missing, so make check will skip the unit tests; install libcriterion-dev])])
AM_CONDITIONAL([HAVE_CRITERION], [test "$have_criterion" = yes])

AC_ARG_WITH([mpi], [AS_HELP_STRING([--without-mpi], [do not build lifesimd-mpi])], [], [with_mpi=auto])
have_mpi=no
AS_IF([test "$with_mpi" != no], [
  PKG_CHECK_MODULES([MPI], [mpi-c], [have_mpi=yes], [
    PKG_CHECK_MODULES([MPI], [ompi-c], [have_mpi=yes], [
      PKG_CHECK_MODULES([MPI], [mpich], [have_mpi=yes], [:])])])])
AS_IF([test "$with_mpi$have_mpi" = yesno],
      [AC_MSG_ERROR([MPI is missing; install libopenmpi-dev, or set MPI_CFLAGS and MPI_LIBS])])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])

AC_CONFIG_FILES([Makefile lifesimd.pc:src/library/lifesimd.pc.in])
AC_OUTPUT
