#include "modules/assets/map/reader.h"

#include <string.h>

#define TYPES "string, int, float, bool, color, file, object, class, list"
#define LARGEST_EXACT ((int64_t)1 << 53)

static ce_properties read_typed(const cei_node *first);

static const char *keep_path(const cei_node *value, const char *name) {
    cei_load *load = value->document->load;
    if (!name[0] || strstr(name, "://")) return cei_load_keep_text(load, name);
    ce_path path;
    return cei_load_resolve(value, name, &path) ? cei_load_keep_text(load, path.text) : "";
}

/* `value` holds a scalar, or the members of a class or a list. */
static void read_value(const cei_node *value, ce_property *property) {
    const bool xml = value->document->xml;
    switch (property->type) {
    case CE_PROPERTY_STRING:
        property->text = cei_node_keep(value, NULL);
        break;
    case CE_PROPERTY_FILE:
        property->text = keep_path(value, cei_node_text(value, NULL, ""));
        break;
    case CE_PROPERTY_INT:
    case CE_PROPERTY_OBJECT:
        property->integer = cei_node_integer(value, NULL, 0, -LARGEST_EXACT, LARGEST_EXACT);
        property->number = (double)property->integer;
        break;
    case CE_PROPERTY_FLOAT:
        property->number = cei_node_number(value, NULL, 0);
        break;
    case CE_PROPERTY_BOOL:
        property->integer = cei_node_bool(value, NULL, false);
        break;
    case CE_PROPERTY_COLOR:
        property->color = cei_node_color(value, NULL, property->color);
        break;
    case CE_PROPERTY_CLASS:
        if (value->kind != CEI_NODE_OBJECT)
            cei_node_fail(value, CE_ERROR_FORMAT, "the value of a class must be an object");
        property->members = xml ? cei_read_properties(value) : cei_read_old_properties(value, NULL);
        break;
    case CE_PROPERTY_LIST:
        if (!xml && (value->kind != CEI_NODE_ARRAY ||
                     (value->first && value->first->kind != CEI_NODE_OBJECT)))
            cei_node_fail(value, CE_ERROR_FORMAT,
                          "the value of a list must be an array of objects");
        property->members = read_typed(xml ? cei_node_first(value, "", "item") : value->first);
        break;
    }
}

/* In XML, members and text of several lines are the element's content. */
static const cei_node *value_of(const cei_node *node, ce_property_type type) {
    const cei_node *value = cei_node_find(node, "value");
    if (!node->document->xml) return value;
    if (type == CE_PROPERTY_CLASS || type == CE_PROPERTY_LIST) return node;
    if (value && value->text[0]) return value;
    return !value && node->text[0] ? node : NULL;
}

static ce_properties read_typed(const cei_node *first) {
    if (!first) return (ce_properties){0};
    const size_t count = cei_node_count(first);
    ce_property *items = cei_load_keep(first->document->load, count, sizeof *items);
    if (!items) return (ce_properties){0};
    ce_property *property = items;
    for (const cei_node *node = first; node; node = cei_node_next(node), property++) {
        *property =
            (ce_property){cei_node_keep(node, "name"), cei_node_keep(node, "propertytype"),
                          (ce_property_type)cei_node_choice(node, "type", TYPES), .text = ""};
        const cei_node *value = value_of(node, property->type);
        if (value) read_value(value, property);
    }
    return (ce_properties){items, count, NULL};
}

static ce_property_type guess_type(const cei_node *value) {
    if (value->kind == CEI_NODE_BOOL) return CE_PROPERTY_BOOL;
    if (value->kind == CEI_NODE_OBJECT) return CE_PROPERTY_CLASS;
    if (value->kind == CEI_NODE_ARRAY) return CE_PROPERTY_LIST;
    if (value->kind != CEI_NODE_NUMBER) return CE_PROPERTY_STRING;
    return strpbrk(value->text, ".eE") || strlen(value->text) > 15 ? CE_PROPERTY_FLOAT
                                                                   : CE_PROPERTY_INT;
}

/* The members of a class in JSON have this form too, with no types. */
ce_properties cei_read_old_properties(const cei_node *values, const cei_node *types) {
    size_t count = 0;
    for (const cei_node *value = values->first; value; value = value->next) count++;
    ce_property *items = cei_load_keep(values->document->load, count, sizeof *items);
    if (!items) return (ce_properties){0};
    ce_property *property = items;
    /* Tiled writes both in one order, which spares a search for each. */
    const cei_node *type = types ? types->first : NULL;
    for (const cei_node *value = values->first; value; value = value->next, property++) {
        *property = (ce_property){cei_load_keep_text(values->document->load, value->name), "",
                                  guess_type(value), .text = ""};
        if (type && strcmp(type->name, value->name) == 0) {
            property->type = (ce_property_type)cei_node_choice(type, NULL, TYPES);
            type = type->next;
        }
        read_value(value, property);
    }
    return (ce_properties){items, count, NULL};
}

ce_properties cei_read_properties(const cei_node *owner) {
    const cei_node *all = cei_node_find(owner, "properties");
    if (!all) return (ce_properties){0};
    if (owner->document->xml) return read_typed(cei_node_first(all, "", "property"));
    if (all->kind == CEI_NODE_OBJECT)
        return cei_read_old_properties(all, cei_node_find(owner, "propertytypes"));
    return read_typed(cei_node_first(owner, "properties", ""));
}
