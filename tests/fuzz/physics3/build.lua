-- Turns the data of generate.lua into the description of a scene. Its bodies are named by their numbers.
local function room(scene)
  local half, thickness = scene.room, scene.walls
  if not thickness then
    local vertices, triangles = {}, {}
    for i = 0, 7 do
      vertices[i + 1] = vec3((i & 1) * 2 - 1, (i & 2) - 1, (i & 4) / 2 - 1) * half
    end
    for _, face in ipairs {
      { 1, 2, 4, 3 },
      { 5, 6, 8, 7 },
      { 1, 2, 6, 5 },
      { 3, 4, 8, 7 },
      { 1, 3, 7, 5 },
      { 2, 4, 8, 6 },
    } do
      table.insert(triangles, { face[1], face[2], face[3] })
      table.insert(triangles, { face[1], face[3], face[4] })
    end
    return GameObject3D { MeshCollider3D { vertices = vertices, triangles = triangles } }
  end
  local walls, width = {}, 2 * (half + thickness)
  for _, axis in ipairs { vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1) } do
    for side = -1, 1, 2 do
      local size = vec3(width, width, width) + axis * (thickness - width)
      table.insert(walls, BoxCollider3D { offset = axis * side * (half + thickness / 2), size = size })
    end
  end
  return GameObject3D { walls }
end

local function jointOf(scene, body)
  local joint = body.joint
  if not joint or (joint.connected and scene.bodies[joint.connected].isRemoved) then return {} end
  local options = { connected = joint.connected and Ref("../" .. joint.connected) }
  for key, value in pairs(joint.options) do
    options[key] = value
  end
  return _G[joint.type](options)
end

return function(scene)
  local objects = { scene.kind ~= "floating" and room(scene) or {} }
  for i, body in ipairs(scene.bodies) do
    local parts = { Rigidbody3D(body.options), jointOf(scene, body) }
    for _, each in ipairs(body.colliders) do
      table.insert(
        parts,
        GameObject3D { position = each.position, rotation = each.rotation, _G[each.type](each.options) }
      )
    end
    if not body.isRemoved then
      table.insert(
        objects,
        GameObject3D { name = tostring(i), position = body.position, rotation = body.rotation, parts }
      )
    end
  end
  return Scene { tickRate = scene.tickRate, Physics3DSystem { gravity = { 0, -scene.gravity, 0 } }, objects }
end
