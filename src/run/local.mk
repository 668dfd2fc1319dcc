libcore_la_SOURCES += \
	src/run/numbering.c src/run/numbering.h \
	src/run/options.c src/run/options.h \
	src/run/run.c src/run/run.h \
	src/run/values.c src/run/values.h
