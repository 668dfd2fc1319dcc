libcore_la_SOURCES += \
	src/engine/dense/cone.c src/engine/dense/cone.h \
	src/engine/dense/dense.c src/engine/dense/dense.h \
	src/engine/dense/engine.c \
	src/engine/dense/plan.c src/engine/dense/plan.h \
	src/engine/dense/stage.c src/engine/dense/stage.h \
	src/engine/dense/survey.c src/engine/dense/survey.h \
	src/engine/dense/sweep.c src/engine/dense/sweep.h
