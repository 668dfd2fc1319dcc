tests_unit_SOURCES += tests/library/board.c tests/library/evolve_grid.c tests/library/job.c \
	tests/library/job_array.c tests/library/stack.c
bats_tests += tests/library/installed.bats
EXTRA_DIST += tests/library/follow-docs

# The installed program runs its main job, and the manual's examples link against the installed files.
installcheck-local:
	rm -rf installcheck && mkdir installcheck && cd installcheck && \
	export PATH='$(bindir)':"$$PATH" PKG_CONFIG_PATH='$(pkgconfigdir)' LD_LIBRARY_PATH='$(libdir)' \
		lifesimd_DIR='$(cmakedir)' && \
	$(abs_srcdir)/tests/library/follow-docs $(abs_srcdir)/docs/cli.md && \
	$(abs_srcdir)/tests/library/follow-docs $(abs_srcdir)/docs/embedding.md
	rm -r installcheck
