local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Stats")

local function pack(player)
	return `{player:GetAttribute("Wins")}|{player:GetAttribute("Kills")}`
end

Players.PlayerAdded:Connect(function(player)
	local ok, text = pcall(store.GetAsync, store, player.Name)
	local parts = string.split(ok and text or "0|0", "|")
	player:SetAttribute("Wins", tonumber(parts[1]))
	player:SetAttribute("Kills", tonumber(parts[2]))
	player:SetAttribute("Loaded", ok)
end)

Players.PlayerRemoving:Connect(function(player)
	if player:GetAttribute("Loaded") then
		pcall(store.SetAsync, store, player.Name, pack(player))
	end
end)

while task.wait(120) do
	for _, player in Players:GetPlayers() do
		if player:GetAttribute("Loaded") then -- fix
			--bug if player:GetAttribute("Loaded") ~= nil then
			pcall(store.SetAsync, store, player.Name, pack(player)) -- blame
		end
	end
end
