# The pinned libraries. cmake/pinned downloads and builds them, and docs/building.md says when.
#
# cei_pin(NAME ...) takes the name that pkg-config knows the library by, and:
#
#   TITLE, VERSION  What messages call it. The title also names its licence notice.
#   FOR       The needs of packages.txt that it serves.
#   URL       The upstream archive.
#   DEBIAN    The source package of Debian 13 with the same release, or binary:PACKAGE.
#   SHA256    The accepted archives: upstream's, then Debian's if that differs.
#   UNPACK    Patterns for the only files to unpack.
#   NOTICE    Patterns for its licence files. A library that no game contains has none.
#   CREDIT    A sentence that its licence asks for beside those.
#   USES      The pinned libraries that it links. They stand above it.
#   ARCHIVES  The static libraries that it builds, in link order.
#   INCLUDES  Its header folders within include/, where that is not the folder itself.
#   DEFINES   Definitions that both it and its users are compiled with.
#   CXX       It needs the C++ runtime.
#   WINDOWS   The system libraries that it links there, beyond those that every program does.
#
# It is built by its own CMake project, in the folder PROJECT and with OPTIONS. With no PROJECT,
# cmake/pinned/recipe compiles SOURCES with PRIVATE_DEFINES, copies HEADERS to include/HEADER_FOLDER
# and includes SCRIPT.

cei_pin(zlib TITLE zlib VERSION 1.3.1 FOR link assets
  URL https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  DEBIAN zlib
  SHA256 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
         60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  NOTICE LICENSE
  ARCHIVES z
  SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
  HEADERS zconf.h zlib.h)

cei_pin(libpng TITLE libpng VERSION 1.6.48 FOR link
  URL https://github.com/pnggroup/libpng/archive/refs/tags/v1.6.48.tar.gz
  DEBIAN libpng1.6
  SHA256 b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0
  NOTICE LICENSE
  USES zlib
  ARCHIVES png16 DEFINES PNG_DISABLE_ADLER32_CHECK_SUPPORTED
  PROJECT . OPTIONS PNG_SHARED=OFF PNG_FRAMEWORK=OFF PNG_TESTS=OFF PNG_TOOLS=OFF)

cei_pin(libdeflate TITLE libdeflate VERSION 1.23 FOR link
  URL https://github.com/ebiggers/libdeflate/archive/refs/tags/v1.23.tar.gz
  DEBIAN libdeflate
  SHA256 1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f
  NOTICE COPYING
  ARCHIVES deflate
  SOURCES lib/adler32.c lib/crc32.c lib/deflate_decompress.c lib/utils.c lib/zlib_decompress.c
    lib/*/cpu_features.c
  HEADERS libdeflate.h)

cei_pin(freetype2 TITLE FreeType VERSION 2.13.3 FOR link
  URL https://download.savannah.gnu.org/releases/freetype/freetype-2.13.3.tar.xz
  DEBIAN freetype
  SHA256 0550350666d427c74daeb85d5ac7bb353acba5f76956395995311a9c6f063289
         686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de
  NOTICE LICENSE.TXT docs/FTL.TXT src/bdf/README src/pcf/README
  CREDIT "Portions of this software are copyright 2024 The FreeType Project (www.freetype.org)."
  USES libpng zlib
  ARCHIVES freetype INCLUDES freetype2
  PROJECT . OPTIONS FT_REQUIRE_ZLIB=ON FT_REQUIRE_PNG=ON FT_DISABLE_BZIP2=ON FT_DISABLE_HARFBUZZ=ON
    FT_DISABLE_BROTLI=ON DISABLE_FORCE_DEBUG_POSTFIX=ON)

cei_pin(harfbuzz TITLE HarfBuzz VERSION 10.2.0 FOR link
  URL https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
  DEBIAN harfbuzz
  SHA256 620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227
  UNPACK */COPYING */src/*
  NOTICE COPYING
  ARCHIVES harfbuzz CXX
  SOURCES src/harfbuzz.cc HEADERS src/hb*.h SCRIPT harfbuzz.cmake)

cei_pin(icu-uc TITLE ICU VERSION 76.1 FOR link
  URL https://github.com/unicode-org/icu/releases/download/release-76-1/icu4c-76_1-src.tgz
  DEBIAN icu
  SHA256 dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e
  UNPACK */LICENSE */source/common/* */source/data/in/icudt76l.dat
  NOTICE LICENSE
  ARCHIVES icuuc CXX DEFINES U_STATIC_IMPLEMENTATION
  SOURCES source/common/*.cpp HEADERS source/common/unicode/*.h HEADER_FOLDER unicode
  PRIVATE_DEFINES U_COMMON_IMPLEMENTATION U_ENABLE_DYLOAD=0 U_CHARSET_IS_UTF8=1
    UCONFIG_NO_COLLATION=1 UCONFIG_NO_FILE_IO=1 UCONFIG_NO_FILTERED_BREAK_ITERATION=1
    UCONFIG_NO_FORMATTING=1 UCONFIG_NO_IDNA=1 UCONFIG_NO_LEGACY_CONVERSION=1 UCONFIG_NO_SERVICE=1
  SCRIPT icu.cmake)

# It uses vector instructions where NASM is installed.
cei_pin(libturbojpeg TITLE libjpeg-turbo VERSION 2.1.5 FOR link
  URL https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/2.1.5.tar.gz
  DEBIAN libjpeg-turbo
  SHA256 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c
  NOTICE LICENSE.md README.ijg
  CREDIT "This software is based in part on the work of the Independent JPEG Group."
  ARCHIVES turbojpeg
  PROJECT . OPTIONS ENABLE_SHARED=OFF WITH_CRT_DLL=ON)

cei_pin(glfw3 TITLE GLFW VERSION 3.4 FOR link
  URL https://github.com/glfw/glfw/archive/refs/tags/3.4.tar.gz
  DEBIAN glfw3
  SHA256 c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01
  NOTICE LICENSE.md
  ARCHIVES glfw3
  SOURCES src/*.c HEADERS include/GLFW SCRIPT glfw.cmake)

cei_pin(sdl2 TITLE SDL VERSION 2.32.4 FOR link
  URL https://github.com/libsdl-org/SDL/releases/download/release-2.32.4/SDL2-2.32.4.tar.gz
  DEBIAN libsdl2
  SHA256 f15b478253e1ff6dac62257ded225ff4e7d0c5230204ac3450f1144ee806f934
         d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
  UNPACK */LICENSE.txt */include/* */src/*
  NOTICE LICENSE.txt src/hidapi/LICENSE-orig.txt
  ARCHIVES SDL2 INCLUDES SDL2 WINDOWS winmm dxguid
  SOURCES src/*.c src/atomic/*.c src/events/SDL_events.c src/file/*.c src/hidapi/*.c
    src/joystick/*.c src/joystick/hidapi/*.c src/joystick/virtual/*.c src/stdlib/*.c src/thread/*.c
  HEADERS include/*.h HEADER_FOLDER SDL2 SCRIPT sdl.cmake)

# glad's generator needs Python, so this is the header that it made for GLFW.
cei_pin(glad TITLE glad VERSION 2.0-glfw3.4 FOR build
  URL https://github.com/glfw/glfw/archive/refs/tags/3.4.tar.gz
  DEBIAN glfw3
  SHA256 c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01
  HEADERS deps/glad/gl.h HEADER_FOLDER glad)

cei_pin(stb TITLE stb VERSION 5c20573 FOR build
  URL https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
  DEBIAN libstb
  SHA256 cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3
         a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74
  NOTICE LICENSE
  HEADERS stb_image.h stb_image_write.h)

cei_pin(cglm TITLE cglm VERSION 0.9.6 FOR build
  URL https://github.com/recp/cglm/archive/refs/tags/v0.9.6.tar.gz
  DEBIAN cglm
  SHA256 be5e7d384561eb0fca59724a92b7fb44bf03e588a7eae5123a7d796002928184
  NOTICE LICENSE
  HEADERS include/cglm)

# Debian's source package has only outlines, which FontForge would have to compile.
cei_pin(dejavu TITLE DejaVu VERSION 2.37 FOR build
  URL https://github.com/dejavu-fonts/dejavu-fonts/releases/download/version_2_37/dejavu-fonts-ttf-2.37.tar.bz2
  DEBIAN binary:fonts-dejavu-core
  SHA256 fa9ca4d13871dd122f61258a80d01751d603b4d3ee14095d65453b4e846e17d7
         86635b3d25b3655fc11cb3ecc3af59f0bf19643b02b94f2de48bd10253cdba12
  NOTICE LICENSE usr/share/doc/*/copyright
  HEADERS ttf/DejaVuSans.ttf usr/share/fonts/*/*/DejaVuSans.ttf)

cei_pin(expat TITLE Expat VERSION 2.9.0 FOR assets
  URL https://github.com/libexpat/libexpat/archive/refs/tags/R_2_9_0.tar.gz
  DEBIAN expat
  SHA256 6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27
  UNPACK */expat/*
  NOTICE expat/COPYING
  ARCHIVES expat DEFINES XML_STATIC
  PROJECT expat OPTIONS EXPAT_SHARED_LIBS=OFF EXPAT_BUILD_DOCS=OFF EXPAT_BUILD_EXAMPLES=OFF
    EXPAT_BUILD_TESTS=OFF EXPAT_BUILD_TOOLS=OFF)

# Only the tests compress, so a game links none of that half.
cei_pin(libzstd TITLE Zstandard VERSION 1.5.7 FOR assets
  URL https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
  DEBIAN libzstd
  SHA256 eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3
         0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
  UNPACK */LICENSE */lib/*
  NOTICE LICENSE
  ARCHIVES zstd
  SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c HEADERS lib/zstd.h lib/zstd_errors.h
  PRIVATE_DEFINES ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0 DYNAMIC_BMI2=0)

# Debian 12 has no package of it, so builds on the system's libraries take it from here too.
cei_pin(miniaudio TITLE miniaudio VERSION 0.11.22 FOR audio
  URL https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz
  DEBIAN miniaudio
  SHA256 bcb07bfb27e6fa94d34da73ba2d5642d4940b208ec2a660dbf4e52e6b7cd492f
         c16866ce5071744f60874f9b0e0c2dbee2dfea96ac2c43a06a02cd1df23a019c
  UNPACK */LICENSE */miniaudio.h
  NOTICE LICENSE
  HEADERS miniaudio.h)

cei_pin(ogg TITLE libogg VERSION 1.3.5 FOR audio
  URL https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
  DEBIAN libogg
  SHA256 c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
  NOTICE COPYING
  ARCHIVES ogg
  PROJECT . OPTIONS INSTALL_DOCS=OFF)

cei_pin(vorbis TITLE libvorbis VERSION 1.3.7 FOR audio
  URL https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
  DEBIAN libvorbis
  SHA256 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
  NOTICE COPYING
  USES ogg
  ARCHIVES vorbisfile vorbisenc vorbis
  PROJECT .)

# Only a game that links ce::dear_imgui contains it.
cei_pin(imgui TITLE ImGui VERSION 1.90.1 FOR imgui
  URL https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
  DEBIAN imgui
  SHA256 21dcc985bb2ae8fe48047c86135dbc438d6980a8f2e08babbda5be820592f282
         ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
  NOTICE LICENSE.txt
  ARCHIVES imgui CXX DEFINES IMGUI_USE_WCHAR32 ImTextureID=ImU64
  SOURCES imgui*.cpp HEADERS im*.h SCRIPT imgui.cmake)

cei_pin(cmocka TITLE CMocka VERSION 1.1.7 FOR test
  URL https://cmocka.org/files/1.1/cmocka-1.1.7.tar.xz
  DEBIAN cmocka
  SHA256 810570eb0b8d64804331f82b29ff47c790ce9cd6b163e98d47a4807047ecad82
  ARCHIVES cmocka DEFINES CMOCKA_STATIC
  PROJECT . OPTIONS WITH_EXAMPLES=OFF CMAKE_DISABLE_FIND_PACKAGE_Doxygen=ON)

cei_pin(jansson TITLE Jansson VERSION 2.14 FOR test
  URL https://github.com/akheron/jansson/archive/v2.14.tar.gz
  DEBIAN jansson
  SHA256 c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b
  ARCHIVES jansson
  PROJECT . OPTIONS JANSSON_BUILD_DOCS=OFF JANSSON_EXAMPLES=OFF JANSSON_WITHOUT_TESTS=ON)
