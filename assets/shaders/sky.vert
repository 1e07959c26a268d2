#version 100
attribute vec2 corner;

uniform vec4 horizon;
uniform vec4 zenith;
uniform vec4 glow_place; // its centre, and its radius across and up

varying vec3 v_color;
varying vec2 v_from_glow;

// At the far plane, so that only what no model covers is painted.
void main() {
    v_color = mix(horizon, zenith, corner.y * 0.5 + 0.5).rgb;
    v_from_glow = (corner - glow_place.xy) / glow_place.zw;
    gl_Position = vec4(corner, 1.0, 1.0);
}
