libcore_la_SOURCES += \
	src/board/tiles/source.c \
	src/board/tiles/table.c \
	src/board/tiles/tiles_form.c \
	src/board/tiles/tile.h \
	src/board/tiles/tilemap.c src/board/tiles/tilemap.h
