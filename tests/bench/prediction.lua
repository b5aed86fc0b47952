-- Each tick predicts two seconds of a ball's flight, in a level of 10,000 sleeping boxes in 1,000 columns. With
-- `--set speed=4` the ball bounces on the ground, and with `--set speed=9` it knocks a column over.
local parts = require "parts"

local Aim = Component {}

function Aim:fixedUpdate() Physics2D.predict(self.gameObject, 2, { velocity = { Scene.params.speed or 4, 7 } }) end

local boxes = {}
for i = 0, 9999 do
  local column = i // 10 - 500
  boxes[i + 1] = parts.box(12 * column + (column < 0 and 0 or 12), i % 10 + 0.5, 1, { sleeping = true })
end

return Scene {
  GameObject { position = { 0, -1 }, BoxCollider2D { size = { 13000, 2 } } },
  boxes,
  GameObject { position = { 0, 0.3 }, Rigidbody2D {}, CircleCollider2D { radius = 0.3, restitution = 0.5 }, Aim {} },
}
