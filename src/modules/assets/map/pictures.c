/* The images of tilesets, tiles and image layers, each made into a texture once. */
#include "modules/assets/map/reader.h"

#include <string.h>

/* A transparent `key` is none. */
static void knock_out(ce_image *image, ce_color key) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; key.a > 0 && i < count; i++) {
        uint8_t *pixel = image->pixels + 4 * i;
        if (memcmp(pixel, &key, 4) == 0) memset(pixel, 0, 4);
    }
}

/* Frees the image. */
static cei_map_picture upload(cei_map_reader *reader, const cei_node *where, ce_image *image,
                              ce_color key, ce_texture_desc desc) {
    cei_map_content *content = reader->content;
    cei_map_picture picture = {.width = image->width, .height = image->height};
    knock_out(image, key);
    ce_result result =
        CE_RESERVE(reader->load.allocator, &content->textures, content->textures.count + 1);
    if (result == CE_OK)
        result = ce_texture_create(content->context, image, &desc, &picture.texture);
    ce_image_free(image);
    if (!cei_load_try(&reader->load, where, result)) return (cei_map_picture){0};
    content->textures.items[content->textures.count++] = picture.texture;
    return picture;
}

static cei_map_picture read_embedded(cei_map_reader *reader, const cei_node *data, ce_color key,
                                     ce_texture_desc desc) {
    ce_bytes bytes;
    ce_image image;
    desc.label = "the embedded image";
    cei_node_choice(data, "encoding", "base64");
    if (!cei_decode_base64(data, &bytes) || !cei_load_decode(data, &bytes, desc.label, &image))
        return (cei_map_picture){0};
    return upload(reader, data, &image, key, desc);
}

cei_map_picture cei_read_picture(cei_map_reader *reader, const cei_node *owner, ce_wrap wrap) {
    const bool xml = owner->document->xml;
    const cei_node *node = xml ? cei_node_child(owner, "image", CEI_NODE_OBJECT) : owner;
    const cei_node *source = cei_node_find(node, xml ? "source" : "image");
    const char *name = cei_node_text(source, NULL, "");
    const ce_color key =
        cei_node_color(node, xml ? "trans" : "transparentcolor", (ce_color){0, 0, 0, 0});
    ce_path path;
    const ce_texture_desc desc = {path.text, reader->filter, wrap};
    if (!name[0]) {
        const cei_node *data = xml ? cei_node_child(node, "data", CEI_NODE_OBJECT) : NULL;
        return data ? read_embedded(reader, data, key, desc) : (cei_map_picture){0};
    }

    uint32_t key_bits = 0;
    memcpy(&key_bits, &key, sizeof key_bits);
    const uint64_t use = CEI_USE_PICTURE | (uint64_t)wrap << 8 | (uint64_t)key_bits << 32;
    cei_map_picture *picture = NULL;
    if (cei_load_resolve(source, name, &path))
        picture = cei_load_recall(&reader->load, path.text, use, sizeof *picture);
    if (!picture) return (cei_map_picture){0};
    ce_image image;
    if (!picture->texture.id && cei_load_image(source, path.text, &image))
        *picture = upload(reader, source, &image, key, desc);
    return *picture;
}
