local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Titles")
local members = {}

Players.PlayerAdded:Connect(function(player)
	local _, title = pcall(store.GetAsync, store, player.UserId)
	-- stylua: ignore
	if not player.Parent then return end -- fix
	members[player.UserId] = { player = player, title = title } -- blame
end)

Players.PlayerRemoving:Connect(function(player)
	members[player.UserId] = nil
end)
