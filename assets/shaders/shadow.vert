#version 100
attribute vec3 position;
attribute vec4 row_x;
attribute vec4 row_y;
attribute vec4 row_z;

uniform mat4 sun_projection;

void main() {
    vec4 local = vec4(position, 1.0);
    gl_Position = sun_projection * vec4(dot(row_x, local), dot(row_y, local), dot(row_z, local), 1.0);
}
