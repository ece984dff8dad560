add_library(ce_test_player STATIC player.c)
target_link_libraries(ce_test_player PUBLIC ce_test_support)

foreach(name actions bindings_file clipboard focus input input_random pads rebinding)
  ce_add_test(${name})
  target_link_libraries(test_${name} PRIVATE ce_test_player)
endforeach()
target_link_options(test_bindings_file PRIVATE -Wl,--wrap=ce_file_write)

# These open a window.
ce_add_test(glfw_devices)
target_link_libraries(test_glfw_devices PRIVATE ce_test_player ce_test_programs ${CE_LINK_LIBRARIES})
foreach(call GetGamepadState GetJoystickGUID UpdateGamepadMappings GetMonitors GetVideoMode
    GetMonitorPos)
  target_link_options(test_glfw_devices PRIVATE LINKER:--wrap=glfw${call})
endforeach()

# These are about X11's selections, grabs and keyboard maps.
if(NOT WIN32)
  foreach(name glfw_clipboard glfw_keyboard)
    ce_add_test(${name})
    target_link_libraries(test_${name} PRIVATE ce_test_player ce_test_programs)
  endforeach()
  target_link_options(test_glfw_clipboard PRIVATE -Wl,--wrap=ce_time_now,--wrap=ce_time_sleep)
endif()
