# shellcheck shell=bash
# A user's project, built against the installed SDK.
# shellcheck source=tests/sdk/common.sh
source "$CE_SOURCE/tests/sdk/common.sh"

sdk="$scratch/moved sdk"

install_and_move() {
    cmake --install "$CE_BUILD" --config "$CE_CONFIG" --prefix "$scratch/first" >/dev/null
    mv first "$sdk"
}

# configure FOLDER [FLAG...] configures a project against the SDK, into FOLDER-build.
configure() {
    local find=("-DCMAKE_PREFIX_PATH=$sdk")
    if [[ $CE_SYSTEM == windows ]]; then
        find=(--toolchain "$sdk/lib/cmake/ce/toolchains/windows.cmake")
    fi
    cmake -S "$1" -B "$1-build" "${find[@]}" "${@:2}"
}

build() {
    configure "$@"
    cmake --build "$1-build"
}

# new_project FOLDER starts a C project whose CMakeLists.txt goes on with stdin. It asks for the
# policies of an old CMake, on which the package must not depend.
new_project() {
    mkdir -p "$1"
    {
        echo "cmake_minimum_required(VERSION 3.10)"
        echo "project(user LANGUAGES C)"
        cat
    } >"$1/CMakeLists.txt"
}

# Sets `flags` to what pkg-config prints, split as a Makefile's shell would: it escapes spaces.
read_pkg_config() {
    local printed
    printed=$(PKG_CONFIG_PATH=$(echo "$sdk"/lib*/pkgconfig)${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH} \
        pkg-config "$@")
    # shellcheck disable=SC2162,SC2034 # The backslashes are escapes, and the tests read the result.
    read -a flags <<<"$printed"
}
