local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Clicks")
local saving = 0

Players.PlayerAdded:Connect(function(player)
	local saved = store:GetAsync(player.UserId)
	local clicks = Instance.new("IntValue")
	clicks.Name = "Clicks"
	clicks.Value = saved or 0
	clicks.Parent = player
end)

Players.PlayerRemoving:Connect(function(player)
	if player:FindFirstChild("Clicks") then
		saving += 1
		pcall(store.SetAsync, store, player.UserId, player.Clicks.Value) -- blame
		saving -= 1
	end
end)

game:BindToClose(function() -- fix
	-- stylua: ignore
	repeat task.wait() until saving == 0 and #Players:GetPlayers() == 0 -- fix
end) -- fix
