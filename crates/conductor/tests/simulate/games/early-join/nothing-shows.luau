local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Stars")

local function count(player)
	pcall(store.IncrementAsync, store, tostring(player.UserId), 3)
end

Players.PlayerAdded:Connect(count) -- blame
-- stylua: ignore
for _, player in Players:GetPlayers() do task.spawn(count, player) end -- fix
