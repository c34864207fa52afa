/* What the driver says of clang's and the linker's messages. */
#ifndef AIC_DRIVER_MESSAGES_H
#define AIC_DRIVER_MESSAGES_H

#include "sdk/compiler/dialect/facts.h"

/* Prints them in the user's terms, with advice where we have some. */
void pass_on_messages(const char *messages);

/* Warns that these errors made a file give up some address spaces, unless the flags forbid it. */
void explain_typing(typing used, const char *errors, aic_words warning_flags);

/* Says that a file cannot give this one up. */
void explain_tested_qualifier(const token *qualifier);

#endif
