/* Where the driver's own files are, whether it runs from the build folder or is installed. */
#ifndef AIC_DRIVER_PLACES_H
#define AIC_DRIVER_PLACES_H

/* Holds sdk/ and isa/. */
const char *data_folder(void);
/* Serves as ASCEND_HOME_PATH. */
const char *toolkit_folder(void);
/* Holds libaicsim and the host runtime. */
const char *library_folder(void);

const char *working_folder(void);

#endif
