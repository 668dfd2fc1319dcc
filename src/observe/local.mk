libcore_la_SOURCES += \
	src/observe/animation.c \
	src/observe/checkpoint.c \
	src/observe/columns.c src/observe/columns.h \
	src/observe/driver.c src/observe/driver.h \
	src/observe/frame_writer.c src/observe/frame_writer.h \
	src/observe/notes.c src/observe/notes.h \
	src/observe/objects.c \
	src/observe/observer.h \
	src/observe/repeat.c \
	src/observe/results.c \
	src/observe/stats.c \
	src/observe/viewer.c
