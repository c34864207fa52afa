#include "models/pages.h"

#include "models/basics.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((size_t)2 << 20)
#define ARENA_BYTES ((size_t)96 << 20)
#define ARENA_ALIGNMENT 256
#define BLANK_FILE_BYTES ((size_t)256 << 10)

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
    aic_pages_make_huge(mapped + skipped, bytes);
    return mapped + skipped;
}

void aic_pages_unmap(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, bytes);
}

void aic_pages_make_huge(void *pages, size_t bytes) {
    madvise(pages, bytes, MADV_HUGEPAGE);
}

void *aic_arena_take(aic_arena *arena, size_t bytes) {
    if (bytes > ARENA_BYTES - arena->used ||
        (!arena->start && !(arena->start = aic_pages_map_huge(ARENA_BYTES))))
        return NULL;
    char *part = arena->start + arena->used;
    arena->used += aic_padded(bytes, ARENA_ALIGNMENT);
    return part;
}

void aic_arena_release(aic_arena *arena) {
    aic_pages_unmap(arena->start, ARENA_BYTES);
    *arena = (aic_arena){0};
}

static bool open_blank_file(int *file) {
    char piece[16384];
    memset(piece, AIC_BLANK_BYTE, sizeof piece);
    int opened = memfd_create("aicsim", MFD_CLOEXEC);
    /* The numbers of the standard streams are free in a program that has closed them. */
    *file = opened < 0 ? 0 : fcntl(opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (opened >= 0)
        close(opened);
    for (size_t written = 0; written < BLANK_FILE_BYTES; written += sizeof piece)
        if (*file <= 0 || write(*file, piece, sizeof piece) != sizeof piece)
            return false;
    return true;
}

bool aic_pages_blank(void *pages, size_t bytes, int *file) {
    if (*file <= 0 && !open_blank_file(file))
        return false;
    for (size_t done = 0; done < bytes; done += BLANK_FILE_BYTES)
        if (mmap((char *)pages + done,
                 bytes - done < BLANK_FILE_BYTES ? bytes - done : BLANK_FILE_BYTES,
                 PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, *file,
                 0) == MAP_FAILED)
            return false;
    return true;
}
