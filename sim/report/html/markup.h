/* Users' text inside HTML and XML. */
#ifndef AIC_HTML_MARKUP_H
#define AIC_HTML_MARKUP_H

#include <stdio.h>

/* Safe between tags and in a quoted attribute. What XML cannot hold becomes U+FFFD. */
void aic_write_escaped(FILE *out, const char *text);
/* <tag>text</tag> */
void aic_write_element(FILE *out, const char *tag, const char *text);

#endif
