#include "3d/geometry/mass.h"

static MassProperties3 centered(double volume, Vec3 moments) {
  return (MassProperties3){volume, {0, 0, 0}, {{moments.x, 0, 0}, {0, moments.y, 0}, {0, 0, moments.z}}};
}

MassProperties3 mass_of_box(Vec3 size) {
  double volume = size.x * size.y * size.z;
  Vec3 squares = vec3_times(size, size);
  return centered(volume,
                  vec3_scale((Vec3){squares.y + squares.z, squares.x + squares.z, squares.x + squares.y}, volume / 12));
}

MassProperties3 mass_of_cylinder(double radius, double half_height) {
  double volume = 2 * PI * radius * radius * half_height;
  double across = volume * (radius * radius / 4 + half_height * half_height / 3);
  return centered(volume, (Vec3){across, volume * radius * radius / 2, across});
}

// The centroid of each half ball is 3/8 of the radius beyond the cylinder.
MassProperties3 mass_of_capsule(double radius, double half_height) {
  MassProperties3 middle = mass_of_cylinder(radius, half_height);
  double ends = 4 * PI / 3 * radius * radius * radius, spin = 0.4 * ends * radius * radius;
  double across = middle.inertia.x.x + spin + ends * half_height * (half_height + 0.75 * radius);
  return centered(middle.volume + ends, (Vec3){across, middle.inertia.y.y + spin, across});
}

static void add_outer_product(Mat3 *sum, Vec3 v, double weight) {
  sum->x = vec3_along(sum->x, v, v.x * weight);
  sum->y = vec3_along(sum->y, v, v.y * weight);
  sum->z = vec3_along(sum->z, v, v.z * weight);
}

// Each triangle makes a tetrahedron with a vertex of the surface, which keeps the numbers small. With s the sum of its
// corners, its second moment is V (a aᵀ + b bᵀ + c cᵀ + s sᵀ) / 20.
MassProperties3 mass_of_surface(const Vec3 *vertices, const int *corners, int triangle_count) {
  Vec3 origin = vertices[corners[0]], first_moment = {0, 0, 0};
  Mat3 second_moment = {0};
  double volume = 0;
  for (const int *corner = corners; corner < corners + (ptrdiff_t)3 * triangle_count; corner += 3) {
    Vec3 terms[4];
    for (int i = 0; i < 3; i++) terms[i] = vec3_sub(vertices[corner[i]], origin);
    terms[3] = vec3_add(vec3_add(terms[0], terms[1]), terms[2]);
    double own = vec3_dot(terms[0], vec3_cross(terms[1], terms[2])) / 6;
    volume += own;
    first_moment = vec3_along(first_moment, terms[3], own / 4);
    for (int i = 0; i < 4; i++) add_outer_product(&second_moment, terms[i], own / 20);
  }
  Vec3 center = vec3_scale(first_moment, 1 / volume);
  add_outer_product(&second_moment, center, -volume);
  Mat3 inertia = {vec3_negated(second_moment.x), vec3_negated(second_moment.y), vec3_negated(second_moment.z)};
  inertia.x.x = second_moment.y.y + second_moment.z.z;
  inertia.y.y = second_moment.x.x + second_moment.z.z;
  inertia.z.z = second_moment.x.x + second_moment.y.y;
  return (MassProperties3){volume, vec3_add(origin, center), inertia};
}

static Mat3 subtracted_from_diagonal(double diagonal, Mat3 m) {
  return mat3_add(mat3_diagonal((Vec3){diagonal, diagonal, diagonal}), mat3_scale(m, -1));
}

static double trace_of(Mat3 m) { return m.x.x + m.y.y + m.z.z; }

// It is the covariance, ∫ r rᵀ dV, that transforms simply.
MassProperties3 mass_stretched(MassProperties3 mass, Mat3 stretch) {
  double growth = fabs(mat3_determinant(stretch));
  Mat3 covariance = subtracted_from_diagonal(trace_of(mass.inertia) / 2, mass.inertia);
  covariance = mat3_scale(mat3_compose(stretch, mat3_compose(covariance, mat3_transposed(stretch))), growth);
  return (MassProperties3){mass.volume * growth, mat3_vector(stretch, mass.center),
                           subtracted_from_diagonal(trace_of(covariance), covariance)};
}

Mat3 inertia_of_point(Vec3 offset) {
  Mat3 outer = {0};
  add_outer_product(&outer, offset, 1);
  return subtracted_from_diagonal(vec3_dot(offset, offset), outer);
}

// Jacobi's method: each rotation about one axis zeroes the largest entry off the diagonal.
Quat inertia_principal_axes(Mat3 inertia, Vec3 *moments) {
  enum { MAX_ROTATIONS = 24 };
  Quat axes = QUAT_IDENTITY;
  Mat3 m = inertia;
  for (int i = 0; i < MAX_ROTATIONS; i++) {
    Vec3 off = {m.y.z, m.z.x, m.x.y};
    double largest = vec3_largest(off);
    if (largest <= 1e-14 * trace_of(m)) break;
    Vec3 axis = {0, 0, 1};
    if (fabs(off.x) == largest) axis = (Vec3){1, 0, 0};
    if (fabs(off.y) == largest) axis = (Vec3){0, 1, 0};
    double difference = vec3_dot(axis, (Vec3){m.y.y - m.z.z, m.z.z - m.x.x, m.x.x - m.y.y});
    double angle = portable_atan2(2 * vec3_dot(axis, off) * (difference < 0 ? -1 : 1), fabs(difference)) / 2;
    axes = quat_normalized(quat_compose(axes, quat_around(axis, angle)));
    m = mat3_turned(inertia, quat_inverse(axes));
  }
  *moments = (Vec3){m.x.x, m.y.y, m.z.z};
  return axes;
}
