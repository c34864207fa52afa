/* Where our own files are, whether a program or library runs from the build folder or is installed.
 */
#ifndef AIC_UTIL_PLACES_H
#define AIC_UTIL_PLACES_H

#include <limits.h>
#include <stdbool.h>

bool aic_runs_from_build_folder(void);
/* Holds sdk/, isa/ and programs/. The result may lie in `room`. */
const char *aic_data_folder(char room[static PATH_MAX]);
/* Holds aicsim-cc. */
const char *aic_bin_folder(char room[static PATH_MAX]);
/* Holds our shared libraries. */
const char *aic_library_folder(void);
/* Serves as ASCEND_HOME_PATH. */
const char *aic_toolkit_folder(void);
/* $TMPDIR, or /tmp. */
const char *aic_temporary_folder(void);

#endif
