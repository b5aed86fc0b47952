local journal = require "fixtures.journal"

local Host = Component { count = 0 }
function Host:bump() self.count = self.count + 1 end

local function spawnHost() return Scene.spawn(GameObject { Host {} }):getComponent(Host) end
local function noteTick() journal.note(Time.tick) end

test("after fires once, when Time.now reaches it", function(t)
  spawnHost():after(0.5, noteTick)
  t:step(100)
  t:equal(journal.take(), "31")
end)

test("every does not drift, and catches up within a tick", function(t)
  local slow, fast = spawnHost(), spawnHost()
  slow:every(0.1, "bump")
  fast:every(0.005, Host.bump)
  t:step(601)
  t:equal({ slow.count, fast.count }, { 100, 2000 })
end)

test("timers fire by due time, then in the order they were set", function(t)
  local host = spawnHost()
  for name, seconds in ipairs { 0.012, 0.01, 0.012, 0.011 } do
    host:after(seconds, function() journal.note(name) end)
  end
  t:step(2)
  t:equal(journal.take(), "2 4 1 3")
end)

test("a zero delay cannot hold up a tick", function(t)
  local host = spawnHost()
  local function again(self)
    self:bump()
    self:after(0, again)
  end
  host:after(0, again)
  host:every(0, "bump")
  host:run(function(self)
    while true do
      wait(0)
      self:bump()
    end
  end)
  t:step(10)
  t:equal(host.count, 30)
end)

test("cancel works at any time, and twice", function(t)
  local host = spawnHost()
  local ticker, rival
  ticker = host:every(0.1, function(self)
    self:bump()
    ticker:cancel()
    rival:cancel()
  end)
  rival = host:after(0.1, "bump")
  host:run(function(self) self:bump(wait(0.1)) end):cancel()
  t:step(30)
  ticker:cancel()
  t:equal(host.count, 1)
end)

test("a new interval counts from the last call", function(t)
  local timer = spawnHost():every(0.1, noteTick)
  t:step(8)
  timer.interval = 0.5
  t:step(60)
  t:equal({ journal.take(), timer.interval }, { "7 37 67", 0.5 })
end)

test("run starts at once, and wait suspends it", function(t)
  spawnHost():run(function(self)
    self:run(function() journal.note "inner" end)
    for _ = 1, 2 do
      wait(0.25)
      noteTick()
    end
  end)
  t:equal(journal.take(), "inner")
  t:step(60)
  t:equal(journal.take(), "16 31")
end)

test("a method that a coroutine sends may wait", function(t)
  local Slow = Component {}
  function Slow:pause(seconds) noteTick(wait(seconds)) end
  local object = Scene.spawn(GameObject { Slow {}, Slow {} })
  spawnHost():run(function() noteTick(object:send("pause", 0.25)) end)
  t:step(60)
  t:equal(journal.take(), "16 31 31")
end)

test("they run while the component is disabled, and end with it", function(t)
  local host = spawnHost()
  host:every(0, "bump")
  host:run(function(self)
    while true do
      self:bump(wait(0))
    end
  end)
  host.enabled = false
  host.gameObject.active = false
  t:step(2)
  host.gameObject:destroy()
  t:step(2)
  t:equal(host.count, 4)
end)

test("a coroutine that destroys its own object runs to its next wait", function(t)
  local host = spawnHost()
  host:run(function(self)
    wait(0)
    self.gameObject:destroy()
    self:bump()
    wait(0)
    self:bump()
  end)
  t:step(5)
  t:equal(host.count, 1)
end)

test("an error in a timer or coroutine is reported", function(t)
  local host = spawnHost()
  host:after(0, function() error "in a timer" end)
  t:raises(function() t:step() end, "in a timer")
  host:run(function() error("in a coroutine", wait(0)) end)
  t:raises(function() t:step(2) end, "in a coroutine")
end)

test("mistakes are refused", function(t)
  local host = spawnHost()
  t:raises(function() host:after(-1, "bump") end, "after")
  t:raises(function() host:every(0 / 0, "bump") end, "every")
  t:raises(function() host:after(1, "bumb") end, "bump")
  t:raises(function() host:run(5) end, "run")
  t:raises(function() host.after(1, "bump") end, "':'")
  t:raises(function() host:every(1, "bump").interval = -1 end, "interval")
  t:raises(function() wait(1) end, "self:run")
  host:destroy()
  t:raises(function() host:after(1, "bump") end, "destroyed")
end)
