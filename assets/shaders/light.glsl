// Goes before both halves of the model shader. A matt surface is lit at its corners alone.
precision highp float;

uniform vec4 sun_direction; // w: the size of a shadow texel in the world

// How much a point faces the sun and the sky, and how strongly it mirrors each.
vec4 light_on(vec3 normal, vec3 to_eye, float gloss) {
    float facing = max(dot(normal, sun_direction.xyz), 0.0);
    float mirror = max(dot(normal, normalize(sun_direction.xyz + to_eye)), 0.0);
    float highlight = pow(mirror, 8.0 + 110.0 * gloss * gloss) * gloss * min(facing * 6.0, 1.0);
    float rim = 1.0 - max(dot(normal, to_eye), 0.0);
    return vec4(facing, normal.y * 0.5 + 0.5, highlight * 0.9, rim * rim * rim * gloss * 0.45);
}
