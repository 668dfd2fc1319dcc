libcore_la_SOURCES += \
	src/format/matrix/cells.c src/format/matrix/comments.c src/format/matrix/doubts.c \
	src/format/matrix/file.c src/format/matrix/formats.c src/format/matrix/formats.h \
	src/format/matrix/lists.c src/format/matrix/matrix.h src/format/matrix/object.c \
	src/format/matrix/octave.c src/format/matrix/rows.c src/format/matrix/table.c src/format/matrix/write.c
