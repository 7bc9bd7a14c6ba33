// A carved figure: its HEAD, which has painted marks; its BODY, which the table hides; or a soft SPOT of shade.
// The light is worked out at the vertices, which a software renderer has far fewer of than pixels.

varying vec3 carved;  // this point, in the frame that its part was carved in
#ifndef HEAD
varying vec4 at;      // this point in the room, and by how much its line of sight clears the rail and the bowls
#endif
#ifndef SPOT
varying vec4 finish;  // the colour, and 1 for bare wood
varying vec3 light;
varying vec4 shine;   // how far the surface is from mirroring the lamp, and how glossy it is
#endif
uniform float table_edge;  // the table's radius, or 0 in a portrait, which has no table

#ifdef VERTEX
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
#ifndef SPOT
uniform vec4 skull;  // the head's centre and radius
attribute vec3 p3d_Normal;
attribute vec4 p3d_Color;  // its alpha is the surface: 1 is wood, 0.75 paint, 0.5 wool, 0.25 glass and 0 a glint

void shade(vec3 point, vec3 ray) {
    vec3 n = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
    float surface = p3d_Color.a;
    finish = vec4(p3d_Color.rgb, step(0.9, surface));

    // The head shades whatever faces it from close by, and the table whatever is under it.
    vec3 to_head = skull.xyz - point;
    float nearness = inversesqrt(dot(to_head, to_head));
    float open = 1.0 - 0.8 * unit(dot(n, to_head) * nearness + 0.25) * unit(skull.w * skull.w * nearness * nearness);
    if (table_edge > 0.0) open *= 0.3 + 0.7 * unit((point.z - TABLE_Z + 130.0) / 150.0);

    // The lamp lights it from above, the bright board from in front, and the windows from behind.
    vec3 to_lamp = normalize(vec3(LAMP.xy, 620.0) - point);
    float from_board = unit(dot(n, normalize(vec3(0.0, 0.0, 40.0) - point)) * 0.7 + 0.3);
    float edge = 1.0 - unit(dot(n, ray));
    light = lamp * (0.68 * unit(dot(n, to_lamp) * 0.85 + 0.15) + vec3(0.3, 0.26, 0.2) * from_board);
    light += room * 0.09 + window * (0.05 + (0.3 + dusk) * edge * edge * unit(n.z + 0.6));
    light = surface < 0.1 ? vec3(1.0) : mix(light, vec3(1.25 * light.g), 0.45 * dusk) * open;

    float gloss = surface < 0.35 ? 0.18 : surface < 0.6 ? 0.025 : 0.085;
    shine = vec4((n - normalize(to_lamp + ray)) * (surface < 0.35 ? 3.5 : 2.3), gloss * open);
}
#endif

void main() {
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    vec3 ray = normalize(eye - point);
    carved = p3d_Vertex.xyz;
#ifndef HEAD
    at = vec4(point, table_edge > 0.0 ? in_sight(point, ray, nearest_bowl(point.xy), 40.0) - 0.5 : 1.0);
#endif
#ifndef SPOT
    shade(point, ray);
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#elif defined(SPOT)
uniform vec4 ink;
uniform vec4 p3d_ColorScale;

void main() {
    float strength = unit(1.0 - dot(carved.xy, carved.xy));
    if (table_edge > 0.0) strength *= unit((table_edge - length(at.xy)) / 8.0);
    result = vec4(ink.rgb, 1.0) * (ink.a * p3d_ColorScale.a * strength * strength);
}
#else
#ifdef HEAD
// Each mark is an ellipse on both halves of the face: its centre and inverse radii; its colour and strength;
// and the cosine and sine of its tilt, the height at which it is cut off, and how sharp its edge is.
const int MARKS = 6;
uniform vec4 marks[3 * MARKS];

vec3 painted(vec3 colour) {
    float front = finish.a * unit((45.0 - carved.y) / 20.0);
    for (int k = 0; k < MARKS; k++) {
        vec4 shape = marks[3 * k], ink = marks[3 * k + 1], turn = marks[3 * k + 2];
        vec2 p = vec2(abs(carved.x), carved.z) - shape.xy;
        p = vec2(p.x * turn.x - p.y * turn.y, p.x * turn.y + p.y * turn.x) * shape.zw;
        colour = mix(colour, ink.rgb, ink.a * front * unit(min(1.0 - dot(p, p), 2.0 * (turn.z - p.y)) * turn.w));
    }
    return colour;
}
#else
// Whether the line of sight passes through the table top at the height `top`.
bool under_table(float top) {
    vec2 crossing = mix(at.xy, eye.xy, (top - at.z) / (eye.z - at.z));
    return at.z < top && dot(crossing, crossing) < table_edge * table_edge;
}
#endif

// Growth rings round a pith that runs behind the figure, as a lathe lays them bare.
float grain() {
    vec2 across = carved.xy + vec2(26.0, -95.0) + carved.z * vec2(0.16, 0.1);
    float years = length(across) * 0.11 + 0.5 * abs(fract(carved.z * 0.008 + carved.x * 0.005) - 0.5);
    float ring = fract(years + 0.7 * abs(fract(years * 0.27) - 0.5));
    return 0.4 - ring * ring * unit((1.0 - ring) * 6.0) * 1.5;
}

void main() {
#ifdef HEAD
    vec3 colour = painted(finish.rgb);
#else
    if (at.w < 0.0 || under_table(TABLE_Z - 3.0) || under_table(TABLE_Z - 32.0)) discard;
    vec3 colour = finish.rgb;
#endif
    colour *= colour * (1.0 + grain() * (0.1 + 0.14 * finish.a));
    float glint = unit(1.0 - dot(shine.xyz, shine.xyz));
    glint *= glint;
    result = vec4(shown(colour * light + lamp * (glint * glint * shine.w)), 1.0);
}
#endif
