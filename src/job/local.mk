libcore_la_SOURCES += \
	src/job/band.c src/job/band.h \
	src/job/batch.c src/job/batch.h \
	src/job/forecast.c src/job/forecast.h \
	src/job/job.c src/job/job.h \
	src/job/loop.c src/job/loop.h \
	src/job/perform.c src/job/perform.h \
	src/job/report.c src/job/report.h \
	src/job/shard.c src/job/shard.h \
	src/job/shard_folder.c src/job/shard_folder.h \
	src/job/usage.c src/job/usage.h
