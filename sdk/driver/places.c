#include "sdk/driver/places.h"

#include "sdk/driver/support.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool runs_from_build_folder(void) {
    char self[PATH_MAX], build[PATH_MAX];
    return realpath("/proc/self/exe", self) && realpath(BUILD_FOLDER, build) &&
           strcmp(dirname(self), build) == 0;
}

const char *data_folder(void) {
    static char source[PATH_MAX];
    static const char *folder;
    if (!folder)
        folder = runs_from_build_folder() && realpath(SOURCE_FOLDER, source) ? source : DATA_FOLDER;
    return folder;
}

const char *working_folder(void) {
    static char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        die("cannot find the working folder: %s", strerror(errno));
    return folder;
}

const char *library_folder(void) {
    return runs_from_build_folder() ? BUILD_FOLDER "/.libs" : LIBRARY_FOLDER;
}
