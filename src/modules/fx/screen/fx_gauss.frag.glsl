// Blurs along one axis. Each tap lies between two texels, and so weighs both.

uniform sampler2D source;
uniform vec2 texel;
uniform float sigma; // In texels.

in vec2 local;

out vec4 result;

void main() {
    vec4 sum = textureLod(source, local, 0.0);
    float total = 1.0;
    for (float near = 1.0; near < 3.0 * sigma + 0.5; near += 2.0) {
        vec2 pair = vec2(near, near + 1.0);
        vec2 weights = exp(-0.5 * pair * pair / (sigma * sigma));
        float weight = weights.x + weights.y;
        vec2 reach = texel * (near + weights.y / weight);
        sum += weight * (textureLod(source, local + reach, 0.0) + textureLod(source, local - reach, 0.0));
        total += 2.0 * weight;
    }
    result = sum / total;
}
