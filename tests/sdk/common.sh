# shellcheck shell=bash
# What the scripts here share. CMakeLists.txt sets the CE_ variables. A test runs in an empty folder
# outside the tree, with no display.
set -euo pipefail

scratch=$(readlink -f "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

PATH=$CE_CMAKE_FOLDER:$PATH
unset DISPLAY WAYLAND_DISPLAY DESTDIR CMAKE_BUILD_TYPE
# Under a Git hook, these would point the scratch repository's commands at the project's own.
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
# CTest gives each test one core.
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=1
# No test reaches the network.
export CE_DOWNLOAD=OFF

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect_text TEXT OUTPUT ignores how OUTPUT is wrapped and indented.
expect_text() {
    [[ $(tr -s ' \n' ' ' <<<"$2") == *"$1"* ]] || fail "expected \"$1\" in: $2"
}

expect_no_text() {
    [[ $2 != *"$1"* ]] || fail "did not expect \"$1\" in: $2"
}

# refused COMMAND... expects it to fail, and keeps what it printed in `output`.
refused() {
    if output=$("$@" 2>&1); then fail "this should have failed: $*"$'\n'"$output"; fi
}

# plays PROGRAM [RUNNER] runs a game from another working directory, and expects its picture there.
plays() {
    local folder
    folder=$(mktemp -d "$scratch/elsewhere.XXXX")
    (cd "$folder" && "${@:2}" "$scratch/$1" --headless --size 320x180 --ticks 3 \
        --screenshot last.png)
    # The signature's last letters, then the width and height of the first chunk.
    [[ $(od -An -tx1 -j1 -N3 "$folder/last.png")$(od -An -tx1 -j16 -N8 "$folder/last.png") == \
        " 50 4e 47 00 00 01 40 00 00 00 b4" ]] || fail "$1 saved no PNG file of 320x180 pixels"
}

# without_module MODULE... hides libraries from pkg-config, as if they were not installed.
without_module() {
    local folder folders module
    IFS=: read -ra folders <<<"${PKG_CONFIG_PATH-}:$(pkg-config --variable pc_path pkg-config)"
    mkdir -p modules
    for folder in "${folders[@]}"; do
        if [[ -d $folder ]]; then
            find "$folder/" -maxdepth 1 -name '*.pc' -exec cp --update --target-directory modules {} +
        fi
    done
    for module; do rm "modules/$module.pc"; done
    export PKG_CONFIG_LIBDIR=$scratch/modules PKG_CONFIG_PATH=
}

# pin_a_sample FOLDER copies cmake/ there with a manifest of one small library, `sample`. Its upstream
# is a file of the folder upstream, and repacked.tar.xz is the second archive that it accepts.
pin_a_sample() {
    mkdir -p "$1" upstream sample-1.0
    cp -r "$CE_SOURCE/cmake" "$1"
    echo 'int sample(void) { return ANSWER; }' >sample-1.0/sample.c
    echo 'int sample(void);' >sample-1.0/sample.h
    echo 'The licence of Sample.' >sample-1.0/COPYING
    cmake -E tar czf upstream/sample.tar.gz sample-1.0
    cmake -E tar cJf repacked.tar.xz sample-1.0
    cat >"$1/cmake/manifest.cmake" <<END
cei_pin(sample TITLE Sample VERSION 1.0 FOR link
  URL file://$scratch/upstream/sample.tar.gz DEBIAN libsample
  SHA256 $(sha256sum upstream/sample.tar.gz repacked.tar.xz | cut -c -64)
  NOTICE COPYING ARCHIVES sample SOURCES *.c HEADERS *.h PRIVATE_DEFINES ANSWER=42)
END
    export CE_CACHE="$scratch/a cache"
    # shellcheck disable=SC2034 # The tests read it.
    downloads=$CE_CACHE/downloads/sample-1.0
}
