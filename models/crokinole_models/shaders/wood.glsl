// Finished wood. SURFACE is the playing surface with its lines and hole, and TABLE the table top.

uniform vec4 shift;  // this pass's shift within the pixel; zero while the view moves

varying vec3 at;
varying vec3 normal;
varying vec3 spot;    // the place in the grain texture (xy), and the share of ambient light (z)
varying vec4 colour;  // with the gloss in alpha
varying vec3 direct;
varying vec3 ambient;

#ifdef VERTEX
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
attribute vec4 p3d_Vertex;
attribute vec3 facing;
attribute vec3 place;
attribute vec4 finish;

void main() {
    at = (p3d_ModelMatrix * p3d_Vertex).xyz;
    normal = mat3(p3d_ModelMatrix) * facing;
    spot = place;
    colour = vec4(faded(finish.rgb, 0.62), finish.a);
    direct = lamplight(at, normal) * (0.35 + 0.65 * place.z);
    ambient = roomlight(at, normal) * place.z;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    gl_Position.xy += shift.xy * gl_Position.w;
}
#else
uniform sampler2D grain;
uniform sampler2D maple;

// How much of a pixel, `span` wide, is covered by a line whose middle is `away`.
float line(float away, float width, float span) {
    return unit((0.5 * width - away) / span + 0.5) + unit((0.5 * width + away) / span + 0.5) - 1.0;
}

// Where the ray from this point to the lamp passes height `z`.
vec2 towards_lamp(float z) { return at.xy + (LAMP.xy - at.xy) * ((z - at.z) / (LAMP.z - at.z)); }

void main() {
    vec3 n = normalize(normal);
    vec3 ray = normalize(at - eye);
    float r = length(at.xy);
    float gloss = colour.a;
    vec3 wood;
    vec3 light;
#if defined(SURFACE)
    float figure = texture2D(maple, vec2(at.x, at.y + at.z) / 680.0 + 0.5, -1.0).r - 0.5;
    wood = colour.rgb * (1.0 + figure * mix(vec3(0.85, 1.2, 1.65), vec3(1.1), dusk));
    float rings = min(min(abs(r - FIFTEEN_LINE), abs(r - TEN_LINE)), abs(r - OUTER_LINE));
    float diagonal = (abs(at.x) - abs(at.y)) * 0.70711;
    float softness = shift.y == 0.0 && shift.x == 0.0 ? 1.1 : 0.6;  // averaging passes softens them too
    float span = softness * fwidth(r) + 1e-3;
    float quadrants = line(diagonal, LINE_WIDTH, softness * fwidth(diagonal) + 1e-3) * step(TEN_LINE, r) * step(r, OUTER_LINE);
    float ink = max(line(rings, LINE_WIDTH, span), quadrants);
    // Lacquer darkens the end grain round the hole. That marks the near lip, whose wall cannot be seen.
    float end_grain = unit((HOLE_RADIUS + 1.15 - r) / span + 0.5) * unit(at.z + HOLE_DEPTH);
    wood *= mix(vec3(1.0), vec3(0.36, 0.24, 0.15), end_grain);
    wood *= mix(vec3(1.0), vec3(0.86, 0.76, 0.64), unit(-at.z));
    wood = mix(wood, vec3(0.012, 0.009, 0.007), ink * (2.0 - ink));
    float sunk = smoothstep(-1.6, 1.0, length(towards_lamp(2.0)) - HOLE_RADIUS) * unit(-at.z - 0.5) * step(r, HOLE_RADIUS + 12.0);
    light = direct * (1.0 - 0.75 * sunk) + ambient;
    float soft = 60.0;
#elif defined(TABLE)
    float plank = floor(at.y / 165.0 + 0.5);
    float figure = texture2D(grain, spot.xy * vec2(0.7, 0.8) + plank * vec2(0.37, 0.29), -0.6).r - 0.5;
    wood = colour.rgb * (1.0 + 0.1 * sin(plank * 2.4) + figure * vec3(0.85, 1.0, 1.1));
    wood *= 1.0 - 0.6 * line(at.y - plank * 165.0, 0.9, fwidth(at.y) + 1e-3);
    vec2 bowl = nearest_bowl(at.xy);
    float lit = smoothstep(-12.0, 14.0, towards_rail(towards_lamp(RAIL_HEIGHT)) - BOARD_RADIUS)
        * smoothstep(-10.0, 9.0, distance(towards_lamp(BOWL_TOP_Z), bowl) - BOWL_RADIUS);
    float nook = smoothstep(-26.0, 22.0, distance(at.xy, bowl) - BOWL_RADIUS);
    light = (direct * (0.15 + 0.85 * lit) + ambient) * nook;
    gloss *= nook * spot.z;
    float soft = 420.0;
#else
    float figure = texture2D(grain, spot.xy, -0.6).r - 0.5;
    // Pale woods have a fainter grain.
    wood = colour.rgb * (1.0 + figure * vec3(1.3, 1.5, 1.6) * (1.0 - colour.r));
    float rail = smoothstep(-5.0, 5.0, towards_rail(towards_lamp(RAIL_HEIGHT)) - SURFACE_RADIUS - GUTTER_WIDTH);
    float ledge = smoothstep(-3.0, 3.0, SURFACE_RADIUS - length(towards_lamp(0.0)));
    light = direct * (1.0 - 0.8 * max(rail, ledge) * step(abs(at.z - GUTTER_Z), 0.1)) + ambient;
    gloss *= 1.5 * spot.z;
    float soft = 260.0;
#endif
    vec3 sheen = mirrored(at, reflect(ray, n), soft) * (fresnel(-dot(ray, n)) * gloss * (1.0 + 0.5 * figure));
#if defined(SURFACE) || defined(TABLE)
    sheen *= 0.75 - 0.6 * ray.z * ray.z;  // from above, the lamp's full glare would hide the lines
#endif
    result = vec4(shown(wood * light + sheen), 1.0);
}
#endif
