/* PNG: checks the chunks and the compressed stream, which stb_image takes on trust. */
#include "resource/image/exif.h"
#include "resource/image/formats.h"
#include "resource/image/stb.h"
#include "resource/image/zlib_stream.h"

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAME = 12, /* Length, type and checksum. */
    HEADER_SIZE = 13,
    HEAD_SIZE = SIGNATURE_SIZE + CHUNK_FRAME + HEADER_SIZE,
    COLOR_TYPE_AT = SIGNATURE_SIZE + 8 + 9,
    /* Some writers compress a little more than the picture. */
    SPARE_BYTES = 1 << 16,
    /* stb_image counts the bytes of its buffers in an int. */
    MOST_16_BIT_PIXELS = 1 << 27
};

enum color_type {
    GREY = 0,
    RGB = 2,
    INDEXED = 3,
    GREY_ALPHA = 4,
    RGBA = 6
};

typedef struct png_chunk {
    cei_span whole, content;
    char type[5];
} png_chunk;

typedef struct png_file {
    unsigned depth, color_type, channels;
    bool interlaced;
    cei_span colors, transparency; /* The whole PLTE and tRNS chunks. */
    cei_span body;                 /* From the first compressed pixels on. */
    cei_orientation orientation;
} png_file;

static bool is_type(const png_chunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

/* Returns false if `rest` holds no whole chunk. */
static bool take_chunk(cei_span *rest, png_chunk *chunk) {
    if (rest->size < CHUNK_FRAME) return false;
    const size_t size = cei_read_big32(rest->data);
    if (size > rest->size - CHUNK_FRAME) return false;
    *chunk = (png_chunk){{rest->data, size + CHUNK_FRAME}, {rest->data + 8, size}, ""};
    for (size_t i = 0; i < 4; i++) {
        const uint8_t letter = rest->data[4 + i];
        chunk->type[i] = (char)(letter >= 'A' && letter <= 'z' ? letter : '?');
    }
    *rest = cei_span_after(*rest, chunk->whole.size);
    return true;
}

/* Tools that edit metadata leave wrong checksums on it, which viewers forgive. An unknown chunk is
 * not forgiven: it may be a needed one whose name is damaged. */
static ce_result check_sum(const png_chunk *chunk) {
    static const char *const metadata[] = {"tEXt", "zTXt", "iTXt", "iCCP", "pHYs", "tIME"};
    for (size_t i = 0; i < CE_COUNT_OF(metadata); i++)
        if (is_type(chunk, metadata[i])) return CE_OK;
    const uint32_t stored = cei_read_big32(chunk->content.data + chunk->content.size);
    if (crc32_z(0, chunk->whole.data + 4, 4 + chunk->content.size) == stored) return CE_OK;
    return ce_fail(CE_ERROR_FORMAT, "the PNG data is damaged: wrong checksum in chunk %s",
                   chunk->type);
}

static bool is_valid_depth(unsigned color_type, unsigned depth) {
    if (depth == 1 || depth == 2 || depth == 4) return color_type == GREY || color_type == INDEXED;
    return depth == 8 || (depth == 16 && color_type != INDEXED);
}

static ce_result read_header(cei_span *rest, png_file *png, ce_image *image) {
    static const uint8_t channels[] = {
        [GREY] = 1, [RGB] = 3, [INDEXED] = 1, [GREY_ALPHA] = 2, [RGBA] = 4};
    png_chunk chunk;
    if (!take_chunk(rest, &chunk)) return cei_image_fail_truncated("PNG");
    if (is_type(&chunk, "CgBI"))
        return ce_fail(CE_ERROR_FORMAT, "Apple's CgBI variant of PNG is not supported");
    if (!is_type(&chunk, "IHDR") || chunk.content.size != HEADER_SIZE)
        return cei_image_fail_damaged("PNG", "it has no header");
    const uint8_t *header = chunk.content.data;
    CE_TRY(cei_image_set_size(image, cei_read_big32(header), cei_read_big32(header + 4)));
    CE_TRY(check_sum(&chunk));

    png->depth = header[8];
    png->color_type = header[9];
    png->channels = png->color_type < CE_COUNT_OF(channels) ? channels[png->color_type] : 0;
    png->interlaced = header[12] != 0;
    if (png->channels == 0 || !is_valid_depth(png->color_type, png->depth))
        return cei_image_fail_damaged("PNG", "its colour type or bit depth is invalid");
    if (png->depth == 16 && cei_image_pixel_count(image) > MOST_16_BIT_PIXELS)
        return ce_fail(CE_ERROR_LIMIT, "it has %dx%d pixels, and the limit at 16 bits is %d in all",
                       image->width, image->height, MOST_16_BIT_PIXELS);
    return CE_OK;
}

static ce_result read_chunks(cei_span rest, png_file *png) {
    png_chunk chunk;
    while (take_chunk(&rest, &chunk)) {
        CE_TRY(check_sum(&chunk));
        if (is_type(&chunk, "IEND"))
            return png->body.data ? CE_OK : cei_image_fail_damaged("PNG", "it has no pixels");
        if (is_type(&chunk, "IDAT")) {
            /* stb_image copies to a null pointer if the first one is empty. */
            if (!png->body.data && chunk.content.size > 0)
                png->body = (cei_span){chunk.whole.data, chunk.whole.size + rest.size};
        } else if (is_type(&chunk, "PLTE") || is_type(&chunk, "tRNS")) {
            if (png->body.data) return cei_image_fail_damaged("PNG", "colours follow the pixels");
            *(is_type(&chunk, "PLTE") ? &png->colors : &png->transparency) = chunk.whole;
        } else if (is_type(&chunk, "eXIf") && !png->body.data) {
            png->orientation = cei_exif_orientation(chunk.content);
        } else if (chunk.type[0] < 'a') {
            return ce_fail(CE_ERROR_FORMAT, "the PNG chunk %s is not supported here", chunk.type);
        }
    }
    return cei_image_fail_truncated("PNG");
}

/* The size of the picture's rows with their filter bytes. */
static size_t filtered_size(const png_file *png, const ce_image *image) {
    static const struct pass {
        size_t x, y, step_x, step_y;
    } whole[] = {{0, 0, 1, 1}}, adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                           {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    const struct pass *passes = png->interlaced ? adam7 : whole;
    const size_t count = png->interlaced ? CE_COUNT_OF(adam7) : CE_COUNT_OF(whole);
    size_t size = 0;
    for (const struct pass *pass = passes; pass < passes + count; pass++) {
        const size_t columns = ((size_t)image->width + pass->step_x - 1 - pass->x) / pass->step_x;
        const size_t rows = ((size_t)image->height + pass->step_y - 1 - pass->y) / pass->step_y;
        if (columns > 0) size += rows * (1 + (columns * png->channels * png->depth + 7) / 8);
    }
    return size;
}

/* Inflates the IDAT chunks into nothing, stopping past `limit` bytes. Returns zlib's status. */
static int inflate_body(z_stream *stream, cei_span rest, size_t limit) {
    uint8_t sink[1 << 15];
    png_chunk chunk;
    while (take_chunk(&rest, &chunk) && !is_type(&chunk, "IEND")) {
        if (!is_type(&chunk, "IDAT")) continue;
        stream->next_in = chunk.content.data;
        stream->avail_in = (uInt)chunk.content.size;
        while (stream->avail_in > 0) {
            stream->next_out = sink;
            stream->avail_out = sizeof sink;
            const int status = inflate(stream, Z_NO_FLUSH);
            stream->next_out = NULL;
            if (status != Z_OK || stream->total_out > limit) return status;
        }
    }
    return Z_OK;
}

/* stb_image allocates for what the header claims, inflates without bound and ignores the stream's
 * checksum. A dry run in constant memory rules out all three. */
static ce_result check_stream(const png_file *png, ce_image *image) {
    const size_t expected = filtered_size(png, image);
    z_stream stream = cei_zlib_stream(&image->allocator);
    /* The largest window, because some writers declare a smaller one than they use. */
    int status = inflateInit2(&stream, MAX_WBITS);
    if (status == Z_OK) status = inflate_body(&stream, png->body, expected + SPARE_BYTES);
    const size_t inflated = stream.total_out;
    const char *cause = stream.msg ? stream.msg : zError(status);
    inflateEnd(&stream);

    if (status == Z_MEM_ERROR) return CE_ERROR_MEMORY;
    if (inflated > expected + SPARE_BYTES)
        return cei_image_fail_damaged("PNG", "it holds more pixels than its header says");
    if (status != Z_OK && status != Z_STREAM_END) return cei_image_fail_damaged("PNG", cause);
    return status == Z_STREAM_END && inflated >= expected ? CE_OK : cei_image_fail_truncated("PNG");
}

static cei_span content_of(cei_span whole) {
    return whole.data ? (cei_span){whole.data + 8, whole.size - CHUNK_FRAME} : whole;
}

static ce_result read_palette(const png_file *png, cei_palette *palette) {
    const cei_span colors = content_of(png->colors);
    const cei_span alphas = content_of(png->transparency);
    palette->count = colors.size / 3;
    if (palette->count == 0 || palette->count > CE_COUNT_OF(palette->colors))
        return cei_image_fail_damaged("PNG", "it has no valid palette");
    for (size_t i = 0; i < palette->count; i++) {
        memcpy(palette->colors[i], colors.data + 3 * i, 3);
        palette->colors[i][3] = i < alphas.size ? alphas.data[i] : 255;
    }
    return CE_OK;
}

static ce_result decode_pixels(cei_span file, const png_file *png, ce_image *image) {
    uint8_t head[HEAD_SIZE + CHUNK_FRAME + 6];
    size_t size = HEAD_SIZE;
    memcpy(head, file.data, size);
    if (png->color_type == INDEXED) {
        cei_palette palette;
        CE_TRY(read_palette(png, &palette));
        head[COLOR_TYPE_AT] = GREY;
        CE_TRY(cei_stb_decode("PNG", (cei_span){head, size}, png->body, image));
        return cei_image_apply_palette(image, &palette, 8 - png->depth);
    }
    /* Beside an alpha channel, a transparent colour means nothing. */
    if (png->transparency.data && (png->color_type == GREY || png->color_type == RGB)) {
        if (content_of(png->transparency).size != 2 * (size_t)png->channels)
            return cei_image_fail_damaged("PNG", "its transparent colour is invalid");
        memcpy(head + size, png->transparency.data, png->transparency.size);
        size += png->transparency.size;
    }
    return cei_stb_decode("PNG", (cei_span){head, size}, png->body, image);
}

ce_result cei_png_decode(cei_span file, ce_image *image) {
    if (file.size < SIGNATURE_SIZE) return cei_image_fail_truncated("PNG");
    if (!cei_span_starts_with(file, CEI_PNG_SIGNATURE, SIGNATURE_SIZE))
        return cei_image_fail_damaged("PNG", "its line endings were converted as if it were text");
    png_file png = {0};
    cei_span rest = cei_span_after(file, SIGNATURE_SIZE);
    CE_TRY(read_header(&rest, &png, image));
    CE_TRY(read_chunks(rest, &png));
    CE_TRY(check_stream(&png, image));
    CE_TRY(decode_pixels(file, &png, image));
    return cei_image_orient(image, png.orientation);
}
