libcore_la_SOURCES += \
	src/board/tree/build.c \
	src/board/tree/collect.c src/board/tree/collect.h \
	src/board/tree/forest.c src/board/tree/forest.h \
	src/board/tree/measure.c src/board/tree/measure.h \
	src/board/tree/memo.c src/board/tree/memo.h \
	src/board/tree/source.c src/board/tree/source.h \
	src/board/tree/square.h \
	src/board/tree/tree.c src/board/tree/tree.h \
	src/board/tree/tree_form.c
