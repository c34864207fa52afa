/* How `aicsim exec` and the runtime in the processes that it starts talk to each other: through a
 * folder, which this variable names. */
#ifndef AIC_API_EXEC_FOLDER_H
#define AIC_API_EXEC_FOLDER_H

#define AIC_EXEC_VARIABLE "AICSIM_EXEC"

/* From exec: "chip", "settings", "html", and under "machine" the options. Paths are absolute. */
#define AIC_EXEC_REQUEST "%s/request.json"

/* Each process that uses the device takes the next number from 1, by making this file, and holds
 * a lock on it for as long as it lives. */
#define AIC_EXEC_LOCK "%s/%u.lock"

/* It keeps this file up to date with its "status" (an aicsim_status), its "report" and whether it
 * "has_ended". A forked child also gives the report that it "inherited". */
#define AIC_EXEC_RESULT "%s/%u.json"

#endif
