local Players = game:GetService("Players")
local locks = game:GetService("MemoryStoreService"):GetHashMap("Locks")
local store = game:GetService("DataStoreService"):GetDataStore("Score")

Players.PlayerAdded:Connect(function(player)
	local key = tostring(player.UserId)
	local holder = locks:UpdateAsync(key, function(holder)
		return holder or game.JobId
	end, 3600)
	if holder ~= game.JobId then
		return player:Kick("You are playing elsewhere")
	end
	local score = store:GetAsync(key) -- blame
	-- stylua: ignore
	if not player.Parent then return locks:RemoveAsync(key) end -- fix
	player:SetAttribute("Score", score or 0)
end)

Players.PlayerRemoving:Connect(function(player)
	if player:GetAttribute("Score") then
		store:SetAsync(player.UserId, player:GetAttribute("Score"))
		locks:RemoveAsync(tostring(player.UserId))
	end
end)
