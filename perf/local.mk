EXTRA_PROGRAMS += perf/ceiling perf/calls perf/edits perf/circuit_search
perf_ceiling_SOURCES = perf/ceiling.c perf/clock.h
perf_calls_SOURCES = perf/calls.c perf/clock.h
perf_calls_LDADD = liblifesimd.a
perf_edits_SOURCES = perf/edits.c perf/clock.h
perf_edits_LDADD = liblifesimd.a
perf_circuit_search_SOURCES = perf/circuit_search.c
CLEANFILES += perf/ceiling perf/calls perf/edits perf/circuit_search perf.json perf.svg perf-long.json perf-long.svg

EXTRA_DIST += \
	perf/arrays.py perf/baseline.py perf/bench.py perf/cells.py perf/chart.py perf/main.py perf/oracle.py \
	perf/run perf/table.py perf/targets.py perf/timing.py \
	perf/suites/__init__.py perf/suites/batches.py perf/suites/census.py perf/suites/cliffs.py \
	perf/suites/dense.py \
	perf/suites/files.py perf/suites/formats.py perf/suites/frames.py \
	perf/suites/functions.py perf/suites/hashlife.py \
	perf/suites/large.py perf/suites/parallel.py perf/suites/shapes.py perf/suites/sparse.py \
	perf/suites/worlds.py

# These reach perf/main.py through the environment, so they need no quoting.
export BASE PEER PEER_FLOOR ONLY ROUNDS SCRATCH

.PHONY: perf perf-long perf-programs
perf-programs: $(bin_PROGRAMS) perf/ceiling perf/calls perf/edits python-package
perf perf-long: perf-programs
	@$(srcdir)/perf/run $@

clean-local:
	rm -rf perf-builds
