#version 100
attribute vec3 position;
PER_INSTANCE vec4 row_x;
PER_INSTANCE vec4 row_y;
PER_INSTANCE vec4 row_z;

uniform mat4 sun_projection;

varying float v_depth;

void main() {
    vec4 local = vec4(position, 1.0);
    gl_Position = sun_projection * vec4(dot(row_x, local), dot(row_y, local), dot(row_z, local), 1.0);
    v_depth = gl_Position.z * 0.5 + 0.5;
}
