/* CSV with one row on each line. */
#ifndef AIC_EXPLORE_CSV_H
#define AIC_EXPLORE_CSV_H

#include "sim/util/pool.h"

#include <stdio.h>

/* Text that a spreadsheet would run as a formula gets an apostrophe first. */
void aic_csv_print(aic_words cells, FILE *out);
/* Undoes that, in place. Spaces around a cell, and empty cells at the end, are left out. */
aic_words aic_csv_split(char *line, char separator, aic_pool *pool);
/* Whichever of comma, semicolon and tab the line has most of. */
char aic_csv_separator(const char *line);

#endif
