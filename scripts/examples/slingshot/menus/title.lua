local Block = require "play.block"
local Curtain = require "menus.curtain"
local Gloom = require "play.gloom"
local Lantern = require "look.lantern"
local characters = require "look.characters"
local drawLogo = require "look.logo"
local palette = require "palette"
local showOptions = require "menus.options"

---@class Title: Script
---@field drop number How far down the screen the logo is.
---@field inOptions boolean
local Title = System { drop = -100, inOptions = false }

---An ember that bounces on the spot.
local Mascot = Component { phase = 0 }

---@param g Graphics
function Mascot:draw(g)
  local hop = math.abs(math.sin(Time.now * 2.6 + self.phase))
  local squash = 0.15 * (1 - hop) ^ 4
  g:translate(0, 1 - squash + 0.5 * hop)
  g:scale(1 + squash, 1 - squash)
  characters.ember(g, "happy", self.phase)
end

---The two sides, facing each other across the title screen.
---@return Parts
function Title.cast()
  return {
    GameObject { position = { -9.9, 0 }, scale = 0.55, Mascot { phase = 1 } },
    GameObject { position = { -5.8, 0 }, scale = 0.45, Mascot { phase = 2.2 } },
    GameObject {
      position = { -7.8, 0 },
      scale = 1.1,
      Mascot {},
      Light2D { color = "#ffa24d", radius = 4, intensity = 0.5, shadows = false },
    },
    Block.on(6.4, 0, 0.36, 1.7, "wood"),
    Block.on(8.4, 0, 0.36, 1.7, "wood"),
    Block.on(7.4, 1.7, 2.8, 0.36, "wood"),
    Block.on(8.2, 2.06, 0.7, 0.7, "glass"),
    Block.on(5.2, 0, 0.9, 0.9, "stone"),
    Gloom.on(5.2, 0.9),
    Gloom.on(7.4, 0),
    Gloom.on(7, 2.06),
    Lantern.post(10.6, 0, 3.8),
  }
end

function Title:start() self:tween(self, 0.9, { drop = 222 }, { ease = "outBack" }) end

---@param g Graphics
function Title:drawUI(g)
  g:push()
  g:translate(g.width / 2, self.drop)
  g:scale(38)
  drawLogo(g)
  g:pop()

  if self.inOptions then
    self.inOptions = showOptions()
    return
  end
  UI.column({ position = { g.width / 2, 572 }, width = 340 }, function()
    if UI.button("Play", { size = 32, color = palette.rose }) then Curtain.go "levelSelect" end
    UI.row(function()
      if UI.button "Options" then self.inOptions = true end
      if UI.button "Quit" then Scene.quit() end
    end)
  end)
  g:text("Play with the mouse, the keys or a gamepad", g.width / 2, 686, { size = 18, color = palette.lilac })
end

return Title
