// The flat display: rounded boxes, pictures cut to the same shape, and glyphs.
#ifdef VERTEX
uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
attribute vec2 p3d_MultiTexCoord0;
varying vec2 spot;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    spot = p3d_MultiTexCoord0;
}
#else
uniform sampler2D p3d_Texture0;
uniform vec4 ink;
uniform vec4 rim;
uniform vec4 shape;  // width, height, corner radius and rim width, in pixels
varying vec2 spot;

void main() {
#ifdef GLYPHS
    result = vec4(ink.rgb, ink.a * texture2D(p3d_Texture0, spot).a);
#else
    vec2 corner = abs(spot - 0.5) * shape.xy - (0.5 * shape.xy - shape.z);
    float inside = shape.z - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
#ifdef PICTURE
    vec4 fill = texture2D(p3d_Texture0, spot) * ink;
#else
    vec4 fill = ink;
#endif
    vec4 colour = mix(rim, fill, clamp(inside - shape.w + 0.5, 0.0, 1.0));
    result = vec4(colour.rgb, colour.a * clamp(inside + 0.5, 0.0, 1.0));
#endif
}
#endif
