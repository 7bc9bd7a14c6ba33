// Fills the frame with the part of a picture between the corners `part.xy` and `part.zw`.
// Mesa's software renderer copies several times faster if the fragment shader does nothing else.

varying vec2 spot;

#ifdef VERTEX
uniform vec4 part;
attribute vec4 p3d_Vertex;

void main() {
    spot = mix(part.xy, part.zw, p3d_Vertex.xy * 0.5 + 0.5);
    gl_Position = vec4(p3d_Vertex.xy, 0.0, 1.0);
}
#else
uniform sampler2D picture;

void main() { result = texture2D(picture, spot); }
#endif
