/* The clipboard on Wayland, where text goes from program to program through a pipe. GLFW would wait
 * without end for the other side, and be killed if that left early. So we have a data device of our
 * own. Some compositors send dropped files only to the newest one, so it takes those too. */
#include "backend/glfw/wayland.h"

#include "os/pipe.h"

#include <ce/clipboard.h>
#include <ce/clock.h>
#include <ce/memory.h>

#include <ctype.h>
#include <stdlib.h>

#define SILENCE_NS CE_SECOND        /* For each piece of a text. */
#define TRANSFER_NS (4 * CE_SECOND) /* For all of it. */
#define RECHECK_NS (CE_SECOND / 20) /* For an owner that was silent before. */

#define TEXT_TYPE "text/plain;charset=utf-8"
#define FILES_TYPE "text/uri-list"

/* A program that is being sent our text, as fast as it reads. */
typedef struct reader {
    int pipe;
    size_t sent;
} reader;

typedef struct cei_wayland_data {
    wl_proxy *device;
    wl_proxy *newest; /* The offer whose types are being listed. */
    bool has_text, has_files;
    wl_proxy *selection, *dragged, *dropped;
    bool is_silent; /* The selection's owner. */
    CE_ARRAY(char) received;

    wl_proxy *source; /* While the clipboard is ours. */
    char *copied;
    size_t copied_size;
    reader readers[16]; /* The oldest first. */
    size_t reader_count;
} cei_wayland_data;

static void destroy(const cei_wayland *wayland, wl_proxy **proxy, uint32_t opcode) {
    if (*proxy) wayland->lib.marshal(*proxy, opcode, NULL, 1, WL_MARSHAL_FLAG_DESTROY);
    *proxy = NULL;
}

static void drop_reader(cei_wayland_data *data, size_t index) {
    cei_pipe_close(data->readers[index].pipe);
    memmove(&data->readers[index], &data->readers[index + 1],
            (--data->reader_count - index) * sizeof(reader));
}

static void serve_readers(cei_wayland_data *data) {
    for (size_t i = data->reader_count; i-- > 0;) {
        reader *r = &data->readers[i];
        ptrdiff_t count = 1;
        while (count > 0 && r->sent < data->copied_size) {
            count = cei_pipe_write(r->pipe, data->copied + r->sent, data->copied_size - r->sent);
            if (count > 0) r->sent += (size_t)count;
        }
        if (count != 0) drop_reader(data, i);
    }
}

/* Reads into `received`, and ends that with a zero. CE_ERROR_IO if the other program is silent. */
static ce_result read_all(cei_wayland *wayland, int pipe, int64_t patience_ns) {
    cei_wayland_data *data = wayland->data;
    const int64_t deadline = ce_time_now() + TRANSFER_NS;
    data->received.count = 0;
    for (ptrdiff_t count = 1; count > 0; patience_ns = SILENCE_NS) {
        const size_t piece = 1 << 16;
        CE_TRY(CE_RESERVE(&wayland->window->allocator, &data->received,
                          data->received.count + piece + 1));
        const int64_t left = deadline - ce_time_now();
        count = cei_pipe_read(pipe, data->received.items + data->received.count, piece,
                              left < patience_ns ? left : patience_ns);
        if (count < 0)
            return ce_fail(CE_ERROR_IO, "the program that they come from does not answer");
        data->received.count += (size_t)count;
        if (data->received.count > CE_CLIPBOARD_LIMIT)
            return ce_fail(CE_ERROR_LIMIT, "the other program's text is over the limit of %d bytes",
                           CE_CLIPBOARD_LIMIT);
    }
    data->received.items[data->received.count] = '\0';
    return CE_OK;
}

static ce_result receive(cei_wayland *wayland, wl_proxy *offer, const char *type,
                         int64_t patience_ns) {
    int ends[2];
    if (!cei_pipe_open(ends))
        return ce_fail(CE_ERROR_LIMIT, "too many files are open to make a pipe");
    wayland->lib.marshal(offer, WL_DATA_OFFER_RECEIVE, NULL, 1, 0, type, ends[1]);
    wayland->lib.flush(wayland->display);
    cei_pipe_close(ends[1]);
    const ce_result result = read_all(wayland, ends[0], patience_ns);
    cei_pipe_close(ends[0]);
    return result;
}

/* A frozen program is no reason to end the game, so its clipboard counts as empty. */
ce_result cei_wayland_get_clipboard(cei_wayland *wayland, const char **text) {
    cei_wayland_data *data = wayland->data;
    *text = data && data->source ? data->copied : NULL;
    if (!data || data->source || !data->selection) return CE_OK;
    const ce_result result =
        receive(wayland, data->selection, TEXT_TYPE, data->is_silent ? RECHECK_NS : SILENCE_NS);
    data->is_silent = result == CE_ERROR_IO;
    if (result == CE_OK) *text = data->received.items;
    if (!data->is_silent) return result;
    cei_warn(&wayland->window->warnings,
             "nothing was pasted: the program that owns the clipboard does not answer");
    return CE_OK;
}

ce_result cei_wayland_set_clipboard(cei_wayland *wayland, const char *text) {
    static const char *const types[] = {TEXT_TYPE, "text/plain", "UTF8_STRING"};
    cei_wayland_data *data = wayland->data;
    if (!data) return CE_OK;
    char *copied = ce_copy_string(&wayland->window->allocator, text);
    if (!copied) return CE_ERROR_MEMORY;
    while (data->reader_count) drop_reader(data, 0);
    ce_free(&wayland->window->allocator, data->copied);
    data->copied = copied;
    data->copied_size = strlen(copied);

    destroy(wayland, &data->source, WL_DATA_SOURCE_DESTROY);
    data->source = cei_wayland_listen(
        wayland, wayland->lib.marshal(
                     wayland->data_manager, WL_DATA_DEVICE_MANAGER_CREATE_DATA_SOURCE,
                     cei_wayland_interface(wayland, "wl_data_source_interface"), 1, 0, NULL));
    if (!data->source) return ce_fail(CE_ERROR_MEMORY, "there is no memory to copy text");
    for (size_t i = 0; i < CE_COUNT_OF(types); i++)
        wayland->lib.marshal(data->source, WL_DATA_SOURCE_OFFER, NULL, 1, 0, types[i]);
    wayland->lib.marshal(data->device, WL_DATA_DEVICE_SET_SELECTION, NULL, 1, 0, data->source,
                         wayland->serial);
    wayland->lib.flush(wayland->display);
    return CE_OK;
}

/* Keeps the newest offer in `place` if it is wanted, in place of the one that was there. */
static void take_offer(const cei_wayland *wayland, wl_proxy **place, bool is_wanted) {
    cei_wayland_data *data = wayland->data;
    destroy(wayland, place, WL_DATA_OFFER_DESTROY);
    if (!is_wanted) destroy(wayland, &data->newest, WL_DATA_OFFER_DESTROY);
    *place = data->newest;
    data->newest = NULL;
}

void cei_wayland_data_handle(cei_wayland *wayland, cei_wayland_event event) {
    cei_wayland_data *data = wayland->data;
    const union wl_argument *arguments = event.arguments;
    if (cei_wayland_is(event, data->device, "data_offer")) {
        destroy(wayland, &data->newest, WL_DATA_OFFER_DESTROY);
        data->newest = cei_wayland_listen(wayland, (wl_proxy *)arguments[0].o);
        data->has_text = data->has_files = false;
    } else if (cei_wayland_is(event, data->newest, "offer")) {
        data->has_text |= strcmp(arguments[0].s, TEXT_TYPE) == 0;
        data->has_files |= strcmp(arguments[0].s, FILES_TYPE) == 0;
    } else if (cei_wayland_is(event, data->device, "selection")) {
        take_offer(wayland, &data->selection, arguments[0].o && data->has_text);
        data->is_silent = false;
    } else if (cei_wayland_is(event, data->device, "enter")) {
        const bool is_ours = (const void *)arguments[1].o == wayland->surface;
        take_offer(wayland, &data->dragged, is_ours && arguments[4].o && data->has_files);
        if (data->dragged)
            wayland->lib.marshal(data->dragged, WL_DATA_OFFER_ACCEPT, NULL, 1, 0, arguments[0].u,
                                 FILES_TYPE);
    } else if (cei_wayland_is(event, data->device, "leave")) {
        destroy(wayland, &data->dragged, WL_DATA_OFFER_DESTROY);
    } else if (cei_wayland_is(event, data->device, "drop")) {
        destroy(wayland, &data->dropped, WL_DATA_OFFER_DESTROY);
        data->dropped = data->dragged;
        data->dragged = NULL;
    } else if (cei_wayland_is(event, data->source, "send")) {
        if (data->reader_count == CE_COUNT_OF(data->readers)) drop_reader(data, 0);
        data->readers[data->reader_count++] = (reader){.pipe = arguments[1].h};
    } else if (cei_wayland_is(event, data->source, "cancelled")) {
        destroy(wayland, &data->source, WL_DATA_SOURCE_DESTROY);
    }
}

/* Turns "file://host/a%20b" into "/a b", in place. NULL for any other address. */
static const char *to_path(char *address) {
    char *path = strncmp(address, "file://", 7) == 0 ? strchr(address + 7, '/') : NULL;
    if (!path) return NULL;
    char *to = path;
    for (const char *from = path; *from; from++) {
        const bool is_escape =
            *from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
        *to++ = is_escape ? (char)strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from;
        if (is_escape) from += 2;
    }
    *to = '\0';
    return path;
}

static void send_dropped_files(cei_wayland *wayland) {
    cei_wayland_data *data = wayland->data;
    if (receive(wayland, data->dropped, FILES_TYPE, SILENCE_NS) != CE_OK) {
        cei_warn(&wayland->window->warnings, "no files were dropped: %s", ce_error_message());
        return;
    }
    for (char *line = data->received.items, *next; *line; line = next) {
        char *end = line + strcspn(line, "\r\n");
        next = end + strspn(end, "\r\n");
        *end = '\0';
        const char *path = to_path(line);
        if (path) cei_window_send(wayland->window, (ce_event){.type = CE_EVENT_DROP, .text = path});
    }
}

/* Other compositors tell every device of a drop, and then GLFW has already sent the files. */
void cei_wayland_data_poll(cei_wayland *wayland) {
    cei_wayland_data *data = wayland->data;
    serve_readers(data);
    if (data->dropped && !wayland->window->has_dropped) send_dropped_files(wayland);
    destroy(wayland, &data->dropped, WL_DATA_OFFER_DESTROY);
    wayland->window->has_dropped = false;
}

ce_result cei_wayland_data_start(cei_wayland *wayland) {
    if (!wayland->seat || !wayland->data_manager) return CE_OK;
    wayland->data = ce_allocate(&wayland->window->allocator, sizeof *wayland->data);
    if (!wayland->data) return CE_ERROR_MEMORY;
    wayland->data->device = cei_wayland_listen(
        wayland, wayland->lib.marshal(wayland->data_manager, WL_DATA_DEVICE_MANAGER_GET_DATA_DEVICE,
                                      cei_wayland_interface(wayland, "wl_data_device_interface"), 1,
                                      0, NULL, wayland->seat));
    return wayland->data->device ? CE_OK
                                 : ce_fail(CE_ERROR_MEMORY, "there is no memory for the clipboard");
}

void cei_wayland_data_stop(cei_wayland *wayland) {
    cei_wayland_data *data = wayland->data;
    while (data->reader_count) drop_reader(data, 0);
    wl_proxy **offers[] = {&data->newest, &data->selection, &data->dragged, &data->dropped};
    for (size_t i = 0; i < CE_COUNT_OF(offers); i++)
        destroy(wayland, offers[i], WL_DATA_OFFER_DESTROY);
    destroy(wayland, &data->source, WL_DATA_SOURCE_DESTROY);
    cei_wayland_forget(wayland, &data->device);
    ce_free(&wayland->window->allocator, data->received.items);
    ce_free(&wayland->window->allocator, data->copied);
    ce_free(&wayland->window->allocator, data);
}
