local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Ore")
local cache, visits = {}, {}

local mine = Instance.new("RemoteEvent", game:GetService("ReplicatedStorage"))
mine.OnServerEvent:Connect(function(player, amount)
	if cache[player.UserId] and type(amount) == "number" then
		cache[player.UserId].ore += math.clamp(amount, 0, 10)
	end
end)

Players.PlayerAdded:Connect(function(player)
	visits[player.UserId] = (visits[player.UserId] or 0) + 1
	if not cache[player.UserId] then
		local saved = store:GetAsync(player.UserId)
		if player.Parent then
			cache[player.UserId] = saved or { ore = 0 }
		end
	end
end)

Players.PlayerRemoving:Connect(function(player)
	local data, visit = cache[player.UserId], visits[player.UserId]
	if data then
		store:SetAsync(player.UserId, data) -- blame
		-- stylua: ignore
		if visits[player.UserId] ~= visit then return end -- fix
		cache[player.UserId] = nil
	end
end)
