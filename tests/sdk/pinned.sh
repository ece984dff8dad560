#!/usr/bin/env bash
# Downloading, checking, building and caching pinned libraries, tried on a small one of our own.
# shellcheck source=tests/sdk/common.sh
source "$CE_SOURCE/tests/sdk/common.sh"

pin_a_sample tree
export CE_DOWNLOAD=ON
echo '#include <sample.h>
int main(void) { return sample(); }' >tree/main.c
touch tree/LICENSE
cat >tree/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C)
set(CE_PINNED ON)
include(cmake/notices.cmake)
include(cmake/pinned/targets.cmake)
set(missing "")
cei_build_pins(sample)
if(missing)
  message(FATAL_ERROR "${missing}")
endif()
cei_import_pin(sample)
add_executable(user main.c)
target_link_libraries(user PRIVATE ce_pinned::sample)
END

# answers NUMBER FOLDER [FLAG...] builds there, and keeps what configuring printed in `output`.
answers() {
    local status=0
    output=$(cmake -S tree -B "$2" "${@:3}")
    cmake --build "$2"
    "$2/user" || status=$?
    ((status == $1)) || fail "the library answered $status"
}

library_is_downloaded_and_built_once() {
    answers 42 first
    expect_text "Building Sample 1.0" "$output"
    expect_text "The licence of Sample." "$(cat first/notices/Sample.txt)"

    rm -r upstream
    sed -i s/ANSWER=42/ANSWER=43/ tree/cmake/manifest.cmake
    answers 43 first
    expect_no_text Downloading "$output"

    rm -r "$downloads"
    answers 43 second -DCMAKE_BUILD_TYPE=Debug
    expect_no_text Sample "$output"
}

any_accepted_archive_will_do() {
    rm -r upstream
    mkdir -p "$downloads"
    cp repacked.tar.xz "$downloads/download (1)"
    echo "Not an archive." >"$downloads/a note.txt"
    answers 42 out
}

missing_or_wrong_archive_is_named() {
    CE_DOWNLOAD=OFF refused cmake -S tree -B out
    expect_text "Sample 1.0 (CE_DOWNLOAD is off) Get file://$scratch/upstream/sample.tar.gz" "$output"
    expect_text "and put it in $downloads" "$output"

    echo more >>upstream/sample.tar.gz
    refused cmake -S tree -B out
    expect_text "has the wrong SHA-256, $(sha256sum upstream/sample.tar.gz | cut -c -64)" "$output"
    [[ -z $(ls -A "$downloads") ]] || fail "the wrong download was kept"

    mv upstream/sample.tar.gz "$downloads"
    refused cmake -S tree -B out
    expect_text "the download failed" "$output"
    expect_text "$downloads/sample.tar.gz has the wrong SHA-256" "$output"
    [[ ! -e $CE_CACHE/built ]] || fail "it was built all the same"
}

failed_build_leaves_nothing_to_link() {
    sed -i s/ANSWER=42/ANSWER=unknown/ tree/cmake/manifest.cmake
    for _ in 1 2; do
        refused cmake -S tree -B out
        expect_text "Sample 1.0 did not build" "$output"
        expect_text "unknown" "$output"
    done
}

manifest_is_complete() {
    cat >check.cmake <<'END'
include("$ENV{CE_SOURCE}/cmake/pinned/sources.cmake")
cei_list_pins(names build link assets audio imgui test)
get_property(all GLOBAL PROPERTY CEI_PINS)
if(NOT names OR NOT names STREQUAL all)
  message(FATAL_ERROR "Of ${all}, only these serve a need: ${names}")
endif()
foreach(name IN LISTS names)
  cei_read_pin(${name})
  string(REPEAT "[0-9a-f]" 64 hash)
  if(pin_UNPARSED_ARGUMENTS OR NOT pin_TITLE OR NOT pin_VERSION OR NOT pin_DEBIAN
      OR NOT pin_URL MATCHES "^https://" OR NOT pin_SHA256 MATCHES "^${hash}(;${hash})?$")
    message(FATAL_ERROR "The entry of ${name} is incomplete.")
  elseif(pin_ARCHIVES AND NOT pin_NOTICE AND NOT pin_FOR STREQUAL test)
    message(FATAL_ERROR "Games contain ${name}, which has no notice.")
  endif()
endforeach()
END
    cmake -P check.cmake
}

"$1"
