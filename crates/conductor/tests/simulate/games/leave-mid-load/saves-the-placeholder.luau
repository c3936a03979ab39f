local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Cash")

Players.PlayerAdded:Connect(function(player)
	local stats = Instance.new("Folder", player)
	stats.Name = "leaderstats"
	local cash = Instance.new("IntValue", stats)
	cash.Name = "Cash"
	cash.Value = store:GetAsync(player.UserId) or 100
	player:SetAttribute("Loaded", true)
end)

Players.PlayerRemoving:Connect(function(player)
	-- stylua: ignore
	if not player:GetAttribute("Loaded") then return end -- fix
	store:SetAsync(player.UserId, player.leaderstats.Cash.Value) -- blame
end)
