#ifndef AIC_DRIVER_MESSAGES_H
#define AIC_DRIVER_MESSAGES_H

/* Prints what clang or lld said, and what we know of its cause. */
void pass_on_messages(const char *messages);

#endif
