local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Gold")
local gold, newest = {}, {}

local function save(userId)
	local amount, ticket = gold[userId], {}
	newest[userId] = ticket
	for _ = 1, 3 do
		-- stylua: ignore
		if newest[userId] ~= ticket then return end -- fix
		if pcall(store.SetAsync, store, userId, { gold = amount }) then -- blame
			return
		end
		task.wait(3)
	end
end

Players.PlayerAdded:Connect(function(player)
	local ok, saved = pcall(store.GetAsync, store, player.UserId)
	if not ok or not player.Parent then
		return player:Kick()
	end
	gold[player.UserId] = saved and saved.gold or 0
	for second = 1, math.huge do
		task.wait(1)
		if not player.Parent then
			break
		end
		gold[player.UserId] += 2
		if second % 30 == 0 then
			task.spawn(save, player.UserId)
		end
	end
end)

Players.PlayerRemoving:Connect(function(player)
	if gold[player.UserId] then
		save(player.UserId)
		gold[player.UserId] = nil
	end
end)
