--!nocheck
--- Notes in an attribute what has been done with it.

local function note(phase)
	local earlier = script:GetAttribute("Phases")
	script:SetAttribute("Phases", if earlier then `{earlier} {phase}` else phase)
	assert(script:GetAttribute("FailIn") ~= phase, "on purpose")
end

note("require")

return {
	onInit = function()
		note("onInit")
	end,
	onStart = function()
		note("onStart")
	end,
}
