# Cadence gives HarfBuzz fonts in memory, and only shapes with it.
target_compile_definitions(library PRIVATE
  HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_GETENV HB_NO_MATH HB_NO_MMAP HB_NO_OPEN)
if(NOT WIN32)
  target_compile_definitions(library PRIVATE HAVE_PTHREAD)
endif()
if(NOT MSVC)
  target_compile_options(library PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics)
endif()
if(MINGW)
  target_compile_options(library PRIVATE -Wa,-mbig-obj)
endif()
