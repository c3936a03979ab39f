local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Points")
local isSaving = {}

Players.PlayerAdded:Connect(function(player)
	-- stylua: ignore
	while isSaving[player.UserId] do task.wait(0.2) end -- fix
	local saved = store:GetAsync(player.UserId)
	if player.Parent then
		player:SetAttribute("Points", saved or 0)
	end
end)

Players.PlayerRemoving:Connect(function(player)
	if player:GetAttribute("Points") then
		isSaving[player.UserId] = true
		store:SetAsync(player.UserId, player:GetAttribute("Points")) -- blame
		isSaving[player.UserId] = nil
	end
end)
