--!strict
--- Checks of what the public functions are given. Each raises at the line that called that function.

local Core = require(script.Parent.Core)

local Arguments = {}

local function isCallable(value: any): boolean
	local class = type(value) == "table" and getmetatable(value)
	return type(value) == "function" or (type(class) == "table" and type(rawget(class, "__call")) == "function")
end

function Arguments.handler(value: unknown, name: string)
	if not isCallable(value) then
		error(`Please pass a handler function to {name}, not a {typeof(value)}`, 3)
	end
end

function Arguments.optionalHandler(value: unknown, name: string)
	if value ~= nil and not isCallable(value) then
		error(`Please pass a handler function to {name}, not a {typeof(value)}`, 3)
	end
end

function Arguments.number(value: unknown, name: string)
	if type(value) ~= "number" then
		error(`Please pass a number to {name}, not a {typeof(value)}`, 3)
	end
end

function Arguments.list(value: unknown, name: string)
	if type(value) ~= "table" then
		error(`Please pass a list to {name}, not a {typeof(value)}`, 3)
	end
end

--- Returns the promises, each as one of ours.
function Arguments.promises(list: any, name: string): { Core.State }
	if type(list) ~= "table" then
		error(`Please pass a list of promises to {name}, not a {typeof(list)}`, 3)
	end
	local promises = table.create(#list)
	for index, value in list do
		if not Core.chainerOf(value) or type(index) ~= "number" then
			error(`Non-promise value passed into {name} at index {index}`, 3)
		end
		table.insert(promises, Core.adopt(value))
	end
	return promises
end

return Arguments
