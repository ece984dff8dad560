/* Here a program always has its starter's streams, and its arguments are bytes as they were given.
 */
#include "os/console.h"

void cei_console_attach(void) {}

void cei_console_alert(const char *title, const char *message) {
    (void)title, (void)message;
}

void cei_arguments_to_utf8(int argc, char **argv) {
    (void)argc, (void)argv;
}
