libcore_la_SOURCES += \
	src/objects/apgcode.c src/objects/apgcode.h \
	src/objects/batch.c \
	src/objects/bounded.c \
	src/objects/catalogue.c src/objects/catalogue.h \
	src/objects/cells.c src/objects/cells.h \
	src/objects/census.c src/objects/census.h \
	src/objects/clusters.c src/objects/clusters.h \
	src/objects/cycle.c src/objects/cycle.h \
	src/objects/escape.c src/objects/escape.h \
	src/objects/fate.c src/objects/fate.h \
	src/objects/identity.c src/objects/identity.h \
	src/objects/lifespan.c \
	src/objects/limits.c src/objects/limits.h \
	src/objects/meeting.c src/objects/meeting.h \
	src/objects/pattern.c src/objects/pattern.h \
	src/objects/plane.c \
	src/objects/proof.c src/objects/proof.h \
	src/objects/separate.c src/objects/separate.h \
	src/objects/settler.c src/objects/settler.h \
	src/objects/symmetry.c src/objects/symmetry.h
