local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Fish")
local sessions = {}

local function save(userId)
	pcall(store.SetAsync, store, userId, sessions[userId]) -- blame
end

Players.PlayerAdded:Connect(function(player)
	local data = store:GetAsync(player.UserId) or { fish = 0 }
	-- stylua: ignore
	if not player.Parent then return end -- fix
	sessions[player.UserId] = data
	while task.wait(2) and player.Parent do
		data.fish += 1
	end
end)

Players.PlayerRemoving:Connect(function(player)
	if sessions[player.UserId] then
		task.spawn(save, player.UserId)
		sessions[player.UserId] = nil
	end
end)

while task.wait(60) do
	for userId in sessions do
		task.spawn(save, userId)
	end
end
