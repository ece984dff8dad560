// Blurs along one direction what is brighter than the threshold.
uniform vec2 direction;
uniform float threshold;

vec4 shade() {
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int i = -8; i <= 8; i++) {
        float weight = exp(float(-i * i) / 24.0);
        sum += weight * max(ce_sample(ce_uv + float(i) * direction).rgb - threshold, 0.0);
        total += weight;
    }
    return vec4(sum / total, 1.0);
}
