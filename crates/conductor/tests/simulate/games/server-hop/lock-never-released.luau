local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Gems")
local gems = {}

local function save(player, amount)
	store:UpdateAsync(player.UserId, function(record)
		record.gems = amount
		record.owner = nil -- fix
		return record
	end)
end

Players.PlayerAdded:Connect(function(player)
	local record = store:UpdateAsync(player.UserId, function(record) -- blame
		record = record or { gems = 0 }
		if record.owner then
			return nil
		end
		record.owner = game.JobId
		return record
	end)
	if not record then
		player:Kick("Your gems are in use")
	elseif player.Parent then
		gems[player] = record.gems + 5
	else
		save(player, record.gems)
	end
end)

Players.PlayerRemoving:Connect(function(player)
	if gems[player] then
		save(player, gems[player])
	end
	gems[player] = nil
end)
