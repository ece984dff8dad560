// Computes a corner of a particle, or of a segment of its trail, from the particle's age.
//
// An instance is a run of particles of one emission. Its model is not a transform. It holds the
// numbers below, so that playback interpolates them as it would a model:
//   column 0: the emitter's position and rotation when the first particle was born
//   column 1: what each further particle adds to those
//   column 2: a velocity that all particles get, and the scale
//   column 3: the first particle's age, the time between births, and the number of particles
// Its data is the two halves of the first particle's seed.

in vec3 corner; // 0 or 1 in x and y, and the number of the quad.

uniform vec2 lives, speeds, headings, sizes, rotations, spins; // Ranges.
uniform int shape, outwards, faces_motion, look, play;
uniform vec2 extent, offset, gravity, half_texel;
uniform float drag, clip_seconds, snap, sort_y;
uniform vec2 sway;  // How far, and the seconds of a swing.
uniform vec2 trail; // Its seconds, and its number of segments.
uniform vec2 fades;
uniform vec4 strength;
uniform vec3 lengths; // Of the three arrays.
uniform vec4 colors[33];
uniform float scales[33];
uniform vec4 frames[128];

out vec2 v_point; // Texture coordinates for a picture, and otherwise from -1 to 1.
out vec4 v_color;
// The corners of the picture, half a texel inside it so that filtering does not reach the next
// frame. They are negative for a trail, which is as soft as a dot.
flat out vec4 v_frame;

const float TAU = 6.2831853;
const int BOX = 0, DISC = 1;
const int SQUARE = 1, PICTURE = 3;
const int ONCE = 0, LOOP = 1;

// The pass's transform is needed apart from the instance's numbers.
#if CE_INSTANCED
#undef ce_model
mat4x3 get_run() {
    return transpose(ce_a_model + ce_back * ce_a_back_model);
}
#else
mat4x3 get_run() {
    return mat4x3(ce_model);
}
#endif

uvec4 scramble(uvec4 bits) {
    bits = (bits ^ (bits >> 16u)) * 0x45d9f3b7u;
    bits = (bits ^ (bits >> 15u)) * 0x9e3779b1u;
    return bits ^ (bits >> 16u);
}

float pick(vec2 range, float fraction) {
    return range.x + (range.y - range.x) * fraction;
}

vec2 unit_of(float angle) {
    angle -= TAU * floor(angle / TAU + 0.5); // Some GPUs are precise only near zero.
    return vec2(cos(angle), sin(angle));
}

vec2 turn(vec2 point, vec2 unit) {
    return vec2(point.x * unit.x - point.y * unit.y, point.x * unit.y + point.y * unit.x);
}

// After `time` under linear drag: the fraction of the starting velocity that is left, the way that
// a starting speed of 1 has gone, and the way that an acceleration of 1 has gone. The series takes
// over where the closed form would lose its digits.
vec3 integrate(float time) {
    float x = drag * time;
    float left = exp(-x);
    if (x < 0.2) {
        float fall = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0));
        return vec3(left, time * (1.0 - x * fall), time * time * fall);
    }
    float coast = (1.0 - left) / drag;
    return vec3(left, coast, (time - coast) / drag);
}

vec4 color_at(float progress) {
    float place = progress * (lengths.x - 1.0);
    int key = int(min(place, lengths.x - 2.0));
    vec4 color = mix(colors[key], colors[key + 1], place - float(key));
    if (progress < fades.x) color *= progress / fades.x;
    if (1.0 - progress < fades.y) color *= (1.0 - progress) / fades.y;
    vec4 tint = ce_instance_color;
    return color * vec4(tint.rgb * tint.a, tint.a) * strength;
}

float scale_at(float progress) {
    float place = progress * (lengths.y - 1.0);
    int key = int(min(place, lengths.y - 2.0));
    return mix(scales[key], scales[key + 1], place - float(key));
}

void main() {
    mat4x3 run = get_run();
    float number = floor((corner.z + 0.5) / (trail.y + 1.0));
    float piece = corner.z - number * (trail.y + 1.0); // The trail's segments, and then the head.
    bool is_head = piece >= trail.y;

    uint seed = (uint(ce_instance_data.x) | uint(ce_instance_data.y) << 16u) + uint(number);
    uvec4 bits = scramble(seed * 0x2c9277b5u + uvec4(0u, 0x3c6ef372u, 0x7f4a7c15u, 0xb5297a4du));
    vec4 first = (vec4(bits >> 16u) + 0.5) / 65536.0;        // Life, speed, and place in the shape.
    vec4 second = (vec4(bits & 0xffffu) + 0.5) / 65536.0;    // Heading, size, rotation and spin.
    vec4 third = fract(first * 256.0 + second.yzwx * 256.0); // Sway, and the frame.

    float age = run[3].x - number * run[3].y;
    float life = pick(lives, first.x);
    // The first frame after a birth may round the age to just below zero.
    bool is_alive = number < run[3].z && age > -1e-6 && age < life;
    age = max(age, 0.0);
    float progress = is_alive ? age / life : 0.0;
    float along = is_head ? 0.0 : (piece + corner.x) / trail.y;
    float time = age - min(age, trail.x) * along;

    // Where and how it started.
    vec3 emitter = run[0] + number * run[1];
    vec2 facing = unit_of(emitter.z);
    float scale = run[2].z;
    vec2 start = first.zw * 2.0 - 1.0;
    float heading = emitter.z + pick(headings, second.x);
    if (shape != BOX) {
        start = unit_of(first.z * TAU) * (shape == DISC ? sqrt(first.w) : 1.0);
        if (outwards != 0) heading += first.z * TAU;
    }
    vec2 velocity = unit_of(heading) * pick(speeds, first.y) * scale + run[2].xy;

    // Where it is at `time`, and which way it is going.
    vec3 way = integrate(time);
    vec2 position = turn(offset + start * extent, facing) * scale + velocity * way.y +
                    gravity * (scale * way.z);
    if (sway.x > 0.0) {
        vec2 phase = third.xy * TAU;
        vec2 swing = fract(time / sway.y * (0.7 + 0.6 * third.zx)) * TAU;
        position += (sin(phase + swing) - sin(phase)) * (sway.x * scale);
    }
    vec2 going = velocity * max(way.x, 1e-6) + gravity * (scale * way.y);
    going = dot(going, going) > 1e-24 ? normalize(going) : facing;

    float size = pick(sizes, second.y) * scale * scale_at(progress);
    if (snap > 0.0 && look == SQUARE) size = floor(size / snap + 0.5) * snap;
    v_color = color_at(progress) * (1.0 - along);
    v_point = vec2(is_head ? corner.x * 2.0 - 1.0 : 0.0, corner.y * 2.0 - 1.0);
    v_frame = vec4(-1.0);
    vec4 area = vec4(-0.5, -0.5, 1.0, 1.0);
    if (look == PICTURE && is_head) {
        float moment = play == ONCE   ? progress
                       : play == LOOP ? fract(age / clip_seconds + third.w)
                                      : third.w;
        int frame = 2 * int(min(moment * lengths.z, lengths.z - 1.0));
        vec4 source = frames[frame];
        v_frame = vec4(source.xy + half_texel, source.xy + source.zw - half_texel);
        v_point = source.xy + corner.xy * source.zw;
        area = frames[frame + 1];
    }

    // The emitter's position is added last, so that a far one costs the particle no precision.
    vec2 origin = emitter.xy - vec2(0.0, sort_y);
    if (is_head) {
        if (snap > 0.0) {
            vec2 top_left = emitter.xy + position + area.xy * size;
            position = floor(top_left / snap + 0.5) * snap - area.xy * size;
            origin = vec2(0.0, -sort_y);
        }
        vec2 spun = unit_of(pick(rotations, second.z) + pick(spins, second.w) * age);
        vec2 axis = turn(spun, faces_motion != 0 ? going : facing);
        position += turn((area.xy + corner.xy * area.zw) * size, axis);
    } else {
        position += vec2(-going.y, going.x) * (v_point.y * 0.5 * size * (1.0 - along));
    }
    vec4 placed = ce_projection * (ce_view * (ce_model * vec4(origin + position, 0.0, 1.0)));
    gl_Position = is_alive ? placed : vec4(2.0, 2.0, 2.0, 1.0);
}
