libcore_la_SOURCES += \
	src/board/board.c src/board/board.h

include src/board/tiles/local.mk
