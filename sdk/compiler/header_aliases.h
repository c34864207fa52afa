/* The other names that kernels include Ascend C by. */
#ifndef AIC_DRIVER_HEADER_ALIASES_H
#define AIC_DRIVER_HEADER_ALIASES_H

/* A file for clang's -ivfsoverlay, which makes each name open the real header. */
const char *header_aliases(void);

#endif
