libcore_la_SOURCES += \
	src/board/board.c src/board/board.h \
	src/board/compare.c src/board/compare.h \
	src/board/copy.c src/board/copy.h \
	src/board/edit.c src/board/edit.h \
	src/board/form.h \
	src/board/rows_form.c

include src/board/tiles/local.mk
include src/board/tree/local.mk
