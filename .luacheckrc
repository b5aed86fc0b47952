std = "lua54"
max_line_length = 120
self = false -- A callback need not use `self`.
exclude_files = { "build*/" }

-- Tables whose properties scripts may set.
globals = { "Audio", "Camera", "Input", "Physics2D", "Scene", "Time", "UI", "Window" }
read_globals = {
  "AreaEffector2D",
  "BoxCollider2D",
  "BuoyancyEffector2D",
  "CapsuleCollider2D",
  "CircleCollider2D",
  "Cloth2D",
  "Collider2D",
  "Component",
  "DistanceJoint2D",
  "EdgeCollider2D",
  "Effector2D",
  "Files",
  "FixedJoint2D",
  "Fluid2D",
  "GameObject",
  "GearJoint2D",
  "HingeJoint2D",
  "Joint2D",
  "Light2D",
  "Noise",
  "ParticleEmitter2D",
  "Particles2D",
  "Physics2DSystem",
  "PointEffector2D",
  "PolygonCollider2D",
  "Prefab",
  "PulleyJoint2D",
  "Ref",
  "Rigidbody2D",
  "CharacterController2D",
  "Rope2D",
  "Shader",
  "ShapeRenderer",
  "SliderJoint2D",
  "SoftBody2D",
  "SpringJoint2D",
  "SpriteCollider2D",
  "SpriteRenderer",
  "System",
  "TargetJoint2D",
  "Terrain2D",
  "TileRenderer",
  "Tilemap",
  "TrailRenderer",
  "VerletBody2D",
  "View",
  "WheelJoint2D",
  "quat",
  "vec2",
  "vec3",
  "wait",
}

-- Definitions declare the globals and have empty bodies.
files["bindings/api/*.lua"] = { allow_defined = true, unused_args = false, ignore = { "12[12]", "131", "241" } }
files["**/*_test.lua"] = { read_globals = { "test" } }
files["tests/bench/love_swarm"] = { std = "luajit+love" }
files["tests/lua/character/course.lua"] = { read_globals = { "test" } }
