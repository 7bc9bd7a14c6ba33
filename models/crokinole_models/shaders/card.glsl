// Shows the lower left part of a picture on a rectangle of the frame.

varying vec2 spot;

#ifdef VERTEX
uniform vec4 frame;  // the rectangle's corners, from -1 to 1
uniform vec2 part;   // the share of the picture's width and height that is shown
attribute vec4 p3d_Vertex;

void main() {
    vec2 corner = p3d_Vertex.xy * 0.5 + 0.5;
    spot = corner * part;
    gl_Position = vec4(mix(frame.xy, frame.zw, corner), 0.0, 1.0);
}
#else
uniform sampler2D picture;

void main() { result = texture2D(picture, spot); }
#endif
