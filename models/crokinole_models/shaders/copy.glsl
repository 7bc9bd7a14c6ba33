// Fills the frame with the lower left `part.xy` of a picture, read no further than `part.zw`.

uniform vec4 part;
varying vec2 spot;

#ifdef VERTEX
attribute vec4 p3d_Vertex;

void main() {
    spot = (p3d_Vertex.xy * 0.5 + 0.5) * part.xy;
    gl_Position = vec4(p3d_Vertex.xy, 0.0, 1.0);
}
#else
uniform sampler2D picture;
uniform float share;

void main() { result = texture2D(picture, min(spot, part.zw)) * share; }
#endif
