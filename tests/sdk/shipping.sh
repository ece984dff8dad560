#!/usr/bin/env bash
# The SDK on the pinned libraries, for the system CE_SYSTEM.
# shellcheck source=tests/sdk/user.sh
source "$CE_SOURCE/tests/sdk/user.sh"

# The game links every module, with no pkg-config and none of the libraries' headers.
own_game_packs_from_the_sdk() {
    install_and_move
    if grep -rIF -e "$CE_SOURCE/" -e "$CE_BUILD" -e "$CE_CACHE" -e "$scratch" "$sdk"; then
        fail "the SDK remembers where it was made"
    fi
    local game="mein Spiel für dich"
    new_project "$game" <<END
set(CMAKE_DISABLE_FIND_PACKAGE_PkgConfig ON)
find_package(ce CONFIG REQUIRED COMPONENTS assets audio fx gameplay physics scene ui)
add_executable(game "$CE_SOURCE/tests/sdk/game.c")
target_link_libraries(game PRIVATE ce::audio ce::fx ce::gameplay ce::physics ce::ui)
foreach(call ce_audio_create ce_map_load ce_particles_create ce_physics_create ce_tweens_create ce_ui_create)
  target_link_options(game PRIVATE LINKER:--require-defined=\${call})
endforeach()
ce_add_game(game NAME "Füchse \"&\" 狐" VERSION 1.2.3-beta ICON icon.png ASSETS art DESTINATION data)
END
    mkdir "$game/art"
    echo text >"$game/art/größe.txt"
    cp "$CE_SOURCE/examples/first_game/icon.png" "$game"
    configure "$game" -DCMAKE_BUILD_TYPE=Release -Werror=dev
    cmake --build "$game-build" --target game_pack
    "$CE_SOURCE/tests/sdk/check-pack" "$CE_SYSTEM" "$game-build/pack/game" 12

    cmake -E tar xf "$game-build/pack/game-1.2.3-beta-$CE_SYSTEM".*
    rm -r "$game" "$game-build" "$sdk"
    [[ -f game/data/größe.txt ]] || fail "the assets are wrong: $(ls -R game)"
    if [[ $CE_SYSTEM == linux ]]; then
        plays game/game
        return
    fi

    # Decompiling shows that the resources have the layouts that Windows reads.
    x86_64-w64-mingw32-windres -i game/game.exe -O rc >resources
    expect_text "PRODUCTVERSION 1, 2, 3, 0" "$(cat resources)"
    expect_text '"ProductVersion", "1.2.3-beta"' "$(cat resources)"
    expect_text '"ProductName", L"F\374chse ""&"" \x72d0"' "$(cat resources)"
    expect_text '"GLFW_ICON" 14 /* RT_GROUP_ICON */' "$(cat resources)"
    expect_text "0x474e5089" "$(cat resources)"
    plays game/game.exe "$CE_SOURCE/tests/wine" "$CE_BUILD/wine" run
}

"$1"
