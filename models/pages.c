#include "models/pages.h"

#include "models/basics.h"

#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((size_t)2 << 20)

void *aic_pages_map(size_t bytes) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

/* It maps a huge page too much, and keeps the part that starts on one. */
void *aic_pages_map_huge(size_t bytes) {
    if (bytes < HUGE_PAGE)
        return aic_pages_map(bytes);
    bytes = aic_padded(bytes, sysconf(_SC_PAGESIZE));
    char *mapped = aic_pages_map(bytes + HUGE_PAGE);
    if (!mapped)
        return NULL;
    size_t skipped = HUGE_PAGE - (uintptr_t)mapped % HUGE_PAGE;
    munmap(mapped, skipped);
    if (skipped < HUGE_PAGE)
        munmap(mapped + skipped + bytes, HUGE_PAGE - skipped);
    madvise(mapped + skipped, bytes, MADV_HUGEPAGE);
    return mapped + skipped;
}

void aic_pages_unmap(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, bytes);
}
