--!strict
--- Makes a coin of each part that is tagged `Coin`.

local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Binder = require(ReplicatedStorage.Conductor.Binder)
local Maid = require(ReplicatedStorage.Conductor.Maid)
local Promise = require(ReplicatedStorage.Conductor.Promise)
local Signal = require(ReplicatedStorage.Conductor.Signal)

-- In studs, from a coin's edge. It allows for a character's arms, and for lag.
local REACH = 12
local SECONDS_AWAY = 10

local Coin = {}
Coin.__index = Coin

type Fields = {
	--- Fires when a living player gets to the coin while it is there.
	Reached: Signal.Signal<Player>,
	_part: BasePart,
	_maid: Maid.Maid,
}

export type Coin = typeof(setmetatable({} :: Fields, Coin))

--- A client can report a touch from anywhere, so the server looks at where the character is.
local function isInReach(player: Player, part: BasePart): boolean
	local humanoid = player.Character and player.Character:FindFirstChildOfClass("Humanoid")
	if not humanoid or humanoid.Health <= 0 or not humanoid.RootPart then
		return false
	end
	return (humanoid.RootPart.Position - part.Position).Magnitude <= part.Size.Magnitude / 2 + REACH
end

function Coin.new(part: Instance): Coin
	assert(part:IsA("BasePart"), `{part:GetFullName()} is tagged Coin, and is not a part`)
	part.Anchored, part.CanCollide = true, false

	local maid = Maid.new()
	local reached: Signal.Signal<Player> = maid:GiveTask(Signal.new())

	maid:GiveTask(part.Touched:Connect(function(limb)
		local player = Players:GetPlayerFromCharacter(limb.Parent :: Model)
		if player and not maid.away and isInReach(player, part) then
			reached:Fire(player)
		end
	end))

	return setmetatable({ Reached = reached, _part = part, _maid = maid }, Coin)
end

--- Hides the coin for a while.
function Coin.Take(self: Coin)
	local part = self._part
	local transparency = part.Transparency
	part.Transparency = 1

	-- The maid runs this when the time is up, or sooner if the part loses its tag.
	self._maid.away = function()
		part.Transparency = transparency
	end
	self._maid.timer = Promise.delay(SECONDS_AWAY):andThen(function()
		self._maid.away = nil
	end)
end

function Coin.Destroy(self: Coin)
	self._maid:Destroy()
end

return Binder.new("Coin", Coin)
