#include "sim/util/places.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

bool aic_runs_from_build_folder(void) {
    char self[PATH_MAX], build[PATH_MAX];
    return realpath("/proc/self/exe", self) && realpath(BUILD_FOLDER, build) &&
           strcmp(dirname(self), build) == 0;
}

const char *aic_data_folder(char room[static PATH_MAX]) {
    return aic_runs_from_build_folder() && realpath(SOURCE_FOLDER, room) ? room : DATA_FOLDER;
}
