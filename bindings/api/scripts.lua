---@meta

---@class Component.Properties
---@field enabled boolean Set it to false to switch the component off without removing it. Default: `true`.

---The members that every component has. Call `Component { ... }` with a table of defaults to make a script class.
---@class Component: Component.Properties
---@field gameObject GameObject Read-only. The object that the component is on.
---@field valid boolean Read-only. False once the component is destroyed.
---@overload fun(defaults: table): Script|any
Component = {}

---Returns the first component of that type on the same object, or nil.
---@generic T
---@param type T
---@return T|any
function Component:getComponent(type) end

---Removes the component from its object immediately. Calling it twice is harmless.
function Component:destroy() end

---Makes a class of scripts that are listed directly in a scene, instead of on an object.
---@param defaults table
---@return Script|any
function System(defaults) end

---The engine calls whichever of these callbacks the class defines. Their first letter may be a capital, and `dt` is in
---seconds.
---@class Script.Callbacks
---Runs when the script is created, once everything in the same spawn or scene exists.
---@field awake? fun(self: Script)
---Runs once, before the script's first update or event.
---@field start? fun(self: Script)
---Runs in each tick before `fixedUpdate`, even while `Time.paused` is set.
---@field earlyUpdate? fun(self: Script, dt: number)
---Runs in each tick, before the physics step.
---@field fixedUpdate? fun(self: Script, dt: number)
---Runs in each tick, after the physics step and its events.
---@field lateUpdate? fun(self: Script, dt: number)
---Draws in the object's local space, or in world space for a system.
---@field draw? fun(self: Script, g: Graphics)
---Draws on a screen that is 720 units high, with its origin at the top left.
---@field drawUI? fun(self: Script, g: Graphics)
---Runs after `awake`, and whenever the script becomes enabled on an active object.
---@field onEnable? fun(self: Script)
---Runs whenever the script stops being enabled on an active object, and before `onDestroy`.
---@field onDisable? fun(self: Script)
---Runs when the script or its object is destroyed, or its scene ends.
---@field onDestroy? fun(self: Script)
---Runs after a save has replaced the script's code.
---@field onReload? fun(self: Script)
---Runs after the step in which a joint broke. The joint is then destroyed.
---@field onJointBreak? fun(self: Script, joint: Joint2D|Joint3D)
---Runs once for a touch, before it has any effect. Return false to let the two pass through each other until they
---part, or a table to change how they meet.
---@field onPreCollision? fun(self: Script, hit: Hit): (boolean|ContactRule)?
---Runs when two solid colliders begin to touch. A character needs `collisionEvents = true` to hear of scenery.
---@field onCollisionEnter? fun(self: Script, hit: Hit)
---Runs while two solid colliders keep touching.
---@field onCollisionStay? fun(self: Script, hit: Hit)
---Runs when two solid colliders stop touching.
---@field onCollisionExit? fun(self: Script, hit: Hit)
---Runs when a trigger and a collider begin to overlap.
---@field onTriggerEnter? fun(self: Script, hit: Hit)
---Runs while a trigger and a collider keep overlapping.
---@field onTriggerStay? fun(self: Script, hit: Hit)
---Runs when a trigger and a collider stop overlapping.
---@field onTriggerExit? fun(self: Script, hit: Hit)

---A script class, or one of its instances (`self`). To describe an instance, call the class with values for the keys
---that it declares.
---@class Script: Script.Callbacks, Component
---@field [string] any
---@overload fun(values: table): Description
local Script = {}

---A function, or the name of a method. It is called with `self`.
---@alias Action string|fun(self: Script)

---Options for `self:after`, `self:every` and `self:run`.
---@class TimerOptions
---@field unscaled? boolean Whether it ignores `Time.scale` and `Time.paused`. Default: `false`.

---Calls the action once, after a delay in simulated time.
---@param seconds number Unit: s. Range: 0 to 1e12.
---@param action Action
---@param options TimerOptions?
---@return Timer
function Script:after(seconds, action, options) end

---Calls the action repeatedly, at an interval of simulated time.
---@param seconds number Unit: s. Range: 0 to 1e12.
---@param action Action
---@param options TimerOptions?
---@return Timer
function Script:every(seconds, action, options) end

---Starts the action immediately as a coroutine, which can call `wait`.
---@param action Action
---@param options TimerOptions?
---@return Timer
function Script:run(action, options) end

---Options for `self:tween`.
---@class TweenOptions
---`"linear"`; or `"in"`, `"out"` or `"inOut"` followed by `Quad`, `Cubic`, `Quart`, `Quint`, `Sine`, `Expo`, `Circ`,
---`Back`, `Elastic` or `Bounce`; or a function from the share of the time to the share of the way.
---Default: `"linear"`.
---@field ease? string|fun(t: number): number
---@field delay? number The time before it begins. Unit: s. Default: `0`. Range: 0 to 1e12.
---@field unscaled? boolean Whether it ignores `Time.scale` and `Time.paused`. Default: `false`.
---@field onDone? Action Runs when the values are reached, but not if the tween ends early. Default: `nil`.

---Moves numbers, vectors and colours of the target from what they are to the given values. It takes those keys over
---from earlier tweens, and ends early if the target is destroyed.
---@param target table|GameObject|GameObject3D|Component|Sound Or anything else whose keys can be read and set.
---@param seconds number Unit: s. Range: 0 to 1e12.
---@param values table
---@param options TweenOptions?
---@return Timer
function Script:tween(target, seconds, values, options) end

---Pauses a coroutine that `self:run` started, for a length of time. Given the handle of a tween, a timer or a
---coroutine, it pauses until that ends, and returns whether it ran to its end.
---@param seconds number? Unit: s. Default: until the next tick. Range: 0 to 1e12.
---@overload fun(handle: Timer): boolean
function wait(seconds) end

---A handle to a timer, a coroutine or a tween, which ends when its script is destroyed.
---@class Timer
---@field interval number The time between a timer's calls. Unit: s. Range: 0 to 1e12.
local Timer = {}

---Stops the timer, coroutine or tween where it is. Calling it twice is harmless.
function Timer:cancel() end
