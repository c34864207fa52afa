/* Launches. Clang's HIP mode has each object file register its kernel file and kernels as the
 * program starts, and turns <<<>>> into calls of the three functions at the end. */
#include "sdk/host/acl/deferred.h"
#include "sdk/host/acl/runtime.h"

#include <elf.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ARGUMENTS 256
#define LIBRARY_WORKSPACE_BYTES ((size_t)16 << 20)

typedef struct {
    int32_t magic, version;
    const Elf64_Ehdr *elf;
} embedded_file;

typedef struct module {
    const Elf64_Ehdr *elf; /* NULL once its library has been unloaded */
    aicsim_kernel *kernel; /* NULL until it is needed */
    struct module *next;
} module;

typedef struct stub {
    const void *address;
    const char *symbol;
    module *module;
    struct stub *next;
} stub;

static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;
static module *modules;
static stub *stubs;
static const void *linked_kernels;

static _Thread_local struct {
    unsigned blocks;
    aicsim_argument arguments[MAX_ARGUMENTS];
    size_t argument_count;
} next_launch;

static void *allocate(size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory)
        aic_acl_abort(&(aicsim_error){"the host is out of memory"});
    return memory;
}

void aclsimSetLinkedKernels(const void *elf) {
    linked_kernels = elf;
}

void *__hipRegisterFatBinary(const embedded_file *file) {
    bool is_deferred = strcmp((const char *)file->elf, AIC_DEFERRED_MAGIC) == 0;
    module *added = allocate(sizeof *added);
    pthread_mutex_lock(&registry_lock);
    *added = (module){.elf = is_deferred ? linked_kernels : file->elf, .next = modules};
    modules = added;
    pthread_mutex_unlock(&registry_lock);
    return added;
}

/* The kernel stays open, because the machine's reports may refer to it. */
void __hipUnregisterFatBinary(module *removed) {
    pthread_mutex_lock(&registry_lock);
    removed->elf = NULL;
    pthread_mutex_unlock(&registry_lock);
}

int __hipRegisterFunction(module *owner, const void *address, const char *symbol) {
    stub *added = allocate(sizeof *added);
    pthread_mutex_lock(&registry_lock);
    *added = (stub){address, symbol, owner, stubs};
    stubs = added;
    pthread_mutex_unlock(&registry_lock);
    return 0;
}

/* Device globals are private to a core, so the host has no use for them. */
void __hipRegisterVar(void) {}

/* The stub at `address`, or any if that is NULL, with its kernel file open. */
static const stub *find_stub(const void *address) {
    aicsim_error error;
    pthread_mutex_lock(&registry_lock);
    const stub *found = stubs;
    while (found && (!found->module->elf || (address && found->address != address)))
        found = found->next;
    if (found && !found->module->kernel) {
        /* The linker puts the section headers last. */
        const Elf64_Ehdr *elf = found->module->elf;
        size_t bytes = elf->e_shoff + (size_t)elf->e_shnum * elf->e_shentsize;
        found->module->kernel = aicsim_kernel_from_memory(elf, bytes, &error);
    }
    pthread_mutex_unlock(&registry_lock);
    if (found && !found->module->kernel)
        aic_acl_abort(&error);
    return found;
}

unsigned aic_program_arch(void) {
    const stub *any = find_stub(NULL);
    return any ? aicsim_kernel_arch(any->module->kernel) : 0;
}

static aicsim_status run(aicsim *machine, const stub *target, aicsim_error *error) {
    static uint64_t workspace;
    if (!workspace)
        workspace = aicsim_alloc(machine, "the library's workspace", LIBRARY_WORKSPACE_BYTES,
                                 AICSIM_WORKSPACE | AICSIM_INITIALISED, error);
    if (!workspace)
        return AICSIM_BAD_INPUT;
    aicsim_launch_config config = {.kernel = target->module->kernel,
                                   .entry = target->symbol,
                                   .blocks = next_launch.blocks,
                                   .arguments = next_launch.arguments,
                                   .argument_count = next_launch.argument_count,
                                   .workspace = workspace};
    return aicsim_launch(machine, &config, error);
}

int hipConfigureCall(uint32_t blocks) {
    next_launch.blocks = blocks;
    next_launch.argument_count = 0;
    return 0;
}

int hipSetupArgument(const void *data, size_t bytes) {
    if (next_launch.argument_count == MAX_ARGUMENTS)
        aic_acl_abort(&(aicsim_error){"the kernel has too many arguments"});
    next_launch.arguments[next_launch.argument_count++] =
        (aicsim_argument){.data = data, .bytes = bytes};
    return 0;
}

/* Most programs ignore return codes, so a launch that cannot finish ends the program. */
int hipLaunchByPtr(const void *address) {
    aicsim_error error = {
        "the launched kernel is missing: aicsim-cc must link what it compiled with -dc"};
    const stub *target = find_stub(address);
    if (!target)
        aic_acl_abort(&error);
    aicsim *machine = aic_device_take();
    aicsim_status status = run(machine, target, &error);
    bool was_stopped = aicsim_was_stopped(machine);
    aic_device_release();
    if (was_stopped)
        exit(AICSIM_FAULT);
    if (status != AICSIM_OK && status != AICSIM_FAULT)
        aic_acl_abort(&error);
    return 0;
}
