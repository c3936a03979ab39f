local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Players")
local owned = {}

local function save(player, cash)
	store:UpdateAsync(player.UserId, function() -- blame
		return cash, nil, {}
	end)
end

Players.PlayerAdded:Connect(function(player)
	local cash
	while player.Parent and not cash do
		cash = store:UpdateAsync(player.UserId, function(old, info)
			-- stylua: ignore
			if info and info:GetMetadata().lock then return nil end -- fix
			return old or 0, nil, { lock = game.JobId }
		end)
		if not cash then
			task.wait(2)
		end
	end
	if cash and not player.Parent then
		return save(player, cash)
	end
	owned[player] = cash
	while player.Parent do
		player:SetAttribute("Cash", owned[player])
		task.wait(1)
		if owned[player] then
			owned[player] += 3
		end
	end
end)

Players.PlayerRemoving:Connect(function(player)
	local cash = owned[player]
	owned[player] = nil
	if cash then
		save(player, cash)
	end
end)
