// A ring and a glow round a disc. The woodwork does not hide it, so it marks a disc behind the rail too.

uniform mat4 p3d_ModelMatrix;
uniform vec3 shape;

varying vec2 aside;

const float REACH = 17.0;

#ifdef VERTEX
uniform mat4 p3d_ViewProjectionMatrix;
attribute vec4 p3d_Vertex;

void main() {
    aside = p3d_Vertex.xy * (shape.x + REACH);
    gl_Position = p3d_ViewProjectionMatrix * (p3d_ModelMatrix[3] + vec4(aside, -0.3 * shape.y, 0.0));
}
#else
uniform vec4 glow;

void main() {
    float away = length(aside) - shape.x;
    float haze = unit(1.0 - away / REACH);
    float ring = unit((1.1 - abs(away - 5.0)) / (fwidth(away) + 1e-3) + 0.5);
    result = vec4(glow.rgb, 0.92) * max(0.8 * haze * haze, ring);
#ifdef OUTLINED
    float edged = unit((1.1 - abs(away - 5.0)) / (fwidth(away) + 1e-3) + 1.5);
    result = mix(result, vec4(outline_for(glow.rgb), 1.0), 0.85 * (edged - ring));
#endif
}
#endif
