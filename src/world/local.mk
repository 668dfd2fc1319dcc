libcore_la_SOURCES += \
	src/world/grid.c src/world/grid.h \
	src/world/leaf.h \
	src/world/rule.c src/world/rule.h \
	src/world/world.c src/world/world.h

include src/world/counts/local.mk
