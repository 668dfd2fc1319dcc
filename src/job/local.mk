libcore_la_SOURCES += \
	src/job/animation.c src/job/animation.h \
	src/job/band.c src/job/band.h \
	src/job/checkpoint.c src/job/checkpoint.h \
	src/job/course.c src/job/course.h \
	src/job/forecast.c src/job/forecast.h \
	src/job/job.c src/job/job.h \
	src/job/notes.c src/job/notes.h \
	src/job/options.c src/job/options.h \
	src/job/report.c src/job/report.h \
	src/job/run.c src/job/run.h \
	src/job/setup.c \
	src/job/shard.c src/job/shard.h \
	src/job/shard_folder.c src/job/shard_folder.h \
	src/job/stats.c src/job/stats.h \
	src/job/summary.c src/job/summary.h \
	src/job/usage.c \
	src/job/values.c src/job/values.h \
	src/job/viewer.c src/job/viewer.h
