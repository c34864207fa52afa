#include "sim/job/tensor/file.h"

#include "isa/numbers/numbers.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define TILE 64

static bool cannot_read(const char *path, aicsim_error *error) {
    return aic_fail(error, "cannot read %s: %s", path, strerror(errno));
}

static bool read_at(const char *path, void *data, size_t bytes, size_t offset,
                    aicsim_error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return cannot_read(path, error);
    errno = ENODATA;
    bool ok =
        (!fseeko(stream, (off_t)offset, SEEK_SET) && fread(data, 1, bytes, stream) == bytes) ||
        cannot_read(path, error);
    fclose(stream);
    return ok;
}

static bool parse_header(aic_tensor_file *file, const char *start, size_t bytes,
                         aicsim_error *error) {
    if (!aic_npy_parse(start, bytes, &file->header, error))
        return false;
    uint64_t present = file->data_bytes - file->header.data_offset;
    file->data_bytes = aic_shape_elements(&file->header.shape) * file->header.item_bytes;
    return present >= file->data_bytes ||
           aic_fail(error,
                    "it is cut short: %" PRIu64 " of its %" PRIu64 " bytes of data are there",
                    present, file->data_bytes);
}

bool aic_tensor_file_open(aic_tensor_file *file, const char *path, aicsim_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return cannot_read(path, error);
    if (!S_ISREG(status.st_mode))
        return aic_fail(error, "cannot read %s: a tensor must be a regular file", path);
    if (aic_ends_with(path, ".npz"))
        return aic_fail(error, "%s is an archive; save the array by itself with numpy.save", path);
    char start[AIC_MAX_NPY_HEADER + 1] = "";
    size_t bytes = status.st_size < AIC_MAX_NPY_HEADER ? status.st_size : AIC_MAX_NPY_HEADER;
    if (!read_at(path, start, bytes, 0, error))
        return false;
    *file = (aic_tensor_file){.path = path, .data_bytes = status.st_size};
    file->is_npy =
        aic_ends_with(path, ".npy") || !strncmp(start, AIC_NPY_MAGIC, strlen(AIC_NPY_MAGIC));
    return !file->is_npy || parse_header(file, start, bytes, error) ||
           aic_fail_at(error, "%s", path);
}

static const char *contents_text(aic_pool *pool, const aic_tensor_file *file) {
    if (!file->is_npy)
        return aic_pool_format(pool, "%" PRIu64 " bytes", file->data_bytes);
    aic_layout held = {aic_npy_dtype(&file->header), file->header.shape};
    return aic_pool_format(
        pool, "%s%s",
        held.dtype ? "" : aic_pool_format(pool, "%c%u", file->header.kind, file->header.item_bytes),
        aic_layout_text(pool, &held));
}

bool aic_tensor_file_check(const aic_tensor_file *file, const aic_layout *layout,
                           aicsim_error *error) {
    if (file->is_npy ? aic_npy_holds(&file->header, layout->dtype) &&
                           aic_shapes_equal(&file->header.shape, &layout->shape)
                     : file->data_bytes == aic_layout_bytes(layout))
        return true;
    aic_pool pool = {0};
    const char *size = aic_pool_format(&pool, " (%" PRIu64 " bytes)", aic_layout_bytes(layout));
    aic_fail(error, "expected %s%s, but %s holds %s", aic_layout_text(&pool, layout),
             file->is_npy ? "" : size, file->path, contents_text(&pool, file));
    aic_pool_free(&pool);
    return false;
}

static bool map_file(const aic_tensor_file *file, aic_tensor_view *view, aicsim_error *error) {
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(file->path, error);
    size_t bytes = file->header.data_offset + file->data_bytes;
    char *pages = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    bool ok = pages != MAP_FAILED || cannot_read(file->path, error);
    close(descriptor);
    if (ok)
        *view = (aic_tensor_view){pages + file->header.data_offset, pages, bytes};
    return ok;
}

/* Where a row, counted in C order over all but the last dimension, starts in Fortran order. */
static uint64_t fortran_row_start(const aic_shape *shape, uint64_t row) {
    uint64_t start = 0;
    for (unsigned i = shape->rank - 1; i-- > 0; row /= shape->sizes[i])
        start = start * shape->sizes[i] + row % shape->sizes[i];
    return start;
}

/* Goes through a tile, so that both sides move whole cache lines at a time. */
__attribute__((always_inline)) static inline void
transpose(const aic_shape *shape, const char *from, void *to, unsigned bits) {
    uint64_t columns = shape->sizes[shape->rank - 1], rows = aic_shape_elements(shape) / columns;
    uint64_t starts[TILE], tile[TILE * TILE];
    size_t item_bytes = (bits + 7) / 8;
    for (uint64_t top = 0; top < rows; top += TILE) {
        uint64_t height = rows - top < TILE ? rows - top : TILE;
        for (uint64_t row = 0; row < height; row++)
            starts[row] = fortran_row_start(shape, top + row);
        for (uint64_t left = 0; left < columns; left += TILE) {
            uint64_t width = columns - left < TILE ? columns - left : TILE;
            for (uint64_t column = 0; column < width; column++)
                for (uint64_t row = 0; row < height; row++)
                    memcpy((char *)tile + (row * TILE + column) * item_bytes,
                           from + (starts[row] + (left + column) * rows) * item_bytes, item_bytes);
            for (uint64_t row = 0; row < height; row++)
                for (uint64_t column = 0; column < width; column++)
                    aic_set_element(to, (top + row) * columns + left + column, bits,
                                    aic_get_element(tile, row * TILE + column, 8 * item_bytes));
        }
    }
}

static void gather(const aic_tensor_file *file, const aic_layout *layout, const void *from,
                   void *to) {
    /* One row is in both orders at once. */
    aic_shape one_row = {1, {aic_shape_elements(&layout->shape)}};
    const aic_shape *shape =
        file->header.is_fortran && layout->shape.rank ? &layout->shape : &one_row;
    switch (aic_dtypes[layout->dtype].bits) {
    case 4:
        return transpose(shape, from, to, 4);
    case 8:
        return transpose(shape, from, to, 8);
    case 16:
        return transpose(shape, from, to, 16);
    case 32:
        return transpose(shape, from, to, 32);
    default:
        return transpose(shape, from, to, 64);
    }
}

static bool nibbles_fit(const aic_tensor_file *file, const int8_t *elements, aicsim_error *error) {
    int least = file->header.kind == 'i' ? -8 : 0;
    for (uint64_t i = 0; file->header.kind != 'V' && i < file->data_bytes; i++)
        if (elements[i] < least || elements[i] > least + 15)
            return aic_fail(error, "%s: element %" PRIu64 " does not fit in 4 bits", file->path, i);
    return true;
}

static void swap_bytes(void *data, uint64_t elements, unsigned bits) {
    for (uint64_t i = 0; i < elements; i++)
        aic_set_element(data, i, bits,
                        __builtin_bswap64(aic_get_element(data, i, bits)) >> (64 - bits));
}

static bool has_nibbles(const aic_tensor_file *file, const aic_layout *layout) {
    return file->is_npy && aic_dtypes[layout->dtype].bits == 4;
}

bool aic_tensor_file_read(const aic_tensor_file *file, const aic_layout *layout, void *data,
                          aicsim_error *error) {
    if (!file->data_bytes)
        return true;
    bool ok;
    if (file->header.is_fortran || has_nibbles(file, layout)) {
        aic_tensor_view view = {0};
        ok = map_file(file, &view, error) &&
             (!has_nibbles(file, layout) || nibbles_fit(file, view.data, error));
        if (ok)
            gather(file, layout, view.data, data);
        aic_tensor_view_close(&view);
    } else {
        ok = read_at(file->path, data, file->data_bytes, file->header.data_offset, error);
    }
    if (ok && file->header.is_big_endian && file->header.item_bytes > 1)
        swap_bytes(data, aic_shape_elements(&layout->shape), 8 * file->header.item_bytes);
    return ok;
}

bool aic_tensor_file_view(const aic_tensor_file *file, const aic_layout *layout,
                          aic_tensor_view *view, aicsim_error *error) {
    const aic_npy_header *header = &file->header;
    *view = (aic_tensor_view){0};
    if (file->data_bytes && !header->is_fortran && !header->is_big_endian &&
        !has_nibbles(file, layout) && header->data_offset % sizeof(uint64_t) == 0)
        return map_file(file, view, error);
    size_t bytes = aic_layout_bytes(layout) + 1;
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return cannot_read(file->path, error);
    *view = (aic_tensor_view){pages, pages, bytes};
    return aic_tensor_file_read(file, layout, pages, error);
}

void aic_tensor_view_close(aic_tensor_view *view) {
    if (view->pages)
        munmap(view->pages, view->page_bytes);
    *view = (aic_tensor_view){0};
}

static void write_nibbles(FILE *stream, const aic_layout *layout, const void *data) {
    for (uint64_t i = 0, count = aic_shape_elements(&layout->shape); i < count; i++) {
        int nibble = (int)aic_get_element(data, i, 4);
        putc_unlocked(layout->dtype == AIC_I4 && nibble > 7 ? nibble - 16 : nibble, stream);
    }
}

bool aic_tensor_file_write(const char *path, const aic_layout *layout, const void *data,
                           aicsim_error *error) {
    aic_output output;
    if (!aic_output_open(&output, path, error))
        return false;
    bool is_npy = aic_ends_with(path, ".npy");
    if (is_npy)
        aic_npy_write_header(output.stream, layout);
    if (is_npy && aic_dtypes[layout->dtype].bits == 4)
        write_nibbles(output.stream, layout, data);
    else
        fwrite(data, 1, aic_layout_bytes(layout), output.stream);
    return aic_output_commit(&output, error);
}
