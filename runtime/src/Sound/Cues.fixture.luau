--!nocheck
local Catalogue = require(script.Parent.Catalogue)

return Catalogue.new({
	Ping = Catalogue.cue({ id = "rbxassetid://1", bus = "Effects" }),
	Hum = Catalogue.cue({ id = "rbxassetid://2", bus = "Effects", looped = true }),
})
