#version 100
attribute vec2 corner;

varying vec2 v_uv;

void main() {
    v_uv = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
