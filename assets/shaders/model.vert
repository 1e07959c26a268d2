#version 100
// src/stage/render/pipelines.rs defines the names in capitals.
attribute vec3 position;
attribute vec3 normal;
attribute vec4 surface; // u, v, gloss, how much the instance's colour applies
attribute vec4 paint;
PER_INSTANCE vec4 row_x;
PER_INSTANCE vec4 row_y;
PER_INSTANCE vec4 row_z;
PER_INSTANCE vec4 tint;
PER_INSTANCE vec4 finish; // texture repeats (2), glow, texture shift

uniform mat4 view_projection;
uniform mat4 sun_projection;
uniform vec4 eye;

varying vec4 v_color;
#if IS_TEXTURED
varying vec2 v_uv;
#endif
#if IS_LIT || HAS_FOG
varying vec4 v_to_eye; // w: glow
#endif
#if IS_LIT
varying vec4 v_light; // light_on() if it is matt, and otherwise the normal and the gloss
#endif
#if SHADOW_TAPS > 0
varying vec3 v_shadow;
#endif

void main() {
    vec4 local = vec4(position, 1.0);
    vec3 place = vec3(dot(row_x, local), dot(row_y, local), dot(row_z, local));
    gl_Position = view_projection * vec4(place, 1.0);
    v_color = paint / 255.0 * vec4(mix(vec3(1.0), tint.rgb, surface.w), tint.a);
#if IS_TEXTURED
    v_uv = surface.xy * finish.xy + vec2(finish.w, 0.0);
#endif
#if IS_LIT || HAS_FOG
    v_to_eye = vec4(eye.xyz - place, finish.z);
#endif
#if IS_LIT
    // The cofactor matrix keeps normals true when an instance is stretched.
    vec3 facing = normalize(vec3(
        dot(cross(row_y.xyz, row_z.xyz), normal),
        dot(cross(row_z.xyz, row_x.xyz), normal),
        dot(cross(row_x.xyz, row_y.xyz), normal)));
#if IS_MATT
    v_light = light_on(facing, normalize(v_to_eye.xyz), surface.z);
#else
    v_light = vec4(facing, surface.z);
#endif
#endif
#if SHADOW_TAPS > 0
    // Looking up the shadow just off the surface stops it shading itself.
    vec3 lifted = place + facing * sun_direction.w * 2.2;
    v_shadow = (sun_projection * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
#endif
}
