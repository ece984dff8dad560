/* Writes 8-bit RGBA PNG with zlib. */
#include <ce/file.h>

#include "base/check.h"
#include "base/memory.h"
#include "resource/image/formats.h"
#include "resource/image/zlib_stream.h"

enum {
    SIGNATURE_SIZE = 8,
    CONTENT_AT = 8, /* Within a chunk, after its length and type. */
    CHUNK_FRAME = 12,
    HEADER_SIZE = 13,
    FILTER_UP = 2,
    /* The best of zlib's quick levels: a game may be waiting for its screenshot. */
    COMPRESSION_LEVEL = 3
};

/* Frames the `size` bytes at `chunk + CONTENT_AT`, and returns the end of the chunk. */
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t size) {
    cei_write_big32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    cei_write_big32(chunk + CONTENT_AT + size, (uint32_t)crc32_z(0, chunk + 4, 4 + size));
    return chunk + CHUNK_FRAME + size;
}

static uint8_t *write_header(uint8_t *chunk, const ce_image *image) {
    uint8_t header[HEADER_SIZE] = {[8] = 8 /* bits */, [9] = 6 /* RGBA */};
    cei_write_big32(header, (uint32_t)image->width);
    cei_write_big32(header + 4, (uint32_t)image->height);
    memcpy(chunk + CONTENT_AT, header, sizeof header);
    return close_chunk(chunk, "IHDR", sizeof header);
}

/* `line` is room for one filtered row. The stream's output must have room for all of them. */
static void deflate_rows(z_stream *stream, const ce_image *image, uint8_t *line) {
    const size_t stride = 4 * (size_t)image->width;
    line[0] = FILTER_UP;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = image->pixels + (size_t)y * stride;
        memcpy(line + 1, row, stride);
        if (y > 0) {
            const uint8_t *above = row - stride;
            for (size_t i = 0; i < stride; i++) line[1 + i] = (uint8_t)(row[i] - above[i]);
        }
        stream->next_in = line;
        stream->avail_in = (uInt)(1 + stride);
        const bool last = y == image->height - 1;
        const int status = deflate(stream, last ? Z_FINISH : Z_NO_FLUSH);
        CEI_ASSERT(status == (last ? Z_STREAM_END : Z_OK));
    }
}

static ce_result encode(z_stream *stream, const ce_image *image, ce_bytes *file) {
    const size_t line_size = 1 + 4 * (size_t)image->width;
    const size_t bound = deflateBound(stream, (uLong)(line_size * (size_t)image->height));
    const size_t room = SIGNATURE_SIZE + 3 * CHUNK_FRAME + HEADER_SIZE + bound;
    file->data = ce_resize(&file->allocator, NULL, room + line_size);
    if (!file->data) return CE_ERROR_MEMORY;

    memcpy(file->data, CEI_PNG_SIGNATURE, SIGNATURE_SIZE);
    uint8_t *end = write_header(file->data + SIGNATURE_SIZE, image);
    stream->next_out = end + CONTENT_AT;
    stream->avail_out = (uInt)bound;
    deflate_rows(stream, image, file->data + room);
    end = close_chunk(end, "IDAT", stream->total_out);
    end = close_chunk(end, "IEND", 0);
    file->size = (size_t)(end - file->data);
    return CE_OK;
}

ce_result ce_image_save_png(const ce_image *image, const char *path) {
    CEI_REQUIRE(image);
    CEI_REQUIRE(path);
    if (image->width < 1 || image->height < 1 || !image->pixels)
        return ce_fail(CE_ERROR_ARGUMENT, "cannot write '%s': the image has no pixels", path);
    if (image->width > CE_IMAGE_MAX_SIDE || image->height > CE_IMAGE_MAX_SIDE)
        return ce_fail(CE_ERROR_LIMIT,
                       "cannot write '%s': the image has %dx%d pixels, and the limit is %d a side",
                       path, image->width, image->height, CE_IMAGE_MAX_SIDE);

    ce_bytes file = {.allocator = image->allocator};
    z_stream stream = cei_zlib_stream(&file.allocator);
    const bool started = deflateInit(&stream, COMPRESSION_LEVEL) == Z_OK;
    ce_result result = started ? encode(&stream, image, &file) : CE_ERROR_MEMORY;
    if (started) deflateEnd(&stream);
    if (result == CE_OK) {
        result = ce_file_write(path, file.data, file.size);
    } else {
        ce_fail(result, "cannot write '%s': %s", path, ce_error_message());
    }
    ce_bytes_free(&file);
    return result;
}
