#version 100
precision highp float;

uniform sampler2D image;
uniform highp sampler2D shadow_map;
uniform vec4 sun_direction;
uniform vec4 eye; // w: 0 for soft shadows, 1 for hard ones and 2 for none
uniform vec4 sun_color;
uniform vec4 sky_color; // w: where the fog starts
uniform vec4 ground_color; // w: where the fog is full
uniform vec4 fog_color;

varying vec3 v_position;
varying vec3 v_normal;
varying vec4 v_surface;
varying vec4 v_color;
varying vec3 v_shadow;

const float SHADOW_TEXELS = 1024.0;

float lit_at(vec2 texel) {
    return step(v_shadow.z - 0.0006, texture2D(shadow_map, texel / SHADOW_TEXELS).r);
}

vec3 lit_row(vec2 middle) {
    return vec3(lit_at(middle - vec2(1.0, 0.0)), lit_at(middle), lit_at(middle + vec2(1.0, 0.0)));
}

vec3 spline(float t) {
    return vec3(0.5 * (1.0 - t) * (1.0 - t), 0.5 + t - t * t, 0.5 * t * t);
}

// Nine texels under a smooth bell, so a shadow's edge is soft and shows no steps.
float sunlight() {
    if (eye.w > 1.5) return 1.0;
    vec3 off_centre = abs(v_shadow - 0.5);
    if (max(off_centre.x, max(off_centre.y, off_centre.z)) > 0.497) return 1.0;
    vec2 texel = v_shadow.xy * SHADOW_TEXELS;
    if (eye.w > 0.5) return lit_at(texel);
    vec2 middle = floor(texel) + 0.5;
    vec3 across = spline(fract(texel.x));
    vec3 rows = vec3(
        dot(across, lit_row(middle - vec2(0.0, 1.0))),
        dot(across, lit_row(middle)),
        dot(across, lit_row(middle + vec2(0.0, 1.0))));
    return dot(spline(fract(texel.y)), rows);
}

void main() {
    vec4 base = v_color * texture2D(image, v_surface.xy);
    // Light adds up in linear space. Squaring is close enough to sRGB.
    vec3 albedo = base.rgb * base.rgb;
    vec3 normal = normalize(v_normal);
    vec3 to_eye = eye.xyz - v_position;
    float depth = length(to_eye);
    to_eye /= depth;
    float gloss = v_surface.z;

    float facing = max(dot(normal, sun_direction.xyz), 0.0);
    vec3 sun = sun_color.rgb * sunlight();
    vec3 ambient = mix(ground_color.rgb, sky_color.rgb, normal.y * 0.5 + 0.5);
    float mirror = max(dot(normal, normalize(sun_direction.xyz + to_eye)), 0.0);
    float highlight = pow(mirror, 8.0 + 110.0 * gloss * gloss) * gloss * min(facing * 6.0, 1.0);
    float rim = 1.0 - max(dot(normal, to_eye), 0.0);
    vec3 lit = albedo * (ambient + sun * facing)
        + sun * highlight * 0.9
        + sky_color.rgb * (rim * rim * rim * gloss * 0.45);

    vec3 color = mix(sqrt(lit), base.rgb, v_surface.w);
    gl_FragColor = vec4(mix(color, fog_color.rgb, smoothstep(sky_color.w, ground_color.w, depth)), base.a);
}
