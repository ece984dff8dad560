#!/usr/bin/env bash
# Cadence built from its source by another project.
# shellcheck source=tests/sdk/common.sh
source "$CE_SOURCE/tests/sdk/common.sh"

# A copy of the working tree, so that changes that are not yet committed are tested.
copy_source() {
    mkdir "$1"
    cp -r "$CE_SOURCE"/{.gitignore,CMakeLists.txt,LICENSE,cmake,examples,include,src,tests} "$1"
}

# A parent needs nothing that only our tests do. It makes its own checks as it is configured.
configure_parent() {
    without_module cmocka
    cmake -S "$CE_SOURCE/tests/sdk/parent" -B "a parent" -Werror=dev "$@"
}

# FetchContent ends in add_subdirectory too, so the next test builds for both.
add_subdirectory_leaves_the_parent_alone() {
    copy_source "third party"
    configure_parent "-DCADENCE_FOLDER=$scratch/third party"
    expect_text "libce.a" "$(cmake --build "a parent" --target game -- -t commands)"
    configure_parent -DBUILD_SHARED_LIBS=ON
    expect_text "libce.so" "$(cmake --build "a parent" --target game -- -t commands)"
}

fetch_content_builds_a_game() {
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
    copy_source origin
    git -C origin init --quiet --initial-branch main
    git -C origin add --all
    git -C origin -c user.name=Test -c user.email=test@example.com commit --quiet --message Cadence
    configure_parent "-DCADENCE_URL=file://$scratch/origin"
    cmake --build "a parent"
    plays "a parent/game"
    cmp "$CE_SOURCE/tests/sdk/parent/assets/note.txt" "a parent/note.txt"
    cmake --install "a parent" --prefix "$scratch/installed"
    [[ ! -e installed ]] || fail "Cadence added to its parent's installation"
}

missing_packages_are_named() {
    without_module glfw3 icu-uc cmocka
    refused cmake -S "$CE_SOURCE" -B build -DCE_GLAD_PROGRAM=/bin/true -DCE_DEFAULT_FONT=/no/font
    local package
    for package in libglfw3-dev libicu-dev python3-glad fonts-dejavu-core; do
        expect_text "$package" "$output"
    done
    expect_no_text libharfbuzz-dev "$output"
    expect_no_text libcmocka-dev "$output"

    refused cmake -S "$CE_SOURCE" -B build -DCE_BUILD_TESTS=ON
    expect_text libcmocka-dev "$output"
}

imgui_is_left_out_without_its_source_or_a_compiler() {
    local configure=(cmake -S "$CE_SOURCE" -B build -DCE_BUILD_BENCHMARKS=OFF)
    expect_text "a C++ compiler (on Debian" "$(CXX=/no/compiler "${configure[@]}")"
    expect_text "ImGui 1.90.1 (CE_DOWNLOAD is off)" \
        "$(CE_CACHE=$scratch/empty "${configure[@]}" -UCMAKE_CXX_COMPILER)"
    output=$(cmake --build build -- -t targets all)
    expect_text bin/hello "$output"
    expect_no_text bin/imgui "$output"
}

# For a system of no name, so that no time goes into packing the host's libraries.
only_a_game_with_imgui_gets_its_notice() {
    local game
    for game in hello imgui; do
        cat "$CE_BUILD/examples/$game/CMakeFiles/${game}_game-$CE_CONFIG.cmake" - >"$game.cmake" <<END
set(pack [==[$scratch/$game]==])
set(system Generic)
END
        cmake "-DSETTINGS=$scratch/$game.cmake" -P "$CE_SOURCE/cmake/ce-pack.cmake"
    done
    expect_text "Omar Cornut" "$(cat imgui/licenses/ce/ImGui.txt)"
    output=$(ls hello/licenses/ce)
    expect_text stb.txt "$output"
    expect_no_text ImGui "$output"
}

"$1"
