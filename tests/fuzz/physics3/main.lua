-- Shows one random scene; see physics3_test.lua.
local scene = require("generate").scene(Scene.params.seed or 0)
local kept = Scene.params.bodies and "," .. Scene.params.bodies .. ","

for i, body in ipairs(scene.bodies) do
  if kept then body.isRemoved = not kept:find("," .. i .. ",", 1, true) end
end

return require "build"(scene)
