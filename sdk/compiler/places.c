#include "sdk/compiler/places.h"

#include "sdk/compiler/dialect/support.h"
#include "sim/util/places.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *data_folder(void) {
    static char room[PATH_MAX];
    static const char *folder;
    if (!folder)
        folder = aic_data_folder(room);
    return folder;
}

const char *working_folder(void) {
    static char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        die("cannot find the working folder: %s", strerror(errno));
    return folder;
}

const char *library_folder(void) {
    return aic_library_folder();
}

const char *toolkit_folder(void) {
    return aic_toolkit_folder();
}
