#version 100
precision highp float;

uniform sampler2D image;

varying vec2 v_local;
varying vec4 v_shape;
varying vec3 v_detail;
varying vec4 v_color;

// Every flat thing is a rounded rectangle, cut out by its distance field.
void main() {
    vec2 corner = abs(v_local) - v_shape.xy + v_shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - v_shape.z;
    if (v_detail.z > 0.0) outside = max(outside, -outside - v_detail.z);
    float cover = smoothstep(0.0, 1.0, 0.5 - outside / v_shape.w);
    vec4 color = vec4(v_color.rgb, v_color.a * cover);
    if (v_detail.x > -1.0) color *= texture2D(image, v_detail.xy);
    gl_FragColor = color;
}
