target_include_directories(library PRIVATE "${SOURCE}/include")
# The threaded solver is not used, and includes a header that glibc has dropped.
list(FILTER sources EXCLUDE REGEX cpHastySpace)
