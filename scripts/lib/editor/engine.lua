---@meta
-- What bindings/editor/ gives to the files of this folder. They run in a Lua state of their own, never in the game's.

---One call on the stack that made a description.
---@class SourceFrame
---@field path string
---@field line integer
---@field stale boolean Whether the file has been saved since.
---@field firstLine integer Of its function; 0 for a file's top level.
---@field lastLine integer
---@field parameterCount integer
---@field callCount integer How many calls its function has.
---@field callNumber integer Which of those it is, or 0 if it is an operator or a loop.
---@field direct boolean Whether the next function in received this call's arguments.
---@field copies integer How many things in the scene were made by this call and the same calls further in.
---@field roots integer How many objects this call has made, not counting their descendants.
---@field isRoot boolean Whether the described object is one of those.
---@field file SourceFile Added by `stacks.resolve`, as are the next two.
---@field func SyntaxFunction
---@field call SyntaxNode?

---Innermost first, so the first is the constructor's own call.
---@alias SourceStack SourceFrame[]

---A value to write.
---@class ValueRequest
---@field stack SourceStack Of the description or class that it goes into.
---@field object integer The `id` of its object, or 0.
---@field field string Such as `size` or `tuning.speeds[2]`.
---@field text string? The value, as Lua, if it can be written so.
---@field shown string? The value that the scene has now, if the new one was reached from that.
---@field isDerived boolean Whether it was computed from other objects' values, and not chosen.
---@field old string? The value that the source gives now, if it is known.
---@field builtin boolean
---@field wrap string? The type of a singleton that the scene does not list yet. `stack` is then the scene's.
---@field refusal string? Why it cannot be written.

---@class ObjectRequest
---@field stack SourceStack
---@field object integer

---@class EditRequest
---@field values ValueRequest[]
---@field objects ObjectRequest[] When adding, they are objects of the scene, beside which the new one could be listed.
---@field parent SourceStack Of the object or the scene that receives objects.
---@field shares boolean Whether a value may go where other objects get theirs, without a question.
---@field text string The object to add, or the position of the prefab to add, as Lua.
---@field prefab string?

---@class EditorEngine
---@field read fun(path: string): string?, string? A file's bytes, or why they cannot be edited.
---@field listFiles fun(): string[] The project's Lua files.
---@field tokens fun(code: string): integer[] The first byte, the last byte and the line of each token.
---@field quote fun(text: string): string
---@field euler fun(x: number, y: number, z: number, w: number): number, number, number
