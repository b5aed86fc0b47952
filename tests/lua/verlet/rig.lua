local rig = { G = 9.81, ground = GameObject { position = { 0, -0.5 }, BoxCollider2D { size = { 40, 1 } } } }

function rig.weight(x, y, mass)
  return GameObject { position = { x, y }, Rigidbody2D { mass = mass }, CircleCollider2D { radius = 0.1 } }
end

-- Loads a scene, and returns its first Verlet body.
function rig.start(t, ...)
  t:load(Scene { ... })
  return Scene.getComponents(VerletBody2D)[1]
end

function rig.at(body, particle) return vec2(body:getPosition(particle)) end

return rig
