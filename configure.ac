AC_INIT([aicsim], [0.1.0])
AC_CONFIG_SRCDIR([sim/api/aicsim.h])
AC_CONFIG_AUX_DIR([aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([foreign subdir-objects tar-pax -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT([disable-static pic-only])

PKG_CHECK_MODULES([DEPS], [libelf libdw libcjson sleef])
PKG_CHECK_MODULES([XXHASH], [libxxhash])
PKG_CHECK_MODULES([MINIZIP], [minizip])

# Only make check and make bench need these, so they are looked for then, and may be installed later.
AC_SUBST([CHECK_LIBS], ['$(shell $(PKG_CONFIG) --libs check)'])
AC_SUBST([BLAS_CFLAGS], ['$(shell $(PKG_CONFIG) --silence-errors --cflags openblas)'])
AC_SUBST([BLAS_LIBS], ['$(shell $(PKG_CONFIG) --libs openblas)'])

# Kernels are compiled by these at run time. The simulator itself builds without them.
AC_ARG_VAR([KERNEL_CLANG], [clang 19 or later, which compiles kernels])
AC_PATH_PROGS([KERNEL_CLANG], [clang-19 clang-20 clang-21 clang], [clang-19])
AC_ARG_VAR([KERNEL_LLD], [the lld that links kernels])
AC_PATH_PROGS([KERNEL_LLD], [ld.lld-19 ld.lld-20 ld.lld-21 ld.lld], [ld.lld-19])
AC_ARG_VAR([PYTHON], [a Python with NumPy and pytest, for make check])
AC_PATH_PROG([PYTHON], [python3], [python3], [/usr/bin:$PATH])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AC_ARG_ENABLE([invariants], [AS_HELP_STRING([--enable-invariants], [check the engine's invariants])])
AS_IF([test "$enable_invariants" = yes], [AC_DEFINE([AIC_CHECK_INVARIANTS])])
AM_CONDITIONAL([WERROR], [test "$enable_werror" = yes])
AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
