// The soft shadows of all the discs and posts that stand flat on the surface, in one mesh.
// A vertex is a corner, from -1 to 1, of the square round a solid, whose `outline` is x, y, half height, radius.

varying vec4 way;   // from the solid's centre to this point (xy), and to the middle of its shadow (zw)
varying vec2 size;  // the solid's half height and radius

#ifdef VERTEX
uniform mat4 p3d_ViewProjectionMatrix;
attribute vec4 p3d_Vertex;
attribute vec4 outline;

void main() {
    size = outline.zw;
    vec2 fall = (outline.xy - LAMP.xy) * (size.x / (LAMP.z - size.x));
    way = vec4(0.8 * fall + p3d_Vertex.xy * (size.y + 2.2 + 0.25 * size.x + 0.9 * abs(fall)), fall);
    gl_Position = p3d_ViewProjectionMatrix * vec4(outline.xy + way.xy, 0.0, 1.0);
}
#else
void main() {
    float up = clamp(dot(way.xy, way.zw) / (dot(way.zw, way.zw) + 1e-4), 0.5, 1.7);
    float blur = 0.9 + 0.2 * up * size.x;
    float thrown = smoothstep(-blur, blur, size.y - distance(way.xy, way.zw * up));
    result = shadow(thrown, unit(1.0 - (length(way.xy) - size.y + 1.2) / 5.0));
}
#endif
