local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Coins")

Players.PlayerAdded:Connect(function(player)
	local ok, saved = pcall(function()
		return store:GetAsync("Player_" .. player.UserId)
	end)
	-- stylua: ignore
	if not ok then return player:Kick("Your data could not be loaded") end -- fix
	local stats = Instance.new("Folder")
	stats.Name = "leaderstats"
	local coins = Instance.new("IntValue")
	coins.Name = "Coins"
	coins.Value = if ok and saved then saved else 0
	coins.Parent = stats
	stats.Parent = player
end)

Players.PlayerRemoving:Connect(function(player)
	local stats = player:FindFirstChild("leaderstats")
	if stats then
		pcall(function()
			store:SetAsync("Player_" .. player.UserId, stats.Coins.Value) -- blame
		end)
	end
end)
