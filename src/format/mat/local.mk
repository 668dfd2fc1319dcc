libcore_la_SOURCES += \
	src/format/mat/array.c src/format/mat/array.h src/format/mat/level4.c src/format/mat/level5.c \
	src/format/mat/mat.c src/format/mat/mat.h src/format/mat/matio.c src/format/mat/read.c src/format/mat/write.c
