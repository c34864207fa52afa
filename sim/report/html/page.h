/* A report as one HTML file, which loads nothing else. Its style has these classes: "row" sets
 * blocks side by side, "scroll" holds a long table, and "s0" to "s7" colour a series. */
#ifndef AIC_HTML_PAGE_H
#define AIC_HTML_PAGE_H

#include "sim/util/files.h"

#define AIC_SERIES_COLOURS 8

/* Writes up to the heading. The body goes to the output's stream. */
bool aic_page_begin(aic_output *page, const char *path, const char *title, aicsim_error *error);
bool aic_page_end(aic_output *page, aicsim_error *error);

#endif
