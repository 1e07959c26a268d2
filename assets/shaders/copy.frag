#version 100
precision highp float;

uniform sampler2D image;

varying vec2 v_uv;

void main() {
    gl_FragColor = vec4(texture2D(image, v_uv).rgb, 1.0);
}
