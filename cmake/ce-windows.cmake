# What ce_add_game() adds to an executable for Windows.
cmake_policy(VERSION 3.22)

function(cei_quote_for_rc text result)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\"\"" text "${text}")
  set(${result} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Windows takes a PNG file as an icon's picture (type 3), listed by a group (type 14). GLFW gives its
# windows the group named GLFW_ICON. The bytes are written out, since resource compilers differ in
# the paths that they can open.
function(cei_describe_icon file side result)
  file(SIZE "${file}" size)
  file(READ "${file}" words HEX)
  string(REGEX REPLACE "(..)(..)" "0x\\2\\1,\n" words "${words}00")
  string(REGEX REPLACE ",\n(00)?$" "" words "${words}")
  math(EXPR sides "${side} % 256 * 257")
  set(${result} "1 3 {\n${words}}\nGLFW_ICON 14 {0, 1, 1, ${sides}, 0, 1, 32, ${size}L, 1}\n"
    PARENT_SCOPE)
endfunction()

function(cei_describe_version name version result)
  string(REGEX REPLACE "[^0-9.].*" "" numbers "${version}")
  string(REGEX MATCHALL "[0-9]+" numbers "${numbers}.0.0.0.0")
  list(SUBLIST numbers 0 4 numbers)
  list(JOIN numbers , numbers)
  cei_quote_for_rc("${name}" name)
  set(${result} "1 VERSIONINFO FILEVERSION ${numbers} PRODUCTVERSION ${numbers} FILEOS 4 FILETYPE 1 {
  BLOCK \"StringFileInfo\" {
    BLOCK \"040904B0\" {
      VALUE \"FileDescription\", ${name}
      VALUE \"FileVersion\", \"${version}\"
      VALUE \"ProductName\", ${name}
      VALUE \"ProductVersion\", \"${version}\"
    }
  }
  BLOCK \"VarFileInfo\" { VALUE \"Translation\", 0x409, 1200 }
}\n" PARENT_SCOPE)
endfunction()

# The game scales itself on each monitor, and its own calls of the C library take UTF-8 and long paths.
function(cei_describe_manifest result)
  set(settings "http://schemas.microsoft.com/SMI")
  set(${result} "1 24 {
\"<assembly xmlns='urn:schemas-microsoft-com:asm.v1' manifestVersion='1.0'>\",
\"<trustInfo xmlns='urn:schemas-microsoft-com:asm.v3'><security><requestedPrivileges>\",
\"<requestedExecutionLevel level='asInvoker'/></requestedPrivileges></security></trustInfo>\",
\"<compatibility xmlns='urn:schemas-microsoft-com:compatibility.v1'><application>\",
\"<supportedOS Id='{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}'/></application></compatibility>\",
\"<application xmlns='urn:schemas-microsoft-com:asm.v3'><windowsSettings>\",
\"<dpiAware xmlns='${settings}/2005/WindowsSettings'>true/pm</dpiAware>\",
\"<dpiAwareness xmlns='${settings}/2016/WindowsSettings'>PerMonitorV2, PerMonitor</dpiAwareness>\",
\"<longPathAware xmlns='${settings}/2016/WindowsSettings'>true</longPathAware>\",
\"<activeCodePage xmlns='${settings}/2019/WindowsSettings'>UTF-8</activeCodePage>\",
\"</windowsSettings></application></assembly>\"
}\n" PARENT_SCOPE)
endfunction()

function(cei_make_windows_game target name version icon icon_side)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_windows")
  cei_describe_manifest(manifest)
  cei_describe_version("${name}" "${version}" version)
  if(icon)
    cei_describe_icon("${icon}" ${icon_side} icon)
  endif()
  file(CONFIGURE OUTPUT "${stem}.rc" CONTENT "#pragma code_page(65001)\n@manifest@@version@@icon@" @ONLY)

  # On a laptop with two GPUs, the drivers choose the discrete one for a program that exports these.
  set(source "${stem}.c")
  if(NOT CMAKE_C_COMPILER_LOADED)
    set(source "${stem}.cpp")
  endif()
  file(CONFIGURE OUTPUT "${source}" CONTENT [[
#include <ce/base.h>
CE_EXTERN_C_BEGIN
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
CE_EXTERN_C_END
]])
  target_sources(${target} PRIVATE "${stem}.rc" "${source}")

  # The game starts at main() all the same.
  set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
  if(MSVC)
    target_link_options(${target} PRIVATE /ENTRY:mainCRTStartup /MANIFEST:NO)
  else()
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()
