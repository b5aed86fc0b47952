-- object:reset()

local function bodyOf(object) return object:getComponent(Rigidbody2D) end

test("a reset undoes play but keeps the object and its built-in parts", function(t)
  local log = {}
  local Life = Component { health = 3 }
  function Life:awake() log[#log + 1] = "awake" end
  function Life:onDestroy() log[#log + 1] = "destroy" end
  t:load(Scene {
    GameObject {
      name = "player",
      position = { 1, 2 },
      Rigidbody2D { velocity = { 3, 0 } },
      BoxCollider2D {},
      Life { health = 5 },
      GameObject { name = "hat", position = { 0, 1 }, CircleCollider2D {} },
      GameObject { name = "cape" },
    },
  })
  local player = Scene.find "player"
  local body, life, mass = bodyOf(player), player:getComponent(Life), bodyOf(player).mass
  t:step(20)
  life.health, body.gravityScale, player.tag = 0, 4, "hurt"
  player:find("hat"):destroy()
  player:find("cape").parent = nil
  player:addComponent(ShapeRenderer {})
  Scene.spawn(GameObject { name = "arrow" }, player)

  t:equal(player:reset(), player)
  t:equal(player.position, vec2(1, 2))
  t:equal(bodyOf(player), body)
  t:equal({ body.velocity, body.gravityScale, body.mass }, { vec2(3, 0), 1, mass })
  t:equal(player.tag, nil)
  t:equal(player:getComponent(Life).health, 5)
  t:equal(life.valid, false)
  t:equal(player:getComponent(ShapeRenderer), nil)
  t:equal({ #player.children, player.children[1].name, player.children[2].name }, { 2, "hat", "cape" })
  t:step()
  t:equal(log, { "awake", "awake", "destroy" })
end)

test("references lead to the same things after a reset, inside it and outside", function(t)
  local Aim = Component { near = false, far = false }
  local home, hand = GameObject { name = "home" }, GameObject { name = "hand" }
  t:load(Scene { home, GameObject { name = "player", hand, Aim { near = hand, far = home } } })
  local aim = Scene.find("player"):reset():getComponent(Aim)
  t:equal({ aim.near, aim.far }, { Scene.find "hand", Scene.find "home" })
  Scene.find("home"):destroy()
  t:equal(Scene.find("player"):reset():getComponent(Aim).far, false)
end)

test("a script can reset its own object from a callback", function(t)
  local Respawn = Component {}
  function Respawn:lateUpdate()
    if self.gameObject.position.y < -1 then self.gameObject:reset() end
  end
  local ball = Scene.spawn(GameObject { Rigidbody2D {}, Respawn {} })
  t:step(300)
  t:near(ball.position.y, -0.5, 0.6)
  t:equal(#ball:getComponents(Respawn), 1)
end)
