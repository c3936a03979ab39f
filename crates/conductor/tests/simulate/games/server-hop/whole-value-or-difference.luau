local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Apples")
local sessions = {}

local tree = Instance.new("ClickDetector", Instance.new("Part", workspace))
tree.MouseClick:Connect(function(player)
	if sessions[player] then
		sessions[player].picked += 4
	end
end)

Players.PlayerAdded:Connect(function(player)
	local saved = store:GetAsync(player.UserId)
	sessions[player] = { loaded = saved and saved.apples or 0, picked = 0 }
end)

Players.PlayerRemoving:Connect(function(player)
	local session = sessions[player]
	sessions[player] = nil
	if session then
		store:UpdateAsync(player.UserId, function(old) -- blame
			local base = old and old.apples or 0 -- fix
			--bug local base = session.loaded
			return { apples = base + session.picked, saves = (old and old.saves or 0) + 1 }
		end)
	end
end)
