#!/usr/bin/env bash
# The code in the manual. context/PAGE.h declares the names that a page's fragments take for granted.
# shellcheck source=tests/sdk/common.sh
source "$CE_SOURCE/tests/sdk/common.sh"

fence='```'

# extract PAGE writes its C code to NAME-1.c and so on.
extract() {
    local name context
    name=$(basename "$1" .md)
    context=$CE_SOURCE/tests/docs/context/$name.h
    [[ -f $context ]] || context=
    awk -v "out=$name" -v "context=$context" -f "$CE_SOURCE/tests/docs/extract.awk" "$1"
}

compile() {
    "$CC" -fsyntax-only "-I$CE_SOURCE/include" -std=c11 -pedantic-errors -Wall -Wno-unused -Werror "$@"
}

every_block_compiles() {
    local page
    for page in "$CE_SOURCE"/{README.md,docs/*.md}; do
        extract "$page"
        sed -n "/^ *${fence}c$/,/^ *$fence$/p" "$page" >>marked
    done
    cat ./*.c >all
    if grep -vE '^ *(```c?|//.*)?$' marked | grep -vxFf all; then fail "those lines were left out"; fi
    compile ./*.c
    "${CXX:-c++}" -fsyntax-only "-I$CE_SOURCE/include" "-I$CE_IMGUI/include" -Wall -Wno-unused -Werror ./*.cpp
    echo "$(grep -c '```c' marked) blocks compile."
}

# expect_refusal TEXT checks the page on stdin.
expect_refusal() {
    cat >page.md
    output=$({ extract page.md && compile page-*.c; } 2>&1) && fail "this passed: $(cat page.md)"
    expect_text "$1" "$output"
}

wrong_or_unmarked_code_fails() {
    local call='ce_draw_text(NULL, "Too few");'
    printf '%s\n' "${fence}c" '#include <ce/ce.h>' "$call" "$fence" | expect_refusal page.md:3:
    printf '%s\n' "${fence}c" '#include <ce/ce.h>' 'static void f(void) {' "    $call" '}' "$fence" |
        expect_refusal page.md:4:
    printf '%s\n' "$fence" "$call" "$fence" | expect_refusal "outside a block marked c"
    printf '%s\n' "    $call" | expect_refusal "outside a block marked c"
    printf '%s\n' "${fence}C" "$fence" | expect_refusal "unknown language C"
    printf '%s\n' "${fence}c" "$call" | expect_refusal "not closed"
}

tutorial_makes_a_game() {
    local page=$CE_SOURCE/docs/tutorial.md pictures
    cmake --install "$CE_BUILD" --config "$CE_CONFIG" --prefix "$scratch/cadence" >/dev/null
    mkdir assets
    read -ra pictures < <(sed -n 's|^cp \(.*\) ~/starfall/assets$|\1|p' "$page")
    cp "${pictures[@]/#/$CE_SOURCE/}" assets
    sed -n "/^${fence}cmake$/,/^$fence$/{//!p}" "$page" >CMakeLists.txt
    extract "$page"
    mv tutorial-2.c main.c
    cmake -S . -B out "-DCMAKE_PREFIX_PATH=$scratch/cadence"
    cmake --build out

    # With this seed, a star falls on the fox where it starts.
    local play=(out/starfall --headless --size 320x180 --step-ms 50 --seed 6)
    expect_text "Stars caught: 0" "$("${play[@]}" --ticks 20)"
    expect_text "Stars caught: 1" "$("${play[@]}" --ticks 240 --screenshot over.png)"
    # Three misses have ended the round by then, so nothing moves any more.
    "${play[@]}" --ticks 260 --concurrent --screenshot later.png
    cmp over.png later.png
}

"$1"
