#!/usr/bin/env bash
# The installed SDK.
# shellcheck source=tests/sdk/user.sh
source "$CE_SOURCE/tests/sdk/user.sh"

play_first_game() {
    cp -r "$CE_SOURCE/examples/first_game" "my game"
    build "my game"
    rm -r "my game" "$sdk"
    plays "my game-build/first_game"
}

moved_sdk_plays_first_game() {
    install_and_move
    if grep -rIF -e "$CE_SOURCE/" -e "$CE_BUILD" -e "$scratch" "$sdk"; then
        fail "the SDK remembers where it was made"
    fi
    if grep -riE 'glad|stb|cglm|cmocka' "$sdk"/lib*/{cmake/ce/ce-targets*,pkgconfig}; then
        fail "the SDK's users need a package that only its build should"
    fi
    play_first_game
}

every_example_builds_alone() {
    install_and_move
    local example
    for example in "$CE_SOURCE"/examples/*/; do
        cp -r "$example" .
        build "$(basename "$example")" -Werror=dev
    done
}

pkg_config_links_a_game() {
    install_and_move
    read_pkg_config --modversion ce
    [[ ${flags[0]} == "$CE_VERSION" ]] || fail "pkg-config gives the version ${flags[0]}"
    read_pkg_config --cflags --libs ce
    "$CC" "$CE_SOURCE/tests/sdk/game.c" "${flags[@]}" -o game
    plays game
}

module_links_by_cmake_and_by_pkg_config() {
    install_and_move
    new_project menu <<END
find_package(ce CONFIG REQUIRED COMPONENTS ui)
if(NOT ce_ui_FOUND)
  message(FATAL_ERROR "The package did not say that it found ui.")
endif()
add_executable(menu "$CE_SOURCE/tests/sdk/menu.c")
target_link_libraries(menu PRIVATE ce::ui)
END
    build menu
    plays menu-build/menu

    read_pkg_config --cflags --libs ce-ui
    "$CC" "$CE_SOURCE/tests/sdk/menu.c" "${flags[@]}" -o linked
    plays linked

    # The core alone has none of it.
    read_pkg_config --cflags --libs ce
    refused "$CC" "$CE_SOURCE/tests/sdk/menu.c" "${flags[@]}" -o unlinked
    expect_text ce_ui_create "$output"
}

archive_is_a_whole_sdk() {
    cpack --config "$CE_BUILD/CPackConfig.cmake" -C "$CE_CONFIG" -B "$scratch/packed"
    tar -xf packed/cadence-"$CE_VERSION"-*.tar.gz
    mv cadence-"$CE_VERSION"-* "$sdk"
    local licences=$sdk/share/licenses/ce
    cmp "$CE_SOURCE/LICENSE" "$licences/LICENSE"
    expect_text "Bitstream" "$(cat "$licences/DejaVu.txt")"
    expect_text "Sean Barrett" "$(cat "$licences/stb.txt")"
    expect_text "Recep Aslantas" "$(cat "$licences/cglm.txt")"
    expect_text "David Herberth" "$(cat "$licences/glad.txt")"
    play_first_game
}

host_keeps_its_own_stb_and_glad() {
    install_and_move
    cp -r "$CE_SOURCE/tests/sdk/host" .
    build host
    plays host-build/host
}

library_links_into_a_shared_object() {
    install_and_move
    read_pkg_config --cflags --libs ce
    "$CC" -shared -fPIC -Dmain=play "$CE_SOURCE/tests/sdk/game.c" -o libgame.so -Wl,--no-undefined,-z,text \
        -Wl,--whole-archive "$sdk"/lib*/libce.a -Wl,--no-whole-archive "${flags[@]}"
    echo 'int play(int, char **); int main(int c, char **v) { return play(c, v); }' >loader.c
    "$CC" loader.c "$scratch/libgame.so" -o loader
    plays loader
}

symbols_are_prefixed() {
    install_and_move
    nm --extern-only --defined-only --portability "$sdk"/lib*/*.a | awk '!/:$/ && NF { print $1 }' \
        >symbols
    grep -qx ce_main symbols || fail "nm did not list ce_main"
    if grep -vE '^cei?_' symbols; then fail "those symbols start with neither ce_ nor cei_"; fi
}

headers_stand_alone() {
    install_and_move
    diff -r "$CE_SOURCE/include" "$sdk/include"
    local header strict=(-fsyntax-only "-I$sdk/include" -Werror -Wall -Wextra -Wconversion -Wshadow
        -pedantic-errors -Wundef -Wcast-qual -Wdouble-promotion -Wredundant-decls)
    mkdir units
    for header in "$sdk"/include/ce/{,*/}*.h; do
        # Twice, to try its guard. ISO C forbids a unit that declares nothing.
        printf '#include <%s>\n' "${header#"$sdk"/include/}"{,} >"units/${header##*/}.c"
        echo 'extern int declared;' >>"units/${header##*/}.c"
    done
    "$CC" -std=c11 -Wstrict-prototypes "${strict[@]}" units/*.c
    "${CXX:-c++}" -x c++ -std=c++11 "${strict[@]}" units/*.c
    "${CXX:-c++}" -x c++ -std=c++20 "${strict[@]}" units/ce.h.c

    # Comments may speak of these; code may not.
    local private='_Atomic|stdatomic|\batomic_[a-z]|\b(E?GL|GLFW|KHR|FT_|hb_|glm_)|\b(e?gl|glfw)[A-Z]'
    private+='|\b(glad|cglm|freetype|ft2build|vec[234]|mat[234])\b'
    for header in "$sdk"/include/ce/{,*/}*.h; do
        sed -zE 's#/\*([^*]|\*+[^*/])*\*+/##g' "$header" >code
        if grep -E "$private" code; then fail "${header##*/} shows a dependency"; fi
    done

    # A function declared outside extern "C" would be looked for under its C++ name.
    nm --extern-only --defined-only --portability "$sdk"/lib*/*.a |
        awk '$1 ~ /^ce_/ && $2 == "T" { print "auto use_" $1 " = &" $1 ";" }' >uses.cpp
    grep -h '#include' units/*.c >all.h
    "${CXX:-c++}" -c "-I$sdk/include" -include all.h uses.cpp
    nm --undefined-only --demangle uses.o >needed
    grep -qw ce_main needed || fail "nm did not list ce_main"
    grep -qw ce_ui_update needed || fail "nm did not list the modules' functions"
    if grep -F '(' needed; then fail "those functions have C++ linkage"; fi
}

package_refuses_what_it_lacks() {
    install_and_move
    new_project known <<END
find_package(ce $CE_VERSION EXACT CONFIG REQUIRED COMPONENTS ce OPTIONAL_COMPONENTS teapot)
find_package(ce CONFIG REQUIRED)
if(NOT TARGET ce::ce OR ce_teapot_FOUND OR DEFINED missing OR DEFINED libraries)
  message(FATAL_ERROR "The package left the wrong variables or targets.")
endif()
END
    configure known

    new_project component <<<'find_package(ce CONFIG REQUIRED COMPONENTS teapot)'
    refused configure component
    expect_text 'has no component "teapot"' "$output"

    new_project earlier <<<'find_package(ce 0.1 CONFIG REQUIRED)'
    configure earlier

    new_project version <<<'find_package(ce 999 CONFIG REQUIRED)'
    refused configure version
    expect_text "version: $CE_VERSION" "$output"

    without_module glfw3
    new_project library <<<'find_package(ce CONFIG REQUIRED)'
    refused configure library
    expect_text libglfw3-dev "$output"

    new_project optional <<'END'
find_package(ce CONFIG QUIET)
if(ce_FOUND OR TARGET ce::ce)
  message(FATAL_ERROR "The package was found without GLFW.")
endif()
END
    configure optional
}

assets_follow_their_folder() {
    install_and_move
    new_project game <<'END'
find_package(ce CONFIG REQUIRED)
add_executable(game main.c)
ce_add_game(game ASSETS "art [1]" ASSETS maps DESTINATION data/maps)
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY out)
END
    local art="game/art [1]" out=game-build/out
    echo 'int main(void) { return 0; }' >game/main.c
    mkdir -p "$art/deep" game/maps
    echo one | tee "$art/deep/a file" "$art/doomed" >game/maps/level
    ln -s nowhere "$art/.#lock"
    build game
    cmp "$art/deep/a file" "$out/deep/a file"
    cmp "$art/doomed" $out/doomed
    cmp game/maps/level $out/data/maps/level

    # A file of the same size that is older than its copy, as after `mv`, counts as a change too.
    echo two | tee "$art/deep/a file" >"$art/new"
    touch -d 2001-01-01 "$art/deep/a file"
    rm "$art/doomed" $out/data/maps/level
    cmake --build game-build --target game
    cmp "$art/deep/a file" "$out/deep/a file"
    cmp "$art/new" $out/new
    cmp game/maps/level $out/data/maps/level
    [[ ! -e $out/doomed ]] || fail "the copy of a deleted asset stayed"

    rm -r game/maps
    refused configure game
    expect_text "there is no folder" "$output"

    sed -i 's/ASSETS maps/maps/' game/CMakeLists.txt
    refused configure game
    expect_text "Usage: ce_add_game" "$output"
}

# refuses_game TEXT ARGUMENTS
refuses_game() {
    new_project game <<END
find_package(ce CONFIG REQUIRED)
add_executable(game "$CE_SOURCE/tests/sdk/game.c")
ce_add_game(game $2)
END
    refused configure game
    expect_text "$1" "$output"
}

wrong_version_or_icon_is_named() {
    install_and_move
    refuses_game 'the VERSION "one" is not like 1.2' "VERSION one"
    refuses_game "there is no icon" "ICON none.png"
    refuses_game "is not a PNG file" "ICON CMakeLists.txt"
    refuses_game "has 224x72 pixels" "ICON \"$CE_SOURCE/examples/first_game/assets/fox.png\""
    refuses_game "Usage: ce_add_game" NAME
}

# The game needs `outer`, which finds `inner` by a RUNPATH into a folder that is then deleted.
packed_archive_stands_for_its_folders() {
    install_and_move
    new_project "my game" <<END
find_package(ce CONFIG REQUIRED)
add_executable(game "$CE_SOURCE/tests/sdk/reader.c")
target_link_libraries(game PRIVATE ce::ce)
ce_add_game(game ASSETS data DESTINATION data ARCHIVE ASSETS notices DESTINATION licenses)
END
    mkdir -p "my game"/{data/art,notices}
    echo packed | tee "my game/data/art/Städte.txt" >"my game/notices/art.txt"
    configure "my game"
    LC_ALL=C cmake --build "my game-build" --target game_pack
    expect_text packed "$("my game-build/game")"
    mv "my game-build/pack/game" "the pack"
    rm -r "my game" "my game-build"
    [[ -f "the pack/licenses/art.txt" && ! -e "the pack/data" && ! -e "the pack/.ce-archive" ]] ||
        fail "the assets are wrong: $(ls -aR "the pack")"
    expect_text packed "$("the pack/game")"

    mkdir -p "the pack/data/art"
    echo loose >"the pack/data/art/städte.txt"
    expect_text loose "$("the pack/game")"
    truncate -s -9 "the pack/assets.ce.zip"
    expect_text "assets.ce.zip': the archive is damaged" "$("the pack/game")"
}

pack_holds_what_the_host_lacks() {
    install_and_move
    new_project "my game" <<END
find_package(ce CONFIG REQUIRED)
add_library(inner SHARED inner.c)
add_library(outer SHARED outer.c)
set_target_properties(inner PROPERTIES VERSION 1.2 SOVERSION 1)
target_link_libraries(outer PRIVATE inner)
add_executable(game "$CE_SOURCE/tests/sdk/game.c" use.c)
target_link_libraries(game PRIVATE ce::ce outer)
ce_add_game(game ASSETS art DESTINATION data ASSETS notices DESTINATION licenses)
END
    echo 'int inner(void) { return 0; }' >"my game/inner.c"
    echo 'int inner(void); int outer(void) { return inner(); }' >"my game/outer.c"
    echo 'int outer(void); int use(void) { return outer(); }' >"my game/use.c"
    mkdir -p "my game"/{art,notices} "my game-build/pack/game"
    echo text | tee "my game"/{"art/a file",notices/libinner.txt} >"my game-build/pack/game/stale"
    configure "my game"
    output=$(cmake --build "my game-build" --target game_pack 2>&1) || fail "$output"
    expect_text "no licence notice for libouter.so" "$output"
    expect_no_text "notice for libinner" "$output"
    expect_text "./dev sdk linux" "$output"

    local pack="$scratch/the pack" name
    mv "my game-build/pack/game" "$pack"
    rm -r "my game" "my game-build" "$sdk"
    plays "the pack/game"
    [[ -f "$pack/data/a file" && ! -e $pack/stale ]] || fail "the assets are wrong: $(ls -R "$pack")"

    output=$(ldd "$pack/game")
    for name in libinner.so libglfw.so libicudata.so; do
        expect_text "=> $pack/lib/$name" "$output"
    done
    expect_no_text /fallback/ "$output"
    [[ -f $pack/lib/fallback/libfreetype.so.6 ]] || fail "there is no FreeType to fall back on"
    if find "$pack" | grep -E '/(ld-|lib(c|m|stdc\+\+|gcc_s|X11|xcb|EGL|GLdispatch)\.so)'; then
        fail "those must come from the host"
    fi

    expect_text "Bitstream" "$(cat "$pack/licenses/ce/DejaVu.txt")"
    expect_text "Marcus Geelnard" "$(cat "$pack/licenses/libglfw.txt")"
    # GLib's notice only points to this text.
    expect_text "GNU LESSER GENERAL PUBLIC LICENSE" "$(cat "$pack/licenses/common/LGPL-2.1")"
}

"$1"
