#include "os/library.h"

#include <dlfcn.h>
#include <string.h>

cei_library *cei_library_open(const char *name) {
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

cei_library_function cei_library_find(cei_library *library, const char *name) {
    const void *address = dlsym(library, name);
    cei_library_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}
