#!/usr/bin/env bash
# ./dev new, from a copy of Cadence that has only what the command needs.
# shellcheck source=tests/sdk/common.sh
source "$CE_SOURCE/tests/sdk/common.sh"

clone="$scratch/a clone"
mkdir -p "$clone/cmake"
cp "$CE_SOURCE/dev" "$clone"
cp -r "$CE_SOURCE/cmake/template" "$clone/cmake"

# The SDK of this build stands in for the one that `dev sdk` would make, and a flag for the display.
new_project_works_as_printed() {
    local project="Zoë's 2nd (R&D) *game"
    "$clone/dev" new "$project" >printed
    cmake --install "$CE_BUILD" --config "$CE_CONFIG" --prefix "$clone/build/sdk/linux" >/dev/null
    sed -n 's/^    //p' printed >commands
    expect_text "cadence/dev sdk linux" "$(cat commands)"
    sed -E '/dev sdk/d; s|^build/[^ ]+|& --headless --ticks 2|' commands | bash -e

    cd "$project"
    [[ -f build/linux/pack/zoes_2nd_r_d_game-0.1.0-linux.tar.gz ]] || fail "$(ls build/linux/pack)"
    expect_text ".title = \"Zoë's 2nd (R&D) game\"" "$(cat src/game.c)"

    local test=build/linux/zoes_2nd_r_d_game_test
    cp "$CE_SOURCE/examples/first_game/assets/glow.png" build/linux/hero.png
    refused "$test"
    expect_text "pixels differ" "$output"
    [[ -f tests/golden/first_star.diff.png ]] || fail "there is no picture of the difference"
    git init --quiet
    expect_no_text .png "$(git status --short --untracked-files -- tests/golden/*.*.png)"
    expect_no_text cadence "$(git status --short)"
    "$test" --accept
    "$test"
}

new_project_gets_a_usable_name_or_is_refused() {
    local folder name
    while IFS='=' read -r folder name; do
        "$clone/dev" new "$folder" >/dev/null
        expect_text "add_executable($name src/main.c)" "$(cat "$folder/CMakeLists.txt")"
    done <<'END'
deep/er/Space-Race/=space_race
test=test_game
狐=game
./-x=x
my_game_2=my_game_2
END
    mkdir empty
    (cd empty && "$clone/dev" new . >/dev/null)
    [[ -f empty/.gitignore && -x empty/cadence/dev ]] || fail "$(ls -A empty)"

    mkdir used
    echo mine >used/.hidden
    refused "$clone/dev" new used
    expect_text "is not empty" "$output"
    refused "$clone/dev" new used/.hidden
    expect_text "is not a folder" "$output"
    [[ $(ls -A used) == .hidden && $(cat used/.hidden) == mine ]] || fail "it changed the folder"
    for folder in "a;b" "C# game" "a]b" 'a\b' $'a\nb'; do
        refused "$clone/dev" new "$folder"
        expect_text "CMake cannot build" "$output"
    done
    refused "$clone/dev" new --help
    refused "$clone/dev" new ""
    [[ ! -e "a;b" && ! -e --help ]] || fail "it made a folder that it refused"
}

"$1"
