#version 100
precision highp float;

uniform vec4 sun_color;
uniform vec4 sky_color; // w: where the fog starts
uniform vec4 ground_color; // w: where the fog is full
uniform vec4 fog_color;

varying vec4 v_color;
#if IS_TEXTURED
uniform sampler2D image;
varying vec2 v_uv;
#endif
#if IS_LIT || HAS_FOG
varying vec4 v_to_eye;
#endif
#if IS_LIT
varying vec4 v_light;
#endif

#if SHADOW_TAPS > 0
uniform highp sampler2D shadow_map;
varying vec3 v_shadow;

float lit_at(vec2 texel) {
    vec2 bytes = texture2D(shadow_map, texel / SHADOW_TEXELS).rg;
    return step(v_shadow.z - 0.0006, bytes.r + bytes.g / 255.0);
}

vec3 spline(float t) {
    return vec3(0.5 * (1.0 - t) * (1.0 - t), 0.5 + t - t * t, 0.5 * t * t);
}

float sunlight() {
    vec3 off_centre = abs(v_shadow - 0.5);
    if (max(off_centre.x, max(off_centre.y, off_centre.z)) > 0.497) return 1.0;
    vec2 texel = v_shadow.xy * SHADOW_TEXELS;
#if SHADOW_TAPS == 1
    return lit_at(texel);
#elif SHADOW_TAPS == 2
    return 0.5 * (lit_at(texel + vec2(0.55, 0.3)) + lit_at(texel - vec2(0.55, 0.3)));
#else
    // Nine texels under a smooth bell, so a shadow's edge is soft and shows no steps.
    vec2 middle = floor(texel) + 0.5;
    vec4 corners = vec4(
        lit_at(middle + vec2(-1.0, -1.0)), lit_at(middle + vec2(1.0, -1.0)),
        lit_at(middle + vec2(-1.0, 1.0)), lit_at(middle + vec2(1.0, 1.0)));
    float light = dot(corners, vec4(0.25));
    // Most pixels are far from an edge, and the corners are enough to tell.
    if (light > 0.0 && light < 1.0) {
        vec3 across = spline(fract(texel.x));
        vec3 rows = vec3(
            dot(across, vec3(corners.x, lit_at(middle - vec2(0.0, 1.0)), corners.y)),
            dot(across, vec3(lit_at(middle - vec2(1.0, 0.0)), lit_at(middle), lit_at(middle + vec2(1.0, 0.0)))),
            dot(across, vec3(corners.z, lit_at(middle + vec2(0.0, 1.0)), corners.w)));
        light = dot(spline(fract(texel.y)), rows);
    }
    return light;
#endif
}
#else
float sunlight() {
    return 1.0;
}
#endif

void main() {
    vec4 color = v_color;
#if IS_TEXTURED
    color *= texture2D(image, v_uv);
#endif
#if IS_LIT
#if IS_MATT
    vec4 light = v_light;
#else
    vec4 light = light_on(normalize(v_light.xyz), normalize(v_to_eye.xyz), v_light.w);
#endif
    // Light adds up in linear space. Squaring is close enough to sRGB.
    vec3 albedo = color.rgb * color.rgb;
    vec3 sun = sun_color.rgb * sunlight();
    vec3 ambient = mix(ground_color.rgb, sky_color.rgb, light.y);
    vec3 lit = albedo * (ambient + sun * light.x) + sun * light.z + sky_color.rgb * light.w;
    color.rgb = mix(sqrt(lit), color.rgb, v_to_eye.w);
#endif
#if HAS_FOG
    float fog = smoothstep(sky_color.w, ground_color.w, length(v_to_eye.xyz));
    color.rgb = mix(color.rgb, fog_color.rgb, fog);
#endif
    gl_FragColor = color;
}
