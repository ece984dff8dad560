/* JPEG, through the TurboJPEG calls that versions 2 and 3 share. */
#include "base/memory.h"
#include "resource/image/formats.h"
#include "resource/image/jpeg_outline.h"

#include <stdlib.h>
#include <turbojpeg.h>

enum {
    INK_COUNT = 4
};

/* Files store each ink inverted, as Photoshop does, so a value is the light that it lets pass. */
static void convert_inks(ce_image *image) {
    const uint8_t *end = image->pixels + 4 * cei_image_pixel_count(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

/* TurboJPEG has no code that tells a lack of memory from damage. */
static ce_result fail_decoder(tjhandle decoder) {
    const char *cause = tjGetErrorStr2(decoder);
    if (strstr(cause, "Insufficient memory") || strstr(cause, "Memory allocation"))
        return ce_fail(CE_ERROR_MEMORY, "out of memory in the JPEG decoder");
    return cei_image_fail_damaged("JPEG", cause);
}

static ce_result run_decoder(const cei_jpeg_outline *outline, ce_image *image) {
    tjhandle decoder = tjInitDecompress();
    if (!decoder) return ce_fail(CE_ERROR_MEMORY, "out of memory for a JPEG decoder");
    const int format = outline->components == INK_COUNT ? TJPF_CMYK : TJPF_RGBA;
    const int status = tjDecompress2(decoder, outline->mended, (unsigned long)outline->mended_size,
                                     image->pixels, image->width, 0, image->height, format,
                                     TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING);
    const ce_result result = status == 0 ? CE_OK : fail_decoder(decoder);
    tjDestroy(decoder);
    return result;
}

/* Some cameras pad the last scan with zeros. A scan's own data may end in zeros too, so only the
 * decoder's complaint, `cause`, tells how many are spare. Returns whether any were dropped. */
static bool drop_scan_padding(cei_jpeg_outline *outline, const char *cause) {
    if (!strstr(cause, "extraneous bytes before marker 0xd9")) return false;
    const size_t count = strtoul(strpbrk(cause, "0123456789"), NULL, 10);
    const size_t end_marker = outline->mended_size - 2;
    if (count > end_marker) return false;
    uint8_t *padding = outline->mended + end_marker - count;
    for (size_t i = 0; i < count; i++)
        if (padding[i] != 0) return false;
    memmove(padding, padding + count, 2);
    outline->mended_size -= count;
    return true;
}

static ce_result decompress(cei_jpeg_outline *outline, ce_image *image) {
    CE_TRY(cei_image_allocate(image));
    ce_result result = run_decoder(outline, image);
    if (result == CE_ERROR_FORMAT && drop_scan_padding(outline, ce_error_message()))
        result = run_decoder(outline, image);
    if (result == CE_OK && outline->components == INK_COUNT) convert_inks(image);
    return result;
}

ce_result cei_jpeg_decode(cei_span file, ce_image *image) {
    cei_jpeg_outline outline = {.mended = ce_resize(&image->allocator, NULL, file.size)};
    if (!outline.mended) return CE_ERROR_MEMORY;
    ce_result result = cei_jpeg_read_outline(file, &outline, image);
    if (result == CE_OK) result = decompress(&outline, image);
    ce_free(&image->allocator, outline.mended);
    return result == CE_OK ? cei_image_orient(image, outline.orientation) : result;
}
