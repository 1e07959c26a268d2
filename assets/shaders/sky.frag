#version 100
precision mediump float;

uniform vec4 glow_color;

varying vec3 v_color;
varying vec2 v_from_glow;

void main() {
    float nearness = max(1.0 - length(v_from_glow), 0.0);
    gl_FragColor = vec4(mix(v_color, glow_color.rgb, nearness * nearness * glow_color.a), 1.0);
}
