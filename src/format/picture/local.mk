libcore_la_SOURCES += \
	src/format/picture/gif.c \
	src/format/picture/layout.c \
	src/format/picture/painter.c src/format/picture/painter.h \
	src/format/picture/picture.h \
	src/format/picture/png.c src/format/picture/png_link.c src/format/picture/png_link.h \
	src/format/picture/png_read.c src/format/picture/png_stamp.c src/format/picture/png_write.c \
	src/format/picture/theme.c src/format/picture/theme.h \
	src/format/picture/y4m.c
