local Players = game:GetService("Players")

local Gifts = {}
Gifts.__index = Gifts

function Gifts.new()
	return setmetatable({ greeted = {} }, Gifts)
end

function Gifts:greet(player)
	-- stylua: ignore
	if self.greeted[player] then return end -- fix
	self.greeted[player] = true
	player:SetAttribute("Gems", (player:GetAttribute("Gems") or 0) + 50) -- blame
end

function Gifts:start()
	Players.PlayerAdded:Connect(function(player)
		self:greet(player)
	end)
	Players.PlayerRemoving:Connect(function(player)
		self.greeted[player] = nil
	end)
	task.wait(0.3)
	for _, player in Players:GetPlayers() do
		self:greet(player)
	end
end

Gifts.new():start()
