#version 100
precision highp float;

varying float v_depth;

// The depth goes into two bytes of colour, as not every device can read a depth buffer.
void main() {
    float steps = v_depth * 255.0;
    gl_FragColor = vec4(floor(steps) / 255.0, fract(steps), 0.0, 1.0);
}
