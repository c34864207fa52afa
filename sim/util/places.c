#include "sim/util/places.h"

#include <dlfcn.h>
#include <libgen.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/* NULL if this code is part of a program. */
static const char *own_library(void) {
    static const char anchor;
    Dl_info info;
    struct link_map *map;
    return dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP) && *map->l_name ? map->l_name
                                                                                   : NULL;
}

static const char *own_folder(char room[static PATH_MAX]) {
    const char *library = own_library();
    return realpath(library ? library : "/proc/self/exe", room) ? dirname(room) : BIN_FOLDER;
}

bool aic_runs_from_build_folder(void) {
    char self[PATH_MAX], build[PATH_MAX];
    return realpath(own_library() ? BUILD_FOLDER "/.libs" : BUILD_FOLDER, build) &&
           strcmp(own_folder(self), build) == 0;
}

const char *aic_data_folder(char room[static PATH_MAX]) {
    return aic_runs_from_build_folder() && realpath(SOURCE_FOLDER, room) ? room : DATA_FOLDER;
}

const char *aic_bin_folder(char room[static PATH_MAX]) {
    if (!own_library())
        return own_folder(room);
    return aic_runs_from_build_folder() && realpath(BUILD_FOLDER, room) ? room : BIN_FOLDER;
}

const char *aic_library_folder(void) {
    return aic_runs_from_build_folder() ? BUILD_FOLDER "/.libs" : LIBRARY_FOLDER;
}

const char *aic_toolkit_folder(void) {
    return aic_runs_from_build_folder() ? BUILD_FOLDER "/toolkit" : DATA_FOLDER "/toolkit";
}

const char *aic_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}
