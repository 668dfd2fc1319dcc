tests_unit_SOURCES += tests/engine/batch.c tests/engine/dense.c tests/engine/plan.c tests/engine/worlds.c
