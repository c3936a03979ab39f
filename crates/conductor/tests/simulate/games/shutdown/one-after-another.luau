local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Farms")
local farms, queue, saving = {}, {}, 0

Players.PlayerAdded:Connect(function(player)
	farms[player] = store:GetAsync(player.UserId) or { wheat = 0, playTime = 0 }
	while task.wait(20) and farms[player] do
		farms[player].wheat += 1
		farms[player].playTime += 20
	end
end)

Players.PlayerRemoving:Connect(function(player)
	if farms[player] then
		saving += 1
		table.insert(queue, { player.UserId, farms[player] })
		farms[player] = nil
	end
end)

local function save(job)
	pcall(store.SetAsync, store, job[1], job[2]) -- blame
	saving -= 1
end

game:BindToClose(function()
	repeat
		task.wait(0.1)
	until saving == 0 and #Players:GetPlayers() == 0
end)

while task.wait(0.1) do
	while queue[1] do
		task.spawn(save, table.remove(queue, 1)) -- fix
		--bug save(table.remove(queue, 1))
	end
end
