// A carved figure: its HEAD, which has painted marks; its BODY, which the table hides; or a soft SPOT of shade.

varying vec3 at;
varying vec3 carved;  // this point, in the frame that its part was carved in
varying vec3 facing;
varying vec4 finish;  // the colour, and the surface: 1 is wood, 0.75 paint, 0.5 wool, 0.25 glass and 0 a glint

#ifdef VERTEX
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 p3d_Color;

void main() {
    at = (p3d_ModelMatrix * p3d_Vertex).xyz;
    carved = p3d_Vertex.xyz;
    facing = mat3(p3d_ModelMatrix) * normalize(p3d_Normal);
    finish = p3d_Color;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#elif defined(SPOT)
uniform vec4 ink;
uniform vec4 p3d_ColorScale;
uniform float table_edge;

void main() {
    float strength = unit(1.0 - dot(carved.xy, carved.xy));
    if (table_edge > 0.0) strength *= unit((table_edge - length(at.xy)) / 8.0);
    result = vec4(ink.rgb, 1.0) * (ink.a * p3d_ColorScale.a * strength * strength);
}
#else
uniform vec4 skull;        // the head's centre and radius
uniform float table_edge;  // the table's radius, or 0 in a portrait, which has no table

#ifdef HEAD
// Each mark is an ellipse on both halves of the face: its centre and inverse radii; its colour and strength;
// and the cosine and sine of its tilt, the height at which it is cut off, and how sharp its edge is.
const int MARKS = 8;
uniform vec4 marks[3 * MARKS];

vec3 painted(vec3 colour) {
    float front = step(0.9, finish.a) * unit((45.0 - carved.y) / 20.0);
    for (int k = 0; k < MARKS; k++) {
        vec4 shape = marks[3 * k], ink = marks[3 * k + 1], turn = marks[3 * k + 2];
        vec2 p = vec2(abs(carved.x), carved.z) - shape.xy;
        p = vec2(p.x * turn.x - p.y * turn.y, p.x * turn.y + p.y * turn.x) * shape.zw;
        colour = mix(colour, ink.rgb, ink.a * front * unit(min(1.0 - dot(p, p), 2.0 * (turn.z - p.y)) * turn.w));
    }
    return colour;
}
#else
bool under_table(vec3 ray, float top) {
    vec2 crossing = at.xy + ray.xy * ((top - at.z) / ray.z);
    return at.z < top && dot(crossing, crossing) < table_edge * table_edge;
}
#endif

// Growth rings round a pith that runs behind the figure, as a lathe lays them bare.
float grain() {
    vec2 across = carved.xy + vec2(26.0, -95.0) + carved.z * vec2(0.16, 0.1);
    float years = length(across) / 9.0 + 0.5 * abs(fract(carved.z / 130.0 + carved.x / 210.0) - 0.5);
    float ring = fract(years + 0.7 * abs(fract(years / 3.7) - 0.5));
    return 0.4 - ring * ring * unit((1.0 - ring) * 6.0) * 1.5;
}

void main() {
    vec3 n = normalize(facing);
    vec3 ray = normalize(eye - at);
    vec3 colour = finish.rgb;
    float open = 1.0;
#ifdef HEAD
    colour = painted(colour);
#else
    if (table_edge > 0.0) {
        if (under_table(ray, TABLE_Z) || under_table(ray, TABLE_Z - 28.0)) discard;
        if (in_sight(at, ray, nearest_bowl(at.xy), 1.0) < 0.5) discard;
        open = 0.35 + 0.65 * unit((at.z - TABLE_Z + 110.0) / 140.0);
    }
#endif
    float wool = step(abs(finish.a - 0.5), 0.1), glass = step(finish.a, 0.35);
    colour *= colour * (1.0 + grain() * (finish.a > 0.9 ? 0.24 : 0.1));

    // The head shades whatever faces it from close by.
    vec3 to_head = skull.xyz - at;
    float nearness = inversesqrt(dot(to_head, to_head));
    open *= 1.0 - 0.8 * unit(dot(n, to_head) * nearness + 0.25) * unit(skull.w * skull.w * nearness * nearness);

    // The lamp lights it from above, the bright board from in front, and the windows from behind.
    vec3 to_lamp = normalize(vec3(LAMP.xy, 620.0) - at);
    vec3 to_board = normalize(vec3(0.0, 0.0, 40.0) - at);
    float edge = 1.0 - unit(dot(n, ray));
    vec3 light = lamp * (0.68 * unit(dot(n, to_lamp) * 0.85 + 0.15) + vec3(0.3, 0.26, 0.2) * unit(dot(n, to_board) * 0.7 + 0.3));
    light += room * 0.09 + window * (0.05 + (0.3 + dusk) * edge * edge * unit(n.z + 0.6));
    light = mix(light, vec3(1.25 * light.g), 0.45 * dusk);
    float shine = unit(1.0 - (1.0 - dot(n, normalize(to_lamp + ray))) * (11.0 + 14.0 * glass));
    shine *= shine;
    vec3 lit = (colour * light + lamp * (shine * shine * (0.085 - 0.06 * wool + 0.1 * glass))) * open;
    result = vec4(finish.a < 0.1 ? finish.rgb : shown(lit), 1.0);
}
#endif
