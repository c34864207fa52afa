core_files += sim/util/error.c sim/util/error.h sim/util/files.c sim/util/files.h \
	sim/util/json.c sim/util/json.h sim/util/names.c sim/util/names.h

include sim/checker/build.mk
include sim/chip/build.mk
include sim/commands/build.mk
include sim/debug/build.mk
include sim/engine/build.mk
include sim/explore/build.mk
include sim/html/build.mk
include sim/job/build.mk
include sim/kernel/build.mk
include sim/kernel/source.mk
include sim/profile/build.mk
include sim/report/build.mk
include sim/reference/build.mk
