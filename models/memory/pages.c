#include "models/memory/pages.h"

#include <sys/mman.h>

#include "models/basics.h"

#define HUGE_PAGE ((size_t)2 << 20)

/* Linux starts a mapping on a huge page if it is made of whole ones. */
static size_t mapped_bytes(size_t bytes) {
    return bytes < HUGE_PAGE ? bytes : aic_padded(bytes, HUGE_PAGE);
}

void *aic_pages_map(size_t bytes) {
    void *pages = mmap(NULL, mapped_bytes(bytes), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *aic_pages_map_huge(size_t bytes) {
    void *pages = aic_pages_map(bytes);
    if (pages && bytes >= HUGE_PAGE)
        madvise(pages, bytes / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return pages;
}

void aic_pages_unmap(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, mapped_bytes(bytes));
}
