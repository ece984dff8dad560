# Cadence only shapes with HarfBuzz, and FreeType draws.
target_compile_definitions(library PRIVATE
  HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_GETENV HB_NO_MATH)
if(NOT WIN32)
  # With these it maps an installed font, and does not read it whole.
  target_compile_definitions(library PRIVATE HAVE_MMAP HAVE_PTHREAD HAVE_SYS_MMAN_H HAVE_UNISTD_H)
endif()
if(NOT MSVC)
  target_compile_options(library PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics)
endif()
if(MINGW)
  target_compile_options(library PRIVATE -Wa,-mbig-obj)
endif()
