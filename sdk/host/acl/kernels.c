/* Clang's HIP mode has each object file register its kernel file and kernels as the program starts.
 */
#include "sdk/host/acl/deferred.h"
#include "sdk/host/acl/runtime.h"
#include "sim/util/error.h"
#include "sim/util/pool.h"

#include <elf.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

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
static atomic_uint suggested_arch;

void aclsimSetLinkedKernels(const void *elf) {
    linked_kernels = elf;
}

void *__hipRegisterFatBinary(const embedded_file *file) {
    bool is_deferred = strcmp((const char *)file->elf, AIC_DEFERRED_MAGIC) == 0;
    module *added = aic_required(malloc(sizeof *added));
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
    stub *added = aic_required(malloc(sizeof *added));
    pthread_mutex_lock(&registry_lock);
    *added = (stub){address, symbol, owner, stubs};
    stubs = added;
    pthread_mutex_unlock(&registry_lock);
    return 0;
}

/* Device globals are private to a core, so the host has no use for them. */
void __hipRegisterVar(void) {}

/* The stub at `address`, or any if that is NULL, with its kernel file open. */
static const stub *find_stub(const void *address, aicsim_error *error) {
    pthread_mutex_lock(&registry_lock);
    const stub *found = stubs;
    while (found && (!found->module->elf || (address && found->address != address)))
        found = found->next;
    if (found && !found->module->kernel) {
        /* The linker puts the section headers last. */
        const Elf64_Ehdr *elf = found->module->elf;
        size_t bytes = elf->e_shoff + (size_t)elf->e_shnum * elf->e_shentsize;
        found->module->kernel = aicsim_kernel_from_memory(elf, bytes, error);
    }
    pthread_mutex_unlock(&registry_lock);
    if (!found)
        aic_fail(error,
                 "the launched kernel is missing: aicsim-cc must link what it compiled with -dc");
    return found && found->module->kernel ? found : NULL;
}

void aic_suggest_arch(unsigned arch) {
    suggested_arch = arch;
}

unsigned aic_program_arch(void) {
    const stub *any = find_stub(NULL, NULL);
    return any ? aicsim_kernel_arch(any->module->kernel) : suggested_arch;
}

bool aic_find_kernel(const void *address, aicsim_launch_config *config, aicsim_error *error) {
    const stub *found = find_stub(address, error);
    if (found) {
        config->kernel = found->module->kernel;
        config->entry = found->symbol;
    }
    return found != NULL;
}
