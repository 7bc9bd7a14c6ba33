// A piece's soft shadow on whatever is under it.

uniform mat4 p3d_ModelMatrix;
uniform vec3 shape;

varying vec3 at;
varying vec3 around;  // the nearest bowl, and a pixel's width

#ifdef VERTEX
uniform mat4 p3d_ViewProjectionMatrix;
attribute vec4 p3d_Vertex;

void main() {
    vec3 centre = p3d_ModelMatrix[3].xyz;
    float ground = ground_under(centre);
    float height = max(centre.z - ground, 0.1);
    vec2 fall = (centre.xy - LAMP.xy) * (height / (LAMP.z - centre.z));
    vec2 reach = vec2(shape.x + 5.5 + 0.3 * height) + abs(fall) * min(shape.y / height, 1.0);
#ifdef DIE
    reach += 0.7 * shape.x;
#endif
    at = vec3(centre.xy + fall + p3d_Vertex.xy * reach, ground);
    around = vec3(nearest_bowl(centre.xy), pixel * distance(eye, centre));
    gl_Position = p3d_ViewProjectionMatrix * vec4(at, 1.0);
}
#else
// The distance to the piece from a point in its own frame.
float gap(vec3 p) {
#ifdef DIE
    vec3 q = abs(p) - shape.xxy + shape.z;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0) - shape.z;
#else
    vec2 q = vec2(length(p.xy), abs(p.z)) - shape.xy + shape.z;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - shape.z;
#endif
}

// How much of the lamp the piece blocks, judged at the distance `t` along the ray from `p` to the lamp.
float shade(vec3 p, vec3 way, float t) {
    float blur = 0.9 + 0.2 * t;
    return smoothstep(-blur, blur, -gap(p + way * t)) / (1.0 + t * t / 9000.0);
}

void main() {
    vec3 centre = p3d_ModelMatrix[3].xyz;
    vec3 p = (at - centre) * mat3(p3d_ModelMatrix);
    vec3 to_lamp = normalize(LAMP - at);
    vec3 way = to_lamp * mat3(p3d_ModelMatrix);
    float middle = max((centre.z - at.z) / to_lamp.z, 0.0);
    // A tilted piece is nearest where the ray to the lamp crosses the piece's plane.
    float crossing = clamp(-p.z / (abs(way.z) < 0.05 ? 0.05 : way.z), max(middle - shape.x, 0.0), middle + shape.x);
    float thrown = max(shade(p, way, crossing), shade(p, way, middle + 0.55 * shape.y));
#ifdef DIE
    thrown = max(thrown, shade(p, way, max(middle - 0.5 * shape.y, 0.0)));
#endif
    float contact = unit(1.0 - gap(p) / (0.34 * shape.x));
    float seen = in_sight(at, normalize(eye - at), around.xy, around.z);
    if (at.z > -1.0) seen *= unit(SURFACE_RADIUS - length(at.xy));
    result = shadow(thrown, contact) * seen;
}
#endif
