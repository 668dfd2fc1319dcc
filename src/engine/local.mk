libcore_la_SOURCES += \
	src/engine/advance.c src/engine/advance.h \
	src/engine/choice.c src/engine/choice.h \
	src/engine/cycle.c src/engine/cycle.h \
	src/engine/engine.h \
	src/engine/population_log.c src/engine/population_log.h \
	src/engine/search.c src/engine/search.h \
	src/engine/turns.c src/engine/turns.h

include src/engine/dense/local.mk
include src/engine/sparse/local.mk
include src/engine/hash/local.mk
include src/engine/batch/local.mk
