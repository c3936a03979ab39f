--!strict
--- Catches what a screen's components throw. React offers this to class components only.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local React = require(ReplicatedStorage.Vendor.React)
local Threads = require(script.Parent.Parent.Threads)

local Boundary: any = React.Component:extend("Boundary")

function Boundary.getDerivedStateFromError()
	return { hasFailed = true }
end

function Boundary.componentDidCatch(self: any, raised: any)
	-- React wraps what was thrown in an object, and leaves its position in the stack alone.
	local cause = if type(raised) == "table" and raised.message then raised else { message = raised }
	local stack = tostring(cause.stack or "")
	local position = string.match(stack, "^[^\n]-:%d+") or "React"
	Threads.report(`{position}: {cause.message}\nThe screen {self.props.screen} was taken down.\n{stack}`)
end

function Boundary.render(self: any): React.Node
	return if self.state.hasFailed then nil else self.props.children
end

return Boundary
