--!strict
--- Catches what a screen's components throw. React offers this to class components only.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local React = require(ReplicatedStorage.Vendor.React)
local Threads = require(script.Parent.Parent.Threads)

local Boundary: any = React.Component:extend("Boundary")

function Boundary.getDerivedStateFromError()
	return { hasFailed = true }
end

--- The frames above React's work loop, which is the same under every error.
local function ownFrames(stack: string): string
	local loop = string.find(stack, "\n[^\n]*ReactFiber")
	return if loop then string.sub(stack, 1, loop - 1) else stack
end

function Boundary.componentDidCatch(self: any, raised: any, info: { componentStack: string? })
	-- React wraps what was thrown in an object, and leaves its position in the stack alone.
	local cause = if type(raised) == "table" and raised.message then raised else { message = raised }
	local frames = ownFrames(tostring(cause.stack or ""))
	-- A bad property fails inside React, so only the components say where it was written.
	Threads.report(`the screen {self.props.screen} failed: {cause.message}\n{frames}{info.componentStack or ""}`)
end

function Boundary.render(self: any): React.Node
	return if self.state.hasFailed then nil else self.props.children
end

return Boundary
