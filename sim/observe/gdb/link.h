/* The connection to gdb: a socket on the loopback address, and the packets of gdb's protocol. */
#ifndef AIC_SIM_DEBUG_GDB_LINK_H
#define AIC_SIM_DEBUG_GDB_LINK_H

#include "sim/public/aicsim_types.h"

#define AIC_GDB_PACKET_BYTES 0x4000

typedef struct {
    int listener, socket; /* -1 where closed */
    unsigned port;
    char input[AIC_GDB_PACKET_BYTES];
    size_t input_at, input_end;
    bool skips_acknowledgements;
} aic_gdb_link;

/* Port 0 takes any that is free. The link can be closed even after a failure. */
bool aic_link_listen(aic_gdb_link *link, unsigned port, aicsim_error *error);
/* Waits for the one connection that a link has. */
void aic_link_accept(aic_gdb_link *link);
void aic_link_close(aic_gdb_link *link);

static inline bool aic_link_is_open(const aic_gdb_link *link) {
    return link->socket >= 0;
}

/* Waits for a packet, and ends it with a NUL. False once the link is closed. */
bool aic_link_receive(aic_gdb_link *link, char packet[AIC_GDB_PACKET_BYTES + 1]);
/* The body may hold any bytes. */
void aic_link_send(aic_gdb_link *link, const char *body, size_t bytes);
/* Whether the user has pressed Ctrl-C. It does not wait. */
bool aic_link_is_interrupted(aic_gdb_link *link);

#endif
