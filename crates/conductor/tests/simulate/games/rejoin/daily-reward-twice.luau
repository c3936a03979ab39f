local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")
local coins, claims = DataStoreService:GetDataStore("Coins"), DataStoreService:GetDataStore("Claims")

Players.PlayerAdded:Connect(function(player)
	local today, isDue = os.date("!%Y-%m-%d"), false
	-- stylua: ignore
	claims:UpdateAsync(player.UserId, function(day) isDue = day ~= today return today end) -- fix
	--bug isDue = claims:GetAsync(player.UserId) ~= today
	player:SetAttribute("Coins", coins:IncrementAsync(player.UserId, if isDue then 50 else 0)) -- blame
	--bug claims:SetAsync(player.UserId, today)
end)
