local lab = require "lab"

local Judge = Component { asked = 0 }
local verdict
function Judge:onPreCollision(hit)
  self.asked = self.asked + 1
  return verdict(self, hit)
end

local function always(result)
  verdict = function() return result end
end

local function asked(owner) return owner:getComponent(Judge).asked end

test("a refused touch has no effect at any speed, and is asked once", function(t)
  always(false)
  for _, speed in ipairs { 1, 30, 3000 } do
    lab.open(t, 0)
    local crate = lab.body({ 0, 0 }, {}, lab.box(1), lab.Counter {})
    t:stepUntil(lab.allAsleep, 200)
    local ball = lab.body({ -1, 0.1 }, { velocity = { speed, 0 } }, lab.circle(0.2), Judge {})
    t:step(150)
    t:near(lab.position(ball), { -1 + speed * 2.5, 0.1 }, 1e-3)
    t:equal({ lab.position(crate), crate.sleeping, lab.enters(crate), asked(ball) }, { vec2(0, 0), true, 0, 1 })
  end
end)

test("it is asked again once the two have parted", function(t)
  lab.open(t, 10)
  verdict = function(_, hit) return hit.normal.y > 0 end
  lab.fixed({ 0, 2 }, lab.slab(4, 0.5))
  local jumper = lab.body({ 0, 0 }, { velocity = { 0, 9 } }, lab.box(0.5), Judge {})
  t:step(180)
  t:near(lab.position(jumper).y, 2.5, 0.01)
  t:equal(asked(jumper), 2)
end)

test("a bullet passes several panes in one tick, and bounces off the wall behind", function(t)
  lab.open(t, 0)
  verdict = function(_, hit) return hit.other.position.x == 5 and { restitution = 1 } end
  for x = 1, 5 do
    lab.fixed({ x, 0 }, lab.slab(0.05, 4))
  end
  local bullet = lab.body({ 0, 0 }, { velocity = { 330, 0 } }, lab.circle(0.1), Judge {})
  t:step(4)
  t:near(bullet.velocity, { -330, 0 }, 0.5)
  t:equal(asked(bullet), 9)
end)

test("a table changes the friction, the bounce and the belt of that touch alone", function(t)
  lab.open(t, 10)
  lab.floor()
  verdict = function(self)
    return ({ { friction = 0 }, { restitution = 1 }, { surfaceSpeed = 2 } })[self.gameObject.position.x // 20]
  end
  local skater = lab.body({ 21, 0.5 }, { velocity = { 3, 0 } }, lab.box(1), Judge {})
  local bouncer = lab.body({ 41, 2.5 }, {}, lab.circle(1), Judge {})
  local crawler = lab.body({ 70, 0.5 }, {}, lab.box(1), Judge {})
  local plain = lab.body({ 0, 0.5 }, { velocity = { 3, 0 } }, lab.box(1))
  t:step(60)
  t:near(lab.peak(t, 120, function() return lab.position(bouncer).y end), 2.5, 0.02)
  t:near({ skater.velocity.x, crawler.velocity.x, plain.velocity.x }, { 3, 2, 0 }, 0.01)
end)

test("the hit describes the touch before it happens", function(t)
  lab.open(t, 0)
  local seen
  verdict = function(self, hit) seen = { hit.speed, hit.normal.x, self:getComponent(Rigidbody2D).velocity.x } end
  lab.fixed({ 2, 0 }, lab.box(1))
  local ball = lab.body({ 0, 0 }, { velocity = { 7, 0 } }, lab.circle(0.5), Judge {}, lab.Counter {})
  t:step(30)
  t:near(seen, { 7, -1, 7 }, 1e-4)
  t:equal({ lab.enters(ball), ball.velocity.x < 0.01 }, { 1, true })
end)

test("answering nothing leaves a random pile as it is without the method", function(t)
  always(nil)
  local function pile(seed, listens)
    lab.open(t, 10)
    math.randomseed(seed)
    lab.floor()
    local places = {}
    for i = 1, 12 do
      places[i] = lab.body({ math.random() * 2, i }, {}, lab[lab.shapes[i % 3 + 1]](0.7), listens and Judge {} or {})
    end
    t:step(75)
    for i, body in ipairs(places) do
      places[i] = lab.position(body)
    end
    return places
  end
  for seed = 1, 5 do
    t:near(pile(seed, true), pile(seed, false), 1e-4)
  end
end)

test("the method may destroy, cut or spawn", function(t)
  for _, action in ipairs {
    function(other) other:destroy() end,
    function(other)
      for _, piece in ipairs(other:shatter(other.position, 5)) do
        piece:getComponent(Collider2D).isTrigger = true
      end
    end,
    function(other)
      other.position = { 0, 9 }
      lab.body({ 0, -9 }, {}, lab.box(1))
    end,
  } do
    lab.open(t, 0)
    verdict = function(_, hit) action(hit.other) end
    lab.body({ 2, 0 }, {}, lab.box(1))
    local ball = lab.body({ 0, 0 }, { velocity = { 20, 0 } }, lab.circle(0.5), Judge {})
    t:step(30)
    t:near(lab.position(ball), { 10, 0 }, 1e-4)
  end
end)

test("a bad answer is an error that names the key", function(t)
  for answer, message in pairs { [{ friction = -1 }] = "friction", [{ bounce = 1 }] = "bounce" } do
    lab.open(t, 10)
    lab.floor()
    always(answer)
    lab.body({ 0, 0.6 }, {}, lab.box(1), Judge {})
    t:raises(function() t:step(30) end, message)
  end
end)

test("a touch that the method delays, by slowing the body, is still asked once", function(t)
  for _, speed in ipairs { 3, 5, 20, 100, 300 } do
    for _, answer in ipairs { false, { restitution = 1 } } do
      lab.open(t, 0)
      verdict = function(_, hit)
        hit.body.velocity = hit.body.velocity / 4
        return answer
      end
      local pane = lab.fixed({ 3, 0 }, lab.slab(0.1, 4), Judge {})
      local shot = lab.body({ 0, 0 }, { velocity = { speed, 0 } }, lab.circle(0.4))
      t:step(120)
      t:equal(asked(pane), 1, "at " .. speed)
      t:near(shot.velocity.x, (answer and -1 or 1) * speed / 4, 0.01)
    end
  end
end)
