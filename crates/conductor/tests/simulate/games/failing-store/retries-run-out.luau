local HttpService = game:GetService("HttpService")
local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Saves", "v2")
local sessions = {}

local function retry(work)
	for attempt = 1, 4 do
		local ok, result = pcall(work)
		if ok then
			return true, result
		end
		task.wait(2 ^ (attempt - 1))
	end
	return false, nil
end

Players.PlayerAdded:Connect(function(player)
	local ok, text = retry(function()
		return store:GetAsync(player.UserId)
	end)
	local data = if text then HttpService:JSONDecode(text) else { version = 3, xp = 0, level = 1, visits = 0 }
	if data.version ~= 3 then
		return player:Kick("Unknown format")
	end
	data.visits += 1
	sessions[player] = { data = data, maySave = ok } -- fix
	--bug sessions[player] = { data = data, maySave = true }
	while player.Parent do
		data.xp += math.random(1, 9)
		while data.xp >= 100 do
			data.xp -= 100
			data.level += 1
		end
		task.wait(1)
	end
end)

Players.PlayerRemoving:Connect(function(player)
	local session = sessions[player]
	sessions[player] = nil
	if session and session.maySave then
		session.data.lastSeen = os.time()
		retry(function()
			store:SetAsync(player.UserId, HttpService:JSONEncode(session.data)) -- blame
		end)
	end
end)
