#include "models/memory/pages.h"

#include <sys/mman.h>

#define WORTH_HUGE_PAGES ((size_t)4 << 20)

void *aic_pages_map(size_t bytes) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *aic_pages_map_huge(size_t bytes) {
    void *pages = aic_pages_map(bytes);
    if (pages && bytes >= WORTH_HUGE_PAGES)
        madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
}

void aic_pages_unmap(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, bytes);
}
