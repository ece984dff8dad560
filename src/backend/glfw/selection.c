/* Reading the clipboard. On X11 that means asking the program that owns it, for which GLFW would
 * wait without end. So this asks by itself, as section 2 of the ICCCM describes, on a connection
 * whose events GLFW's poll does not take. */
#include "backend/glfw/x11.h"

#include "base/utf8.h"

#include <ce/clipboard.h>
#include <ce/clock.h>
#include <ce/memory.h>

#include <X11/Xatom.h>
#include <string.h>

#define SILENCE_NS CE_SECOND        /* For the answer, and for each piece of a long text. */
#define TRANSFER_NS (4 * CE_SECOND) /* For all of a paste. */
#define RECHECK_NS (CE_SECOND / 20) /* For a sign of life from an owner that was silent before. */
#define REST_NS (CE_MILLISECOND / 5)

typedef enum stage {
    STAGE_DONE,
    STAGE_ASKED,
    STAGE_IN_PIECES,
    STAGE_OURS /* GLFW is the owner, and cannot answer while we wait. */
} stage;

typedef struct cei_selection {
    const ce_allocator *allocator;
    Display *display, *glfw_display;
    Atom clipboard, utf8, incremental, targets;
    Window probe; /* Asks for a sign of life. */
    bool probing;

    /* The last request, which outlives a wait that gave up. */
    Window requestor, owner;
    stage stage;
    bool has_text;
    ce_result result;
    CE_ARRAY(char) text;
} cei_selection;

static Window create_window(Display *display) {
    return XCreateWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, InputOnly, NULL,
                         CWEventMask, &(XSetWindowAttributes){.event_mask = PropertyChangeMask});
}

static ce_result open_selection(cei_glfw_window *window) {
    if (window->selection) return CE_OK;
    Display *display = cei_x11_connect();
    if (!display) return ce_fail(CE_ERROR_PLATFORM, "cannot reach the X server for the clipboard");
    window->selection = ce_allocate(&window->allocator, sizeof *window->selection);
    if (!window->selection) {
        XCloseDisplay(display);
        return CE_ERROR_MEMORY;
    }
    *window->selection = (cei_selection){.allocator = &window->allocator,
                                         .display = display,
                                         .glfw_display = cei_glfw_display(),
                                         .clipboard = XInternAtom(display, "CLIPBOARD", False),
                                         .utf8 = XInternAtom(display, "UTF8_STRING", False),
                                         .incremental = XInternAtom(display, "INCR", False),
                                         .targets = XInternAtom(display, "TARGETS", False),
                                         .probe = create_window(display)};
    return CE_OK;
}

/* Keeps the text zero-terminated, and in UTF-8. */
static ce_result add_text(cei_selection *selection, const uint8_t *data, size_t size, bool latin) {
    if (size > CE_CLIPBOARD_LIMIT || selection->text.count + size > CE_CLIPBOARD_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the clipboard's text is over the limit of %d bytes",
                       CE_CLIPBOARD_LIMIT);
    CE_TRY(CE_RESERVE(selection->allocator, &selection->text,
                      selection->text.count + (latin ? 2 * size : size) + 1));
    char *next = selection->text.items + selection->text.count;
    for (size_t i = 0; i < size; i++) {
        if (latin) {
            next += cei_utf8_encode(data[i], next);
        } else {
            *next++ = (char)data[i];
        }
    }
    *next = '\0';
    selection->text.count = (size_t)(next - selection->text.items);
    selection->has_text = true;
    return CE_OK;
}

/* Deleting the property asks for the next piece. After a failure the pieces are still taken, or the
 * owner would be left waiting. */
static void take_property(cei_selection *selection, Atom property) {
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char *data = NULL;
    XGetWindowProperty(selection->display, selection->requestor, property, 0,
                       CE_CLIPBOARD_LIMIT / 4 + 1, True, AnyPropertyType, &type, &format, &count,
                       &left, &data);
    if (left > 0) XDeleteProperty(selection->display, selection->requestor, property);
    if (format == 8 && (type == selection->utf8 || type == XA_STRING) && selection->result == CE_OK)
        selection->result = add_text(selection, data, count, type == XA_STRING);
    if (data) XFree(data);
    if (selection->stage == STAGE_ASKED) {
        selection->stage = type == selection->incremental ? STAGE_IN_PIECES : STAGE_DONE;
    } else if (type != None && count == 0) {
        selection->stage = STAGE_DONE;
    }
}

/* Returns whether the event took the request further. */
static bool handle(cei_selection *selection, const XEvent *event) {
    if (selection->probing && event->xany.window == selection->probe) {
        selection->requestor = None;
        selection->stage = STAGE_DONE;
        return true;
    }
    if (event->xany.window != selection->requestor) return false;
    if (selection->stage == STAGE_ASKED && event->type == SelectionNotify) {
        if (event->xselection.property == None) {
            selection->stage = STAGE_DONE;
        } else {
            take_property(selection, event->xselection.property);
        }
        return true;
    }
    if (selection->stage != STAGE_IN_PIECES || event->type != PropertyNotify ||
        event->xproperty.state != PropertyNewValue)
        return false;
    take_property(selection, event->xproperty.atom);
    return true;
}

static Bool is_our_request(Display *display, XEvent *event, XPointer self) {
    (void)display;
    return event->type == SelectionRequest &&
           event->xselectionrequest.requestor == ((cei_selection *)(void *)self)->requestor;
}

static bool is_pending(const cei_selection *selection) {
    return selection->stage == STAGE_ASKED || selection->stage == STAGE_IN_PIECES;
}

/* Returns whether the request came to its end in time. */
static bool await_answer(cei_selection *selection, int64_t deadline) {
    int64_t patience = ce_time_now() + (selection->probing ? RECHECK_NS : SILENCE_NS);
    while (is_pending(selection)) {
        const int64_t now = ce_time_now();
        XEvent event;
        if (now < deadline && XPending(selection->display)) {
            XNextEvent(selection->display, &event);
            if (handle(selection, &event)) patience = ce_time_now() + SILENCE_NS;
        } else if (XCheckIfEvent(selection->glfw_display, &event, is_our_request,
                                 (XPointer)selection)) {
            selection->stage = STAGE_OURS;
        } else if (now >= deadline || now >= patience) {
            return false;
        } else {
            ce_time_sleep(REST_NS);
        }
    }
    return true;
}

/* A window that is still owed an answer is left to it, since an owner may die of answering to one
 * that is gone. The connection's end frees it. */
static bool ask(cei_selection *selection, Atom which, Atom target, int64_t deadline) {
    Display *display = selection->display;
    if (!selection->requestor || is_pending(selection))
        selection->requestor = create_window(display);
    selection->stage = STAGE_ASKED;
    selection->has_text = false;
    selection->result = CE_OK;
    selection->text.count = 0;
    XConvertSelection(display, which, target, selection->clipboard, selection->requestor,
                      CurrentTime);
    return await_answer(selection, deadline);
}

/* Whether the owner that we gave up on is alive. One that has woken may serve nobody until it has
 * finished that request. A new program may have its window's number, and answers only the probe. */
static bool is_alive_again(cei_selection *selection, int64_t deadline) {
    XConvertSelection(selection->display, selection->clipboard, selection->targets,
                      selection->clipboard, selection->probe, CurrentTime);
    selection->probing = true;
    const bool alive = await_answer(selection, deadline);
    selection->probing = false;
    return alive;
}

/* Returns whether the owner answered. */
static bool paste(cei_selection *selection) {
    const int64_t deadline = ce_time_now() + TRANSFER_NS;
    const Window owner = XGetSelectionOwner(selection->display, selection->clipboard);
    if (is_pending(selection) && owner == selection->owner && !is_alive_again(selection, deadline))
        return false;
    selection->owner = owner;
    if (!ask(selection, selection->clipboard, selection->utf8, deadline)) return false;
    if (selection->stage == STAGE_OURS || selection->has_text || selection->result != CE_OK)
        return true;
    return ask(selection, selection->clipboard, XA_STRING, deadline);
}

/* A frozen program is no reason to end the game, so its clipboard counts as empty. */
ce_result cei_window_get_clipboard(void *self, const char **text) {
    cei_glfw_window *window = self;
    *text = NULL;
    if (cei_glfw_display()) {
        CE_TRY(open_selection(window));
        cei_selection *selection = window->selection;
        if (!paste(selection)) {
            cei_warn(&window->warnings,
                     "nothing was pasted: the program that owns the clipboard does not answer");
            return CE_OK;
        }
        if (selection->has_text) *text = selection->text.items;
        if (selection->stage != STAGE_OURS) return selection->result;
    }
    *text = glfwGetClipboardString(window->handle);
    return CE_OK;
}

/* GLFW's end hands our clipboard to the manager and waits for that, unless we no longer own it. */
static void avoid_frozen_manager(cei_glfw_window *window) {
    Display *display = cei_glfw_display();
    if (!display) return;
    const Atom manager = XInternAtom(display, "CLIPBOARD_MANAGER", False);
    if (XGetSelectionOwner(display, manager) == None || open_selection(window) != CE_OK) return;
    cei_selection *selection = window->selection;
    const int64_t deadline = ce_time_now() + TRANSFER_NS;
    if (ask(selection, manager, selection->targets, deadline)) return;
    ask(selection, selection->clipboard, selection->targets, deadline);
    if (selection->stage == STAGE_OURS)
        XSetSelectionOwner(display, selection->clipboard, None, CurrentTime);
}

void cei_window_leave_clipboard(cei_glfw_window *window, bool ends_glfw) {
    if (ends_glfw) avoid_frozen_manager(window);
    if (!window->selection) return;
    XCloseDisplay(window->selection->display);
    ce_free(&window->allocator, window->selection->text.items);
    ce_free(&window->allocator, window->selection);
}
