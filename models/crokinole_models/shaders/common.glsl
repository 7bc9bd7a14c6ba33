// This file is put before every shader, after the version and the measurements. Lengths are millimetres.
// Colours are linear until `shown` converts them. Gamma is taken as 2, because a square root is cheap.

uniform vec3 eye;
uniform float pixel;  // a pixel's width at a millimetre from the eye
uniform vec3 lamp;
uniform vec3 window;
uniform vec3 room;
uniform float dusk;
uniform vec4 bowls_x;
uniform vec4 bowls_y;

const vec3 LAMP = vec3(LAMP_X, LAMP_Y, LAMP_Z);

float unit(float x) { return clamp(x, 0.0, 1.0); }

// Converts linear light to a display colour. Negative light is clipped first: multisampling can shade a
// pixel from outside its triangle, where the light is extrapolated.
vec3 shown(vec3 light) {
    vec3 lit = max(light, 0.0);
    return sqrt(lit * 1.2 / (1.0 + 0.26 * lit));
}

// Near black or near white, whichever stands out from that display colour. Either the colour or its outline
// then shows on any background. OUTLINED is defined where a theme may have made the surface any colour.
vec3 outline_for(vec3 colour) { return dot(colour, vec3(0.3, 0.6, 0.1)) > 0.5 ? vec3(0.06, 0.05, 0.05) : vec3(0.98, 0.96, 0.92); }

// Greys a colour at dusk, as the eye does in the dark. Without this, blue moonlight on yellow wood is green.
vec3 faded(vec3 colour, float most) { return mix(colour, vec3(dot(colour, vec3(0.3, 0.6, 0.1))), dusk * most); }

// The lamp's strength at a point: 1 at the board's centre, and less further out.
float pool(vec3 at) {
    float away = dot(at.xy, at.xy) / (560.0 * 560.0);
    return 1.0 / (1.0 + 0.5 * away + 1.3 * away * away);
}

vec3 lamplight(vec3 at, vec3 normal) {
    return lamp * (0.82 * pool(at) * unit(dot(normal, normalize(LAMP - at)) * 0.9 + 0.1));
}

// The ambient light at a point: from the windows and walls, and the lamp's light reflected by the wood.
vec3 roomlight(vec3 at, vec3 normal) {
    float side = 1.0 - normal.z * normal.z;
    return room * (0.09 + 0.1 * side) + window * (0.05 + 0.1 * normal.y * normal.y)
        + lamp * (0.13 * side * pool(at));
}

// What a mirror at `at` shows along `ray`: the windows, the wall lights and the lamp. `soft` blurs them.
vec3 mirrored(vec3 at, vec3 ray, float soft) {
    float way = ray.y < 0.0 ? -1.0 : 1.0;
    vec2 pane = at.xz + ray.xz * ((WALL - way * at.y) / max(abs(ray.y), 0.01));
    pane = abs(vec2(way * pane.x, pane.y) - 0.5 * vec2(WINDOW_LEFT + WINDOW_RIGHT, WINDOW_SILL + WINDOW_TOP));
    vec2 frame = 0.5 * vec2(WINDOW_RIGHT - WINDOW_LEFT, WINDOW_TOP - WINDOW_SILL) - pane;
    vec2 glass = smoothstep(-soft, soft, frame) * (0.45 + 0.55 * smoothstep(0.0, soft, abs(pane - vec2(0.0, 320.0))));
    vec2 sconce = vec2((ray.x < 0.0 ? ray.y : -ray.y) - 0.27, ray.z - 0.5);
    float glow = unit(1.0 - dot(sconce, sconce) * 22.0);
    float bulb = unit((dot(ray, normalize(LAMP - at)) - 0.965) / 0.035);
    return window * (3.2 * glass.x * glass.y) + room * (0.1 + 2.4 * glow * glow) + lamp * (7.0 * bulb * bulb);
}

float fresnel(float facing) {
    float away = 1.0 - unit(facing);
    return 0.04 + 0.6 * away * away * away * away;
}

// A shadow's colour. `thrown` is how much of the lamp a piece blocks, and `contact` how much of the room's light.
vec4 shadow(float thrown, float contact) {
    return vec4(0.05, 0.025, 0.02, 1.0) * (1.0 - (1.0 - 0.42 * thrown) * (1.0 - 0.55 * contact * contact));
}

vec2 nearest_bowl(vec2 at) {
    vec4 far = (bowls_x - at.x) * (bowls_x - at.x) + (bowls_y - at.y) * (bowls_y - at.y);
    vec3 a = far.x < far.y ? vec3(bowls_x.x, bowls_y.x, far.x) : vec3(bowls_x.y, bowls_y.y, far.y);
    vec3 b = far.z < far.w ? vec3(bowls_x.z, bowls_y.z, far.z) : vec3(bowls_x.w, bowls_y.w, far.w);
    return a.z < b.z ? a.xy : b.xy;
}

// By how much a ray from `at` clears a round wall with a beaded top. Negative if it runs into it.
float over_wall(vec3 at, vec3 ray, float radius, float top, float bead) {
    float a = dot(ray.xy, ray.xy) + 1e-6;
    float b = dot(at.xy, ray.xy);
    float c = dot(at.xy, at.xy) - radius * radius;
    float root = sqrt(max(b * b - a * c, 0.0));
    float t = (c < 0.0 ? root - b : -root - b) / a;
    float outward = root / radius;
    float clearance = (at.z + t * ray.z - top + bead) * outward * inversesqrt(outward * outward + ray.z * ray.z + 1e-6);
    return t > 0.0 && root > 0.0 ? clearance - bead : 100.0;
}

#ifdef OCTAGON
// A vector's components across the rail's four pairs of sides.
vec4 across_sides(vec2 p) { return vec4(p, 0.70711 * (p.x + p.y), 0.70711 * (p.x - p.y)); }

// How far out a point is, towards the nearest part of the rail.
float towards_rail(vec2 p) {
    vec4 far = abs(across_sides(p));
    return max(max(far.x, far.y), max(far.z, far.w));
}

float over_rail(vec3 at, vec3 ray, float radius, float top, float bead) {
    vec4 way = across_sides(ray.xy) + 1e-6;
    vec4 enter = (-radius - across_sides(at.xy) * sign(way)) / abs(way);
    vec4 leave = enter + 2.0 * radius / abs(way);
    float first = max(max(enter.x, enter.y), max(enter.z, enter.w));
    float last = min(min(leave.x, leave.y), min(leave.z, leave.w));
    float t = first < 0.0 ? last : first;
    vec4 crossed = abs(way) * step(abs((first < 0.0 ? leave : enter) - t), vec4(1e-3));
    float outward = max(max(crossed.x, crossed.y), max(crossed.z, crossed.w));
    float clearance = (at.z + t * ray.z - top + bead) * outward * inversesqrt(outward * outward + ray.z * ray.z + 1e-6);
    return t > 0.0 && first < last ? clearance - bead : 100.0;
}
#else
#define towards_rail length
#define over_rail over_wall
#endif

// How much of a ray from `at` meets the playing surface, when the edges are `soft` wide.
float on_surface(vec3 at, vec3 ray, float soft) {
    float r = length(at.xy - ray.xy * (at.z / max(ray.z, 0.01)));
    return unit(min(r - HOLE_RADIUS - 0.2, SURFACE_RADIUS - 0.4 - r) / soft + 0.5);
}

// How visible a point is past the rail, a bowl and the surface, from 0 to 1. A depth buffer would give jagged edges.
float in_sight(vec3 at, vec3 ray, vec2 bowl, float soft) {
    float rail = over_rail(at, ray, SURFACE_RADIUS + GUTTER_WIDTH + 0.5 * RAIL_THICKNESS, RAIL_HEIGHT, 0.5 * RAIL_THICKNESS);
    float rim = over_wall(at - vec3(bowl, 0.0), ray, BOWL_RADIUS - BOWL_RIM, BOWL_TOP_Z, BOWL_RIM);
    float under = unit(-at.z / soft) * on_surface(at, ray, 1.4 * soft);
    return unit(min(rail, rim) / soft + 0.5) * (1.0 - under);
}

// The height of whatever lies under a piece's centre.
float ground_under(vec3 at) {
    float r = length(at.xy);
    if (r < SURFACE_RADIUS || (r < SURFACE_RADIUS + DISC_RADIUS && at.z > 3.0)) return 0.0;
    if (towards_rail(at.xy) < BOARD_RADIUS) return GUTTER_Z;
    return distance(at.xy, nearest_bowl(at.xy)) < BOWL_RADIUS ? BOWL_FLOOR_Z : TABLE_Z;
}

