// A disc or a post (a cylinder with rounded edges) or a DIE (a rounded cube), traced behind a card.
// With `mirror` set it is the piece's reflection in the lacquer. FLAT is for one that nothing can hide.

uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform vec3 shape;  // half the piece's width, half its height, and the radius of its edges
uniform float mirror;

varying vec3 card;     // this point of the card, in the piece's own frame
varying vec3 watcher;  // the eye, in that frame
varying vec4 around;   // the nearest bowl, the ground's height, and a pixel's width

#ifdef VERTEX
attribute vec4 p3d_Vertex;

void main() {
    vec3 centre = p3d_ModelMatrix[3].xyz;
    vec3 flip = vec3(1.0, 1.0, 1.0 - 2.0 * mirror);
    around = vec4(nearest_bowl(centre.xy), ground_under(centre), pixel * distance(eye, centre));
    mat3 turn = mat3(p3d_ModelMatrix);
    watcher = (eye * flip - centre) * turn;

    // The card faces the eye and hugs the outline: in software, every spare pixel and triangle costs.
    vec3 facing = normalize(watcher);
    vec3 right = normalize(vec3(1e-5 - facing.y, facing.x, 0.0));
    vec3 up = cross(facing, right);
    vec3 core = shape.xxy - shape.z;
#ifdef DIE
    vec2 extent = vec2(dot(abs(right), core), dot(abs(up), core));
#else
    vec2 extent = vec2(core.x, core.x * length(up.xy) + core.z * abs(up.z));
#endif
    extent = (extent + shape.z) / max(1.0 - length(core) / length(watcher), 0.2) + 0.5 * around.w;
    card = right * (p3d_Vertex.x * flip.z * extent.x) + up * (p3d_Vertex.y * extent.y);
    gl_Position = p3d_ViewProjectionMatrix * vec4((centre + turn * card) * flip, 1.0);
    if (mirror > 0.5 && around.z < -1.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // off the surface
}
#else
uniform sampler2D art;
uniform vec4 stain;  // the piece's colour, and an offset that varies its grain
uniform vec4 glow;
uniform float post;

// The vector from the piece's sharp-edged core to a point. The piece's surface is `shape.z` from that core.
vec3 from_core(vec3 p) {
    vec3 core = shape.xxy - shape.z;
#ifdef DIE
    return p - clamp(p, -core, core);
#else
    return vec3(p.xy * max(1.0 - core.x * inversesqrt(dot(p.xy, p.xy) + 1e-6), 0.0), p.z - clamp(p.z, -core.z, core.z));
#endif
}

#ifdef DIE
// The six faces lie one above another in `art`, the top one first.
vec3 painted(vec3 p, vec3 n) {
    vec3 a = abs(p);
    vec3 face = a.z >= max(a.x, a.y) ? vec3(p.x * sign(p.z), p.y, p.z > 0.0 ? 0.0 : 5.0)
        : a.x > a.y ? vec3(p.y * sign(p.x), p.z, p.x > 0.0 ? 1.0 : 4.0)
        : vec3(-p.x * sign(p.y), p.z, p.y > 0.0 ? 2.0 : 3.0);
    vec2 spot = face.xy / (shape.x - 0.6 * shape.z);
    vec3 colour = texture2D(art, vec2(spot.x * 0.5 + 0.5, (spot.y * 0.5 + 0.5 + face.z) / 6.0), -0.7).rgb;
    // The sides are fainter, so that there is no doubt which face was rolled.
    float strength = step(max(abs(spot.x), abs(spot.y)), 0.97) * (0.3 + 0.7 * unit(n.z * 2.0));
    colour = mix(stain.rgb, colour, strength);
    return colour * colour;
}
#else
vec3 painted(vec3 p, vec3 n) {
    vec2 spot = p.xy / (shape.x - 0.5 * shape.z);
    vec3 colour = mix(stain.rgb, texture2D(art, spot * 0.5 + 0.5, -0.6).rgb, smoothstep(0.6, 0.85, abs(n.z)));
    // Growth rings show through the stain, and fade out before they are too fine for the pixels.
    float years = p.y + 0.6 * p.z + 0.012 * p.x * p.x + 40.0 * stain.a;
    float figure = abs(fract(years / 2.3) - 0.5) + abs(fract(years / 5.9) - 0.5) - 0.5;
    return colour * colour * (1.0 + 0.26 * figure * unit(1.4 - around.w));
}
#endif

// The lamp, the windows and the wall lights reflected as plain spots.
// The spots are wider on a piece that looks small, or they would flicker.
vec3 glints(vec3 ray, float soft) {
    float spread = 0.07 + 0.2 * unit(soft);
    vec3 turned = ray.y < 0.0 ? vec3(-ray.xy, ray.z) : ray;
    vec3 towards = vec3(dot(ray, normalize(LAMP)), dot(turned, vec3(0.38, 0.8, 0.46)), dot(turned, vec3(-0.82, 0.27, 0.5)));
    vec3 spots = clamp(1.0 - (1.0 - towards) / spread, 0.0, 1.0);
    spots *= spots * (0.2 / (0.13 + spread));
    return lamp * (6.0 * spots.x) + window * (4.5 * spots.y) + room * (0.1 + 2.4 * spots.z);
}

void main() {
    vec3 ray = normalize(card - watcher);
    float soft = around.w;
    vec3 slowness = 1.0 / max(abs(ray), 1e-4);
    vec3 enter = (-shape.xxy - soft - card * sign(ray)) * slowness;
    vec3 leave = enter + 2.0 * (shape.xxy + soft) * slowness;
    float start = min(max(max(enter.x, enter.y), enter.z), 100.0);
    vec3 entry = card + ray * start;  // into the box round the piece

    // The shape is convex, so bisection finds where the ray comes nearest. That gives the pixel's coverage.
    float stride = 0.5 * max(min(min(leave.x, leave.y), leave.z) - start, 0.0);
    float nearest = stride;
    for (int k = 0; k < 5; k++) {
        stride *= 0.5;
        nearest += dot(from_core(entry + ray * nearest), ray) < 0.0 ? stride : -stride;
    }
    float inside = shape.z - length(from_core(entry + ray * nearest));
    float alpha = unit(inside / soft + 0.5);

    // Newton's method finds where the ray enters the piece.
    float t = 0.0;
    for (int k = 0; k < 3; k++) {
        vec3 way = from_core(entry + ray * t);
        float far = length(way);
        t = min(t + (far - shape.z) * far / max(-dot(way, ray), 0.02), nearest);
    }
    vec3 p = entry + ray * t;
    vec3 n = normalize(from_core(p) - ray * 1e-4);
    vec3 colour = painted(p, n);
#ifndef DIE
    n.xy -= p.xy * (0.007 * n.z * n.z * (1.0 - post));  // a disc's faces are slightly concave
#endif
    vec3 at = (p3d_ModelMatrix * vec4(p, 1.0)).xyz;
    n = normalize(mat3(p3d_ModelMatrix) * n);
    ray = mat3(p3d_ModelMatrix) * ray;

    // A post is a rubber sleeve under a brass cap.
    float brass = post * unit((p.z - shape.y + 4.2) / soft + 0.5);
    colour = mix(colour, vec3(0.55, 0.34, 0.09) * (0.06 + smoothstep(0.45, 0.95, -dot(ray, n))), brass);
    vec3 gloss = mix(vec3(fresnel(max(-dot(ray, n), 0.3)) * (1.0 - 0.6 * post)), vec3(0.5, 0.33, 0.11) * unit(-1.4 * dot(ray, n)), brass);
    gloss *= 1.0 - 0.65 * smoothstep(0.93, 0.99, n.z);  // glare must not hide an emblem
    gloss *= 1.0 - mirror;
    float open = 0.45 + 0.55 * unit(abs(at.z - around.z) / 8.0 + n.z);
    // Off the board the lamp is dim, but a player still has to count the discs there.
    vec3 lit_at = vec3(at.xy * 0.62, at.z);
    vec3 light = lamplight(lit_at, n) + roomlight(lit_at, n) * open;
#ifdef DIE
    light *= 1.0 + 0.45 * unit(n.z);
#endif
    light = mix(light, vec3(1.6 * light.g), 0.6 * dusk);
    colour = shown(colour * light + gloss * glints(reflect(ray, n), soft) * open * unit(n.z * 2.0 + 1.0));
    colour = mix(colour, glow.rgb, glow.a * (0.02 + 0.22 * (1.0 - n.z * n.z)));
#if defined(OUTLINED) && !defined(DIE)
    float outline = unit((min((1.5 - 0.5 * post) * soft, 0.7 * shape.z) - inside) / min(0.6 * soft, 0.5 * shape.z) + 0.5);
    colour = mix(colour, outline_for(stain.rgb), outline * (1.0 - 0.4 * post) * (1.0 - mirror));
#endif

    if (mirror > 0.5) {
        alpha *= on_surface(vec3(at.xy, -at.z), vec3(-ray.xy, ray.z), soft) * unit(at.z / soft + 0.5);
        alpha *= (0.16 + 0.5 * (1.0 - ray.z)) / (1.0 + at.z * at.z / 110.0);
    } else {
#ifdef FLAT
        alpha *= unit(at.z / soft + 0.5);
#else
        alpha *= in_sight(at, -ray, around.xy, soft);
#endif
    }
    result = vec4(colour, 1.0) * alpha;
}
#endif
