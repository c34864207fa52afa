/* Answers the requests of gdb's remote protocol. An empty answer says that one is not known. */
#include "sim/observe/gdb/file.h"
#include "sim/observe/gdb/session.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* Of data in one answer, where each byte may take two. */
#define PIECE_BYTES (AIC_GDB_PACKET_BYTES / 2 - 32)

/* Writes an answer, given the part of the request that follows its name. */
typedef void handler(aic_gdb *gdb, const char *request, FILE *out);

/* The hexadecimal number at *text, which moves past it and one separator. */
static uint64_t take_number(const char **text) {
    char *end;
    uint64_t number = strtoull(*text, &end, 16);
    *text = end + (*end != '\0');
    return number;
}

static void decode_hex(const char *hex, char text[AIC_GDB_PACKET_BYTES]) {
    for (; hex[0] && hex[1] && hex[0] != ','; hex += 2)
        *text++ = (char)strtol((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    *text = '\0';
}

/* What a handler writes, for the caller to free. NULL if the host is out of memory. */
static char *text_of(handler *write, aic_gdb *gdb, const char *request, size_t *bytes) {
    char *text = NULL;
    FILE *out = open_memstream(&text, bytes);
    if (!out)
        return NULL;
    write(gdb, request, out);
    fclose(out);
    return text;
}

static void send_text_of(handler *write, aic_gdb *gdb, const char *request) {
    size_t bytes;
    char *text = text_of(write, gdb, request, &bytes);
    if (text)
        aic_link_send(&gdb->link, text, bytes);
    else
        aic_link_close(&gdb->link);
    free(text);
}

static void write_output(aic_gdb *gdb, const char *text, FILE *out) {
    (void)gdb;
    fputc('O', out);
    aic_print_hex(out, text, strnlen(text, PIECE_BYTES));
}

void aic_gdb_say(aic_gdb *gdb, const char *text) {
    for (; *text; text += strnlen(text, PIECE_BYTES))
        send_text_of(write_output, gdb, text);
}

/* To gdb, a launch of another image is a program that has replaced itself. */
static void write_stop(aic_gdb *gdb, const char *request, FILE *out) {
    (void)request;
    fprintf(out, "T%02xthread:%zx;", gdb->signal, aic_thread_id(gdb->stopped));
    if (!gdb->has_new_image)
        return;
    fputs("exec:", out);
    aic_print_hex(out, AIC_GDB_FILE, strlen(AIC_GDB_FILE));
    fputc(';', out);
}

void aic_gdb_send_stop(aic_gdb *gdb) {
    send_text_of(write_stop, gdb, "");
}

/* ---- Threads and running ---- */

static aic_gdb_thread *thread_named(aic_gdb *gdb, const char *text) {
    uint64_t index = take_number(&text) - 1;
    return index < gdb->thread_count && gdb->threads[index].hart ? &gdb->threads[index] : NULL;
}

static void select_thread(aic_gdb *gdb, const char *request, FILE *out) {
    aic_gdb_thread *thread = thread_named(gdb, request);
    gdb->selected = thread ? thread : gdb->stopped;
    fputs(thread || *request == '0' || *request == '-' ? "OK" : "E01", out);
}

static void check_thread(aic_gdb *gdb, const char *request, FILE *out) {
    fputs(thread_named(gdb, request) ? "OK" : "E01", out);
}

/* The request lists actions such as ";s:3;c", each for one thread or for all the rest. */
static void resume(aic_gdb *gdb, const char *request, FILE *out) {
    (void)out;
    bool resumes_all = false;
    for (const char *action = request; (action = strchr(action, ';')); action++) {
        const char *end = action + 1 + strcspn(action + 1, ":;");
        bool is_for_one = *end == ':' && end[1] != '-';
        if (action[1] == 's' || action[1] == 'S')
            gdb->stepping = is_for_one ? thread_named(gdb, end + 1) : gdb->stopped;
        resumes_all |= !is_for_one;
    }
    gdb->holds_others = gdb->stepping && !resumes_all;
    gdb->is_resumed = true;
}

static void detach(aic_gdb *gdb, const char *request, FILE *out) {
    (void)request, (void)out;
    aic_link_send(&gdb->link, "OK", strlen("OK"));
    aic_link_close(&gdb->link);
}

static void kill_launch(aic_gdb *gdb, const char *request, FILE *out) {
    detach(gdb, request, out);
    /* At a fault the launch is about to stop anyway, with its own finding. */
    if (!gdb->has_shown_fault)
        aic_fault(gdb->stopped->core, aic_hart_site(gdb->stopped->hart), AIC_KIND_ASSERT,
                  "gdb killed the kernel");
}

static void add_breakpoint(aic_gdb *gdb, const char *request, FILE *out) {
    bool has_room = gdb->breakpoint_count < AIC_MAX_BREAKPOINTS;
    if (has_room)
        gdb->breakpoints[gdb->breakpoint_count++] = take_number(&request);
    fputs(has_room ? "OK" : "E01", out);
}

static void remove_breakpoint(aic_gdb *gdb, const char *request, FILE *out) {
    uint64_t pc = take_number(&request);
    for (size_t i = gdb->breakpoint_count; i-- > 0;)
        if (gdb->breakpoints[i] == pc)
            gdb->breakpoints[i] = gdb->breakpoints[--gdb->breakpoint_count];
    fputs("OK", out);
}

static void stop_acknowledging(aic_gdb *gdb, const char *request, FILE *out) {
    (void)request;
    gdb->link.skips_acknowledgements = true;
    fputs("OK", out);
}

static void run_monitor(aic_gdb *gdb, const char *request, FILE *out) {
    char command[AIC_GDB_PACKET_BYTES];
    size_t bytes;
    decode_hex(request, command);
    char *text = text_of(aic_gdb_monitor, gdb, command, &bytes);
    aic_gdb_say(gdb, text ? text : "");
    free(text);
    fputs("OK", out);
}

/* ---- Documents, and the kernel's file ---- */

static void write_document(aic_gdb *gdb, const char *request, FILE *out) {
    if (strncmp(request, "features:", strlen("features:")) == 0)
        aic_gdb_describe_target(gdb, out);
    else if (strncmp(request, "threads:", strlen("threads:")) == 0)
        aic_gdb_describe_threads(gdb, out);
    else if (strncmp(request, "exec-file:", strlen("exec-file:")) == 0)
        fputs(AIC_GDB_FILE, out);
}

/* The request is KIND:read:ANNEX:OFFSET,LENGTH. */
static void read_document(aic_gdb *gdb, const char *request, FILE *out) {
    size_t bytes;
    char *text = text_of(write_document, gdb, request, &bytes);
    if (text && bytes) {
        const char *range = strrchr(request, ':') + 1;
        uint64_t offset = aic_earlier(take_number(&range), bytes);
        uint64_t length = aic_earlier(take_number(&range), bytes - offset);
        fputc(offset + length == bytes ? 'l' : 'm', out);
        fwrite(text + offset, 1, length, out);
    }
    free(text);
}

static void open_file(aic_gdb *gdb, const char *request, FILE *out) {
    char path[AIC_GDB_PACKET_BYTES];
    decode_hex(request, path);
    if (!gdb->file)
        gdb->file = aic_file_for_gdb(gdb->image, &gdb->file_bytes);
    fputs(gdb->file && strcmp(path, AIC_GDB_FILE) == 0 ? "F1" : "F-1,2", out);
}

/* The request is DESCRIPTOR,LENGTH,OFFSET. */
static void read_file(aic_gdb *gdb, const char *request, FILE *out) {
    if (!gdb->file) {
        fputs("F-1,9", out);
        return;
    }
    take_number(&request);
    uint64_t length = aic_earlier(take_number(&request), PIECE_BYTES);
    uint64_t offset = aic_earlier(take_number(&request), gdb->file_bytes);
    length = aic_earlier(length, gdb->file_bytes - offset);
    fprintf(out, "F%zx;", (size_t)length);
    fwrite(gdb->file + offset, 1, length, out);
}

/* Its inode is how gdb tells one image from the last, so that counts the launches. */
static void describe_file(aic_gdb *gdb, const char *request, FILE *out) {
    struct __attribute__((packed)) {
        uint32_t device, inode, mode, links, user, group, special_device;
        uint64_t bytes, block_bytes, blocks;
        uint32_t read_at, changed_at, status_changed_at;
    } status = {.mode = htobe32(S_IFREG | S_IRUSR),
                .bytes = htobe64(gdb->file_bytes),
                .inode = htobe32(gdb->machine->totals.launches + 1),
                .changed_at = htobe32(time(NULL))};
    (void)request;
    fprintf(out, "F%zx;", sizeof status);
    fwrite(&status, sizeof status, 1, out);
}

/* ---- The table ---- */

/* The first row whose name starts the request answers it, by its function or with its text. */
static const struct {
    const char *name;
    handler *handle;
    const char *text;
} requests[] = {
    {"qSupported", NULL,
     "PacketSize=4000;QStartNoAckMode+;vContSupported+;exec-events+;"
     "qXfer:features:read+;qXfer:threads:read+;qXfer:exec-file:read+"},
    {"QStartNoAckMode", stop_acknowledging, NULL},
    {"qAttached", NULL, "1"}, /* so that leaving gdb lets the run finish */
    {"qXfer:", read_document, NULL},
    {"qRcmd,", run_monitor, NULL},
    {"vFile:setfs:", NULL, "F0"},
    {"vFile:open:", open_file, NULL},
    {"vFile:pread:", read_file, NULL},
    {"vFile:fstat:", describe_file, NULL},
    {"vFile:close:", NULL, "F0"},
    {"vCont?", NULL, "vCont;c;C;s;S"},
    {"vCont", resume, NULL},
    {"vKill", kill_launch, NULL},
    {"k", kill_launch, NULL},
    {"D", detach, NULL},
    {"?", write_stop, NULL},
    {"Hg", select_thread, NULL},
    {"Hc", NULL, "OK"},
    {"T", check_thread, NULL},
    {"Z0,", add_breakpoint, NULL},
    {"Z1,", add_breakpoint, NULL},
    {"z0,", remove_breakpoint, NULL},
    {"z1,", remove_breakpoint, NULL},
    {"m", aic_gdb_read_memory, NULL},
    {"p", aic_gdb_read_register, NULL},
    {"g", aic_gdb_read_registers, NULL},
    /* Writing would change the results. */
    {"M", NULL, "E01"},
    {"P", NULL, "E01"},
    {"G", NULL, "E01"},
};

static void answer(aic_gdb *gdb, const char *packet, FILE *out) {
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        size_t length = strlen(requests[i].name);
        if (strncmp(packet, requests[i].name, length) != 0)
            continue;
        if (requests[i].handle)
            requests[i].handle(gdb, packet + length, out);
        else
            fputs(requests[i].text, out);
        return;
    }
}

/* A request to resume is answered by the next stop. */
void aic_gdb_serve(aic_gdb *gdb) {
    char packet[AIC_GDB_PACKET_BYTES + 1];
    while (!gdb->is_resumed && aic_link_receive(&gdb->link, packet)) {
        size_t bytes;
        char *text = text_of(answer, gdb, packet, &bytes);
        if (!text)
            aic_link_close(&gdb->link);
        else if (!gdb->is_resumed)
            aic_link_send(&gdb->link, text, bytes);
        free(text);
    }
}
