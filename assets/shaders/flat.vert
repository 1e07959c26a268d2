#version 100
attribute vec4 place; // on the screen, and from the shape's centre
attribute vec4 shape; // half width, half height, corner radius, softness of the edge
attribute vec3 detail; // u (-2 for no picture), v, and the outline's width if it is not filled
attribute vec4 color;

uniform vec2 screen;

varying vec2 v_local;
varying vec4 v_shape;
varying vec3 v_detail;
varying vec4 v_color;

void main() {
    v_local = place.zw;
    v_shape = shape;
    v_detail = detail;
    v_color = color;
    gl_Position = vec4(place.xy / screen * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
