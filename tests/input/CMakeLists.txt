add_library(ce_test_player STATIC player.c window.c)
target_link_libraries(ce_test_player PUBLIC ce_test_support)

foreach(name actions bindings_file clipboard focus injection input input_random pads rebinding text_input
    touch touch_controls)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_player)
endforeach()
target_link_options(test_bindings_file PRIVATE -Wl,--wrap=ce_file_write)

# These open a window.
ce_add_test(glfw_devices)
target_link_libraries(test_glfw_devices PRIVATE ce_test_player ce_test_programs ${CE_LINK_LIBRARIES})
foreach(call GetMonitors GetVideoMode GetMonitorPos GetMonitorName GetMonitorContentScale)
  target_link_options(test_glfw_devices PRIVATE LINKER:--wrap=glfw${call})
endforeach()

ce_add_test(sdl_pads)
target_link_libraries(test_sdl_pads PRIVATE ce_test_player ce_test_programs ${CE_LINK_LIBRARIES})
target_compile_definitions(test_sdl_pads PRIVATE GAMEPADS="$<TARGET_FILE:gamepads>")
add_dependencies(test_sdl_pads gamepads)

# A GLFW before 3.4 is built for one window system, which is X11 wherever the other tests run.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND (CE_PINNED OR CEI_glfw3_VERSION VERSION_GREATER_EQUAL 3.4))
  ce_add_test(wayland)
  target_link_libraries(test_wayland PRIVATE ce_test_player ce_test_programs)
  add_dependencies(test_wayland first_game)
endif()

# These are about X11's selections, grabs and keyboard maps.
if(NOT WIN32)
  foreach(name glfw_clipboard glfw_keyboard glfw_window)
    ce_add_test(${name})
    target_link_libraries(test_${name} PRIVATE ce_test_player ce_test_programs)
  endforeach()
  target_link_libraries(test_glfw_window PRIVATE ${CE_LINK_LIBRARIES})
  target_link_options(test_glfw_clipboard PRIVATE -Wl,--wrap=ce_time_now,--wrap=ce_time_sleep)
endif()
