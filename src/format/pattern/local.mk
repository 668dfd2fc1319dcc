libcore_la_SOURCES += src/format/pattern/canvas.c src/format/pattern/canvas.h src/format/pattern/cells.c
libcore_la_SOURCES += src/format/pattern/golly.c src/format/pattern/life.c src/format/pattern/macrocell.c
libcore_la_SOURCES += src/format/pattern/macrocell_write.c src/format/pattern/pattern.h src/format/pattern/place.c
libcore_la_SOURCES += src/format/pattern/rle.c src/format/pattern/rle_runs.c src/format/pattern/rle_write.c
libcore_la_SOURCES += src/format/pattern/directive.c src/format/pattern/nodes.c src/format/pattern/nodes.h
libcore_la_SOURCES += src/format/pattern/macrocell_rows.c src/format/pattern/macrocell_tree.c
libcore_la_SOURCES += src/format/pattern/macrocell_write.h src/format/pattern/expand.c
libcore_la_SOURCES += \
	src/format/pattern/dblife.c src/format/pattern/marks.c src/format/pattern/marks.h src/format/pattern/mcell.c \
	src/format/pattern/pairs.c src/format/pattern/picture.c src/format/pattern/runs.c
