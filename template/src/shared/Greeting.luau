--!strict
--- Words the welcome that a player gets.

local Greeting = {}

--- The welcome for a player who makes `count` players in the server.
function Greeting.welcome(name: string, count: number): string
	return if count == 1 then `Welcome, {name}!` else `Welcome, {name}! There are {count} of you here.`
end

return Greeting
