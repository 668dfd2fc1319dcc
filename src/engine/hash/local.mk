libcore_la_SOURCES += \
	src/engine/hash/engine.c \
	src/engine/hash/step.c src/engine/hash/step.h \
	src/engine/hash/survey.c src/engine/hash/survey.h \
	src/engine/hash/tasks.c src/engine/hash/tasks.h \
	src/engine/hash/turn.c src/engine/hash/turn.h
