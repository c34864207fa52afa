/* PROGRAM REQUEST REPLY, both files. A request with a "chip" asks for a tiling, and any other for
 * the definitions. A reply with an "error" says why there is none. */
#include "sdk/host/operator/runtime.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace {

constexpr rlim_t most_memory = rlim_t(8) << 30;

int reply_file = -1;

/* Skips the destructors of host code, which has nothing more to say. */
[[noreturn]] void finish(const cJSON *reply) {
    const char *text = cJSON_PrintUnformatted(reply);
    auto bytes = ssize_t(strlen(text));
    fflush(nullptr);
    _exit(ftruncate(reply_file, 0) == 0 && pwrite(reply_file, text, bytes, 0) == bytes ? 0 : 1);
}

void describe_all(const std::string &soc, cJSON *reply) {
    cJSON *list = cJSON_AddArrayToObject(reply, "operators");
    for (const std::string &type : aicsim::defined_types())
        aicsim::append(list, aicsim::describe(aicsim::definition_of(type, soc), type));
}

} // namespace

void aicsim::refuse(const std::string &reason) {
    cJSON *reply = cJSON_CreateObject();
    add_text(reply, "error", reason);
    finish(reply);
}

/* This stands as the reply unless the program lives to replace it. */
void aicsim::enter_stage(const char *stage) {
    if (ftruncate(reply_file, 0) == 0 && lseek(reply_file, 0, SEEK_SET) == 0)
        dprintf(reply_file, R"({"stage": "%s"})", stage);
}

int main(int count, char **words) {
    if (count != 3 || (reply_file = open(words[2], O_WRONLY | O_CREAT | O_CLOEXEC, 0600)) < 0)
        return 2;
    const rlimit memory = {most_memory, most_memory}, no_core = {};
    setrlimit(RLIMIT_DATA, &memory);
    setrlimit(RLIMIT_CORE, &no_core);
    setvbuf(stdout, nullptr, _IONBF, 0);
    std::string text;
    std::getline(std::ifstream(words[1]), text, '\0');
    cJSON *request = cJSON_Parse(text.c_str()), *reply = cJSON_CreateObject();
    aicsim::use_chip(aicsim::member(request, "chip"));
    if (aicsim::member(request, "chip"))
        aicsim::tile(request, reply);
    else
        describe_all(aicsim::text_of(request, "soc"), reply);
    finish(reply);
}
