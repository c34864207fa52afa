#include "sim/observe/gdb/link.h"

#include "sim/util/error.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define INTERRUPT 3
#define ESCAPE '}'
#define ESCAPED_BIT 0x20

static const int yes = 1;

bool aic_link_listen(aic_gdb_link *link, unsigned port, aicsim_error *error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t bytes = sizeof address;
    link->socket = -1;
    link->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (link->listener < 0 ||
        setsockopt(link->listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(link->listener, (struct sockaddr *)&address, bytes) != 0 ||
        listen(link->listener, 1) != 0 ||
        getsockname(link->listener, (struct sockaddr *)&address, &bytes) != 0)
        return aic_fail(error, "cannot listen for gdb on 127.0.0.1:%u: %s", port, strerror(errno));
    link->port = ntohs(address.sin_port);
    return true;
}

static void close_if_open(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

void aic_link_accept(aic_gdb_link *link) {
    link->socket = (int)TEMP_FAILURE_RETRY(accept4(link->listener, NULL, NULL, SOCK_CLOEXEC));
    close_if_open(&link->listener);
    if (aic_link_is_open(link))
        setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
}

void aic_link_close(aic_gdb_link *link) {
    close_if_open(&link->listener);
    close_if_open(&link->socket);
}

static int next_byte(aic_gdb_link *link) {
    if (!aic_link_is_open(link))
        return EOF;
    if (link->input_at == link->input_end) {
        ssize_t got = TEMP_FAILURE_RETRY(recv(link->socket, link->input, sizeof link->input, 0));
        if (got <= 0) {
            aic_link_close(link);
            return EOF;
        }
        link->input_at = 0;
        link->input_end = got;
    }
    return (unsigned char)link->input[link->input_at++];
}

static void send_all(aic_gdb_link *link, const char *data, size_t bytes) {
    for (size_t done = 0; done < bytes && aic_link_is_open(link);) {
        ssize_t sent =
            TEMP_FAILURE_RETRY(send(link->socket, data + done, bytes - done, MSG_NOSIGNAL));
        if (sent < 0)
            aic_link_close(link);
        else
            done += sent;
    }
}

/* TCP loses nothing, so checksums and acknowledgements are passed over. */
bool aic_link_receive(aic_gdb_link *link, char packet[AIC_GDB_PACKET_BYTES + 1]) {
    int byte;
    do
        byte = next_byte(link);
    while (byte != '$' && byte != EOF);
    size_t length = 0;
    while ((byte = next_byte(link)) != '#' && byte != EOF)
        if (length < AIC_GDB_PACKET_BYTES)
            packet[length++] = (char)byte;
    packet[length] = '\0';
    next_byte(link);
    next_byte(link);
    if (!link->skips_acknowledgements)
        send_all(link, "+", 1);
    return aic_link_is_open(link);
}

void aic_link_send(aic_gdb_link *link, const char *body, size_t bytes) {
    char *packet = malloc(2 * bytes + sizeof "$#00"), *end = packet;
    if (!packet) {
        aic_link_close(link);
        return;
    }
    *end++ = '$';
    for (size_t i = 0; i < bytes; i++) {
        bool is_special = body[i] && strchr("$#}*", body[i]);
        if (is_special)
            *end++ = ESCAPE;
        *end++ = (char)(is_special ? body[i] ^ ESCAPED_BIT : body[i]);
    }
    uint8_t sum = 0;
    for (const char *at = packet + 1; at < end; at++)
        sum += (uint8_t)*at;
    end += snprintf(end, sizeof "#00", "#%02x", sum);
    send_all(link, packet, end - packet);
    free(packet);
}

bool aic_link_is_interrupted(aic_gdb_link *link) {
    struct pollfd waiting = {.fd = link->socket, .events = POLLIN};
    while (aic_link_is_open(link) && (link->input_at < link->input_end || poll(&waiting, 1, 0) > 0))
        if (next_byte(link) == INTERRUPT)
            return true;
    return false;
}
