libcore_la_SOURCES += \
	src/base/bits.c src/base/bits.h \
	src/base/context.c src/base/context.h \
	src/base/machine.c src/base/machine.h \
	src/base/memory.c src/base/memory.h \
	src/base/names.c src/base/names.h \
	src/base/numbers.c src/base/numbers.h \
	src/base/pool.c src/base/pool.h
