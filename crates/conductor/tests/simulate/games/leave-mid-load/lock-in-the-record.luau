local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local sessions = {}

local function release(player, data)
	store:UpdateAsync(player.UserId, function()
		return { data = data }
	end)
end

Players.PlayerAdded:Connect(function(player)
	local record = store:UpdateAsync(player.UserId, function(old) -- blame
		old = old or { data = { level = 1, visits = 0 } }
		if old.lock and os.time() - old.lock.since < 1800 then
			return nil
		end
		old.lock = { job = game.JobId, since = os.time() }
		return old
	end)
	if not record then
		return player:Kick("Your data is in use")
	end
	-- stylua: ignore
	if not player.Parent then return release(player, record.data) end -- fix
	record.data.visits += 1
	sessions[player] = record.data
end)

Players.PlayerRemoving:Connect(function(player)
	local data = sessions[player]
	sessions[player] = nil
	if data then
		release(player, data)
	end
end)
