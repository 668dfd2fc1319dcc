libcore_la_SOURCES += src/format/detect.c src/format/format.h src/format/invert.c
libcore_la_SOURCES += src/format/load.c src/format/load.h src/format/span.c
libcore_la_SOURCES += src/format/span.h src/format/table.c src/format/text.c
libcore_la_SOURCES += src/format/text.h src/format/unicode.c src/format/writer.c
libcore_la_SOURCES += src/format/writer.h src/format/stamp.c src/format/stamp.h
libcore_la_SOURCES += src/format/remark.c src/format/remark.h src/format/save.c src/format/line.c src/format/line.h
libcore_la_SOURCES += src/format/reading.c src/format/sizes.c src/format/sizes.h src/format/variables.c src/format/variables.h

include src/format/packed/local.mk
include src/format/matrix/local.mk
include src/format/pattern/local.mk
include src/format/mat/local.mk
include src/format/picture/local.mk
