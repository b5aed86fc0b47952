-- Plays scenes one after another, and prints a line of a table for each.
local measuring = {}

local stage

function measuring.add(description) return Scene.spawn(description, stage) end

function measuring.step(ticks)
  for _ = 1, ticks do
    coroutine.yield()
  end
end

-- Each row is a label, a function that returns the result, and its argument. `emptyObject` describes a stage.
function measuring.system(rows, emptyObject)
  local Table = System {}

  function Table:start()
    self.resume = coroutine.wrap(function()
      for _, row in ipairs(rows) do
        stage = Scene.spawn(emptyObject)
        print(("%-50s%s"):format(row[1], row[2](row[3])))
        stage:destroy()
      end
      Scene.quit()
    end)
  end

  function Table:lateUpdate() self.resume() end

  return Table {}
end

return measuring
