# It is for tools, so a quick build counts for more than the last of its speed.
if(NOT MSVC)
  target_compile_options(library PRIVATE -O1 -fno-exceptions -fno-rtti -fno-threadsafe-statics)
  set_property(SOURCE "${SOURCE}/imgui_demo.cpp" PROPERTY COMPILE_OPTIONS -O0)
endif()
