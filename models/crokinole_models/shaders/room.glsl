// The room, whose light is baked into its vertices.

varying vec2 spot;
varying vec4 colour;

#ifdef VERTEX
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 shift;
attribute vec4 p3d_Vertex;
attribute vec2 place;
attribute vec4 finish;  // the vertex's colour, and the strength of its grain
attribute vec4 lit;     // rgb: sqrt(light / 4) from the lamp, the window and the room; a: 1 if the vertex glows

void main() {
    vec3 share = 4.0 * lit.rgb * lit.rgb;
    vec3 light = lamp * share.r * (1.0 - 0.8 * dusk) + window * share.g * (1.0 + 1.5 * dusk * (1.0 - 1.45 * lit.a)) + room * share.b;
    // What lies behind the board from a seat is kept dim, so that it does not draw the eye.
    light *= mix(0.32 + 0.36 * smoothstep(FLOOR_Z + 300.0, FLOOR_Z + 1400.0, p3d_Vertex.z), 0.9, lit.a);
    colour = vec4(shown(faded(finish.rgb * finish.rgb, 0.75 * (1.0 - lit.a)) * light), finish.a);
    spot = place;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    gl_Position.xy += shift.zw * gl_Position.w;
}
#else
uniform sampler2D grain;

void main() { result = vec4(colour.rgb * (1.0 + colour.a * (texture2D(grain, spot).r - 0.5)), 1.0); }
#endif
