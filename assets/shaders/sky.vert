#version 100
attribute vec2 corner;

uniform vec4 horizon;
uniform vec4 zenith;

varying vec4 v_color;

// At the far plane, so that only what no model covers is painted.
void main() {
    v_color = mix(horizon, zenith, corner.y * 0.5 + 0.5);
    gl_Position = vec4(corner, 1.0, 1.0);
}
