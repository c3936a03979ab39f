local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Levels")
local loaded, underWay = {}, 0

local function save(player)
	if loaded[player] then
		loaded[player] = nil
		underWay += 1
		pcall(store.UpdateAsync, store, player.UserId, function() -- blame
			return { xp = player:GetAttribute("Xp"), at = DateTime.now().UnixTimestampMillis }
		end)
		underWay -= 1
	end
end

Players.PlayerAdded:Connect(function(player)
	local saved = store:GetAsync(player.UserId)
	player:SetAttribute("Xp", saved and saved.xp or 0)
	loaded[player] = true
	while task.wait(1) and loaded[player] do
		player:SetAttribute("Xp", player:GetAttribute("Xp") + 1)
	end
end)

Players.PlayerRemoving:Connect(save)

game:BindToClose(function()
	for player in table.clone(loaded) do
		task.spawn(save, player)
	end
	-- stylua: ignore
	repeat task.wait() until underWay == 0 -- fix
	--bug task.wait(2)
end)
