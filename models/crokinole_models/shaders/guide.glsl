// Marks on the surface. `edges` holds the distances inside two pairs of opposite edges.

varying vec4 edges;
varying float dashes;
varying vec4 colour;

#ifdef VERTEX
uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
attribute vec4 inside;
attribute float dash;
attribute vec4 ink;

void main() {
    edges = inside;
    dashes = dash;
    colour = ink;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
// How much of this pixel the mark covers, if it is made `wider` by so many pixels on every side.
float coverage(float wider) {
    vec4 covered = clamp(edges / (fwidth(edges) + 1e-4) + 0.5 + wider, 0.0, 1.0);
    float drawn = unit((0.3 - abs(fract(dashes + 0.25) - 0.5)) / (fwidth(dashes) + 1e-4) + 0.5 + wider);
    return unit(covered.x + covered.y - 1.0) * unit(covered.z + covered.w - 1.0) * drawn;
}

void main() {
    float covered = coverage(0.0);
    result = vec4(colour.rgb, 1.0) * (covered * colour.a);
#ifdef OUTLINED
    float strength = unit(1.5 * colour.a);
    result = vec4(colour.rgb, 1.0) * (covered * mix(colour.a, strength, colour.a));
    result += vec4(outline_for(colour.rgb), 1.0) * ((coverage(1.0) - covered) * 0.85 * strength);
#endif
}
#endif
