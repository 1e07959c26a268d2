#version 100
precision lowp float;

// Only the depth is used.
void main() {
    gl_FragColor = vec4(1.0);
}
