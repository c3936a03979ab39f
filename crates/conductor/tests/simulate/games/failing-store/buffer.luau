local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Packed")
local packs = {}

Players.PlayerAdded:Connect(function(player)
	local ok, saved = pcall(store.GetAsync, store, player.UserId)
	-- stylua: ignore
	if not ok then return end -- fix
	local pack = ok and saved or buffer.create(4)
	buffer.writeu32(pack, 0, buffer.readu32(pack, 0) + 10)
	packs[player] = pack
end)

Players.PlayerRemoving:Connect(function(player)
	if packs[player] then
		pcall(store.SetAsync, store, player.UserId, packs[player]) -- blame
	end
	packs[player] = nil
end)
