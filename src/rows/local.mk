libcore_la_SOURCES += \
	src/rows/rows.c src/rows/rows.h \
	src/rows/ahead.c src/rows/ahead.h \
	src/rows/array.c src/rows/array.h \
	src/rows/copies.c src/rows/copies.h \
	src/rows/counter.c src/rows/counter.h \
	src/rows/placement.c src/rows/placement.h \
	src/rows/soup.c src/rows/soup.h \
	src/rows/store.c src/rows/store.h \
	src/rows/view.c src/rows/view.h

include src/rows/file/local.mk
