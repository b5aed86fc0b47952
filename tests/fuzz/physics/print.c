#include "random_scene.h"

static void print_number(FILE *file, const char *key, double value) { fprintf(file, " %s = %.17g,", key, value); }

static void print_vector(FILE *file, const char *key, Vec2 value) {
  fprintf(file, " %s%s{ %.17g, %.17g },", key, *key ? " = " : "", value.x, value.y);
}

static void print_collider(FILE *file, const ColliderSpec *collider) {
  static const char *const names[] = {"Box", "Circle", "Polygon", "Capsule", "Edge"};
  const Outline *outline = &collider->outline;
  fprintf(file, "\n  GameObject {");
  print_vector(file, "position", collider->offset);
  print_number(file, "rotation", collider->rotation);
  fprintf(file, " %sCollider2D {", names[outline->kind]);
  if (outline->kind == OUTLINE_BOX) print_vector(file, "size", outline->size);
  if (outline->radius > 0) print_number(file, "radius", outline->radius);
  if (outline->height > 0) print_number(file, "height", outline->height);
  for (int i = 0; i < outline->point_count; i++) {
    if (i == 0) fprintf(file, " points = {");
    print_vector(file, "", collider->points[i]);
  }
  if (outline->point_count) fprintf(file, " },");
  print_number(file, "friction", collider->friction);
  print_number(file, "restitution", collider->restitution);
  print_number(file, "rollingResistance", collider->rolling_resistance);
  fprintf(file, " } },");
}

static void print_joint(FILE *file, const BodySpec *body) {
  static const char *const names[] = {"Hinge", "Fixed", "Slider", "Wheel", "Distance", "Spring", "Target"};
  const JointSettings *joint = &body->joint;
  JointKind kind = body->joint_kind;
  fprintf(file, "\n  %sJoint2D { collideConnected = %s,", names[kind], joint->collide_connected ? "true" : "false");
  if (body->connected >= 0) fprintf(file, " connected = body%d,", body->connected);
  print_vector(file, "anchor", joint->anchor);
  print_vector(file, kind == JOINT_TARGET ? "target" : "connectedAnchor", joint->connected_anchor);
  if (kind == JOINT_SLIDER || kind == JOINT_WHEEL) print_vector(file, "axis", joint->axis);
  if (isfinite(joint->lower)) print_vector(file, "limits", (Vec2){joint->lower, joint->upper});
  if (joint->motor_speed != 0) print_number(file, "motorSpeed", joint->motor_speed);
  if (joint->max_motor > 0)
    print_number(file,
                 kind == JOINT_TARGET   ? "maxForce"
                 : kind == JOINT_SLIDER ? "maxMotorForce"
                                        : "maxMotorTorque",
                 joint->max_motor);
  if (joint->has_servo) print_number(file, "target", joint->servo_target);
  if (joint->frequency > 0) {
    print_number(file, "frequency", joint->frequency);
    print_number(file, "damping", joint->damping);
  }
  fprintf(file, "%s },", joint->slack ? " slack = true," : "");
}

static void print_coupling(FILE *file, const BodySpec *body) {
  const JointSettings *joint = &body->coupling;
  fprintf(file, "\n  %sJoint2D { collideConnected = %s, connected = body%d,",
          body->coupling_kind == JOINT_GEAR ? "Gear" : "Pulley", joint->collide_connected ? "true" : "false",
          body->coupled);
  print_number(file, "ratio", joint->ratio);
  if (body->coupling_kind == JOINT_PULLEY) {
    print_vector(file, "anchor", joint->anchor);
    print_vector(file, "connectedAnchor", joint->connected_anchor);
    print_vector(file, "pulley", joint->pulley);
    print_vector(file, "connectedPulley", joint->connected_pulley);
    print_number(file, "length", joint->length);
  }
  fprintf(file, " },");
}

static void print_body(FILE *file, const RandomScene *scene, int index) {
  static const char *const types[] = {"dynamic", "kinematic", "static"};
  const BodySpec *body = &scene->bodies[index];
  fprintf(file, "local body%d = GameObject {", index);
  print_vector(file, "position", body->pose.position);
  print_number(file, "rotation", body->pose.rotation);
  fprintf(file, "\n  Rigidbody2D { type = \"%s\",", types[body->settings.type]);
  print_number(file, "mass", body->settings.mass);
  print_vector(file, "velocity", body->velocity);
  print_number(file, "angularVelocity", body->angular_velocity);
  print_number(file, "linearDamping", body->settings.linear_damping);
  print_number(file, "angularDamping", body->settings.angular_damping);
  fprintf(file, " },");
  for (int i = 0; i < body->collider_count; i++) print_collider(file, &body->colliders[i]);
  if (spec_has_joint(scene, index)) print_joint(file, body);
  if (spec_has_coupling(scene, index)) print_coupling(file, body);
  fprintf(file, "%s\n}\n", scene->has_rule ? " Rule {}," : "");
}

static void print_liquid(FILE *file, const LiquidSpec *liquid) {
  fprintf(file,
          "local Throw = Component {}\nfunction Throw:awake()\n  local fluid = self:getComponent(Fluid2D)\n"
          "  for i = 1, fluid.particleCount do fluid:setVelocity(i, %.17g, %.17g) end\nend\n"
          "scene[#scene + 1] = GameObject {",
          liquid->velocity.x, liquid->velocity.y);
  print_vector(file, "position", liquid->center);
  fprintf(file, " Throw {}, Fluid2D {");
  print_vector(file, "size", vec2_scale((Vec2){liquid->columns, liquid->rows}, liquid->spacing));
  print_number(file, "radius", liquid->spacing / 2);
  print_number(file, "density", liquid->density);
  print_number(file, "viscosity", liquid->viscosity);
  fprintf(file, " } }\n");
}

void scene_print(const RandomScene *scene, FILE *file) {
  if (scene->has_rule)
    fprintf(file,
            "local Rule = Component {}\nfunction Rule:onPreCollision() return { friction = %.17g, restitution = %.17g "
            "} end\n",
            scene->rule.friction, scene->rule.restitution);
  for (int i = 0; i < scene->body_count; i++)
    if (!scene->bodies[i].is_removed) print_body(file, scene, i);
  fprintf(file, "local scene = { tickRate = %d, Physics2DSystem { gravity = { 0, %g } },", scene->tick_rate,
          -scene->gravity);
  for (int i = 0; i < scene->body_count; i++)
    if (!scene->bodies[i].is_removed) fprintf(file, " body%d,", i);
  fprintf(file, " }\nlocal r, t = %.17g, %.17g\n", scene->room, scene->walls);
  if (scene->kind != SCENE_FLOATING)
    fputs(scene->walls > 0 ? "for side = 0, 3 do\n"
                             "  local angle = side * math.pi / 2\n"
                             "  scene[#scene + 1] = GameObject { position = vec2(r + t / 2, 0):rotated(angle), "
                             "rotation = angle, BoxCollider2D { size = { t, 2 * (r + t) } } }\n"
                             "end\n"
                           : "scene[#scene + 1] = GameObject { EdgeCollider2D { loop = true, "
                             "points = { { -r, -r }, { r, -r }, { r, r }, { -r, r } } } }\n",
          file);
  if (scene->liquid.rows > 0) print_liquid(file, &scene->liquid);
  fprintf(file, "return Scene(scene)\n");
}
