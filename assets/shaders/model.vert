#version 100
attribute vec3 position;
attribute vec3 normal;
attribute vec4 surface; // u, v, gloss, how much the instance's colour applies
attribute vec4 paint;
attribute vec4 row_x;
attribute vec4 row_y;
attribute vec4 row_z;
attribute vec4 tint;
attribute vec4 finish; // texture repeats (2), glow, texture shift

uniform mat4 view_projection;
uniform mat4 sun_projection;
uniform vec4 sun_direction; // w: the size of a shadow texel in the world

varying vec3 v_position;
varying vec3 v_normal;
varying vec4 v_surface; // u, v, gloss, glow
varying vec4 v_color;
varying vec3 v_shadow;

void main() {
    vec4 local = vec4(position, 1.0);
    v_position = vec3(dot(row_x, local), dot(row_y, local), dot(row_z, local));
    // The cofactor matrix keeps normals true when an instance is stretched.
    v_normal = normalize(vec3(
        dot(cross(row_y.xyz, row_z.xyz), normal),
        dot(cross(row_z.xyz, row_x.xyz), normal),
        dot(cross(row_x.xyz, row_y.xyz), normal)));
    v_surface = vec4(surface.xy * finish.xy + vec2(finish.w, 0.0), surface.z, finish.z);
    v_color = paint / 255.0 * vec4(mix(vec3(1.0), tint.rgb, surface.w), tint.a);
    // Looking up the shadow just off the surface stops it shading itself.
    vec3 lifted = v_position + v_normal * sun_direction.w * 2.2;
    v_shadow = (sun_projection * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    gl_Position = view_projection * vec4(v_position, 1.0);
}
