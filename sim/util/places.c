#include "sim/util/places.h"

#include <dlfcn.h>
#include <libgen.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* An installation may have been moved as a whole, as pip does. Then the folder that this code is in
 * still ends as it was meant to, and the others have moved with it. */
static const char *installed(const char *folder, char room[static PATH_MAX]) {
    char self[PATH_MAX];
    const char *meant = own_library() ? LIBRARY_FOLDER : BIN_FOLDER, *actual = own_folder(self);
    size_t shared = 0;
    for (size_t i = 0; meant[i] && meant[i] == folder[i]; i++)
        shared = meant[i] == '/' ? i : shared;
    size_t tail = strlen(meant + shared), length = strlen(actual);
    if (length < tail || strcmp(actual + length - tail, meant + shared) != 0)
        return folder;
    snprintf(room, PATH_MAX, "%.*s%s", (int)(length - tail), actual, folder + shared);
    return access(room, F_OK) == 0 ? room : folder;
}

const char *aic_data_folder(char room[static PATH_MAX]) {
    return aic_runs_from_build_folder() && realpath(SOURCE_FOLDER, room)
               ? room
               : installed(DATA_FOLDER, room);
}

const char *aic_bin_folder(char room[static PATH_MAX]) {
    if (!own_library())
        return own_folder(room);
    return aic_runs_from_build_folder() && realpath(BUILD_FOLDER, room)
               ? room
               : installed(BIN_FOLDER, room);
}

const char *aic_library_folder(void) {
    static _Thread_local char room[PATH_MAX];
    return aic_runs_from_build_folder() ? BUILD_FOLDER "/.libs" : installed(LIBRARY_FOLDER, room);
}

const char *aic_toolkit_folder(void) {
    static _Thread_local char room[PATH_MAX];
    return aic_runs_from_build_folder() ? BUILD_FOLDER "/toolkit"
                                        : installed(DATA_FOLDER "/toolkit", room);
}

const char *aic_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}
