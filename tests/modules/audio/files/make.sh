#!/usr/bin/env bash
# Makes the files beside it, with sox and lame. They hold the encodings that the tests cannot write
# themselves. Each is a tone of booth.h, named LEFT-HERTZ_RIGHT-HERTZ_FRAMES_RATE.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# tone NAME OUTPUT... gives sox's options and path for the output.
tone() {
    local left right frames rate
    IFS=_ read -r left right frames rate <<<"$1"
    local waves=(sine "$left")
    if ((right)); then waves+=(sine "$right"); fi
    sox -R -D -r "$rate" -c $((right ? 2 : 1)) -n "${@:2}" synth "${frames}s" "${waves[@]}" vol 0.5
}

for name in 440_660_30001_44100 220_0_9000_22050 110_0_3000_8000 440_0_5000_16000 \
    440_330_3000_8000 200_300_24000_48000 233_1777_132300_44100; do
    tone "$name" -b 16 tone.wav
    lame --quiet -V 2 --resample "${name##*_}" tone.wav "$name.mp3"
    rm tone.wav
done

name=440_330_3000_8000
tone $name -b 16 $name.flac
tone $name -b 16 $name.aiff
for encoding in ima-adpcm ms-adpcm mu-law; do tone $name -e $encoding $name.$encoding.wav; done
