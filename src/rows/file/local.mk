libcore_la_SOURCES += \
	src/rows/file/disk_store.c \
	src/rows/file/elements.c src/rows/file/elements.h \
	src/rows/file/flat.c \
	src/rows/file/layout.c src/rows/file/layout.h \
	src/rows/file/padded.c \
	src/rows/file/raster.h \
	src/rows/file/sink.c \
	src/rows/file/source.c \
	src/rows/file/transpose.c src/rows/file/transpose.h
