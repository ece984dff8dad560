// From -0.49 to 0.49, in a fine even pattern. A step of a colour times this breaks up bands, and
// leaves a colour that is already exact as it is.
float dither() {
    return 0.98 * fract(dot(floor(gl_FragCoord.xy), vec2(0.75487767, 0.56984029))) - 0.49;
}
