local DSS, Players, Http =
	game:GetService("DataStoreService"), game:GetService("Players"), game:GetService("HttpService")
local store, board = DSS:GetDataStore("Save_v4"), DSS:GetOrderedDataStore("Top")
local sessions, pending, closing = {}, 0, false
local function defaults()
	return {
		coins = 50,
		xp = 0,
		level = 1,
		streak = 0,
		lastDay = 0,
		playSeconds = 0,
		logins = 0,
		pets = {},
		receipts = {},
		settings = { volume = 0.5, music = true },
		energy = 100,
		rev = 0,
	}
end
local function copy(t)
	return Http:JSONDecode(Http:JSONEncode(t))
end
local function write(s, release)
	while s.busy do
		task.wait(0.05)
	end
	if s.released then
		return false
	end
	s.busy = true
	local done = false
	for attempt = 1, 5 do
		local ok, r = pcall(store.UpdateAsync, store, s.key, function(old)
			if not old or not old.lock or old.lock.id ~= s.id then
				return nil
			end
			s.data.rev += 1
			s.data.lastSeen = os.time()
			return { data = copy(s.data), lock = if release then nil else { id = s.id, at = os.time() } }
		end)
		if ok then
			done = r ~= nil
			s.saved = r and r.data or s.saved
			break
		end
		task.wait(attempt * 0.5 + math.random() * 0.3)
	end
	s.released = release or nil
	s.busy = false
	return done
end
local function finish(player)
	local s = sessions[player]
	if not s then
		return
	end
	sessions[player] = nil
	pending += 1
	s.data.playSeconds += os.time() - s.since
	task.spawn(pcall, board.SetAsync, board, s.key, s.data.coins)
	write(s, true)
	pending -= 1
end
local function show(player, d)
	player.leaderstats.Coins.Value = d.coins
	player.leaderstats.Level.Value = d.level
	player:SetAttribute("Energy", d.energy)
end
local function join(player)
	local ls = Instance.new("Folder")
	ls.Name = "leaderstats"
	for _, n in { "Coins", "Level" } do
		local v = Instance.new("IntValue")
		v.Name = n
		v.Parent = ls
	end
	ls.Parent = player
	player:SetAttribute("Color", math.random(1, 3))
	local s = { key = "u_" .. player.UserId, id = Http:GenerateGUID(false) }
	pending += 1
	local rec
	for _ = 1, 12 do
		local ok, r = pcall(store.UpdateAsync, store, s.key, function(old)
			old = old or { data = defaults() }
			if old.lock and old.lock.id ~= s.id and os.time() - old.lock.at < 120 then
				return nil
			end
			old.lock = { id = s.id, at = os.time() }
			return old
		end)
		if ok and r then
			rec = r
			break
		end
		if not player.Parent or closing then
			break
		end
		task.wait(3)
	end
	if rec then
		s.data, s.saved = rec.data, copy(rec.data)
	end
	if rec and (not player.Parent or closing) then
		write(s, true)
	end
	pending -= 1
	if not rec then
		return player:Kick("busy")
	end
	if s.released then
		return
	end
	local d, today = s.data, os.time() // 86400
	d.logins += 1
	d.coins += math.min(os.time() - (d.lastSeen or os.time()), 7200) // 10
	if today ~= d.lastDay then
		d.streak = if today == d.lastDay + 1 then d.streak + 1 else 1
		d.lastDay = today
		d.coins += 20 * math.min(d.streak, 7)
	end
	s.since = os.time()
	sessions[player] = s
	show(player, d)
end
Players.PlayerAdded:Connect(join)
for _, p in Players:GetPlayers() do
	task.spawn(join, p)
end
Players.PlayerRemoving:Connect(finish)
local hatch = Instance.new("RemoteFunction")
hatch.Name = "Hatch"
hatch.Parent = game.ReplicatedStorage
hatch.OnServerInvoke = function(p)
	local s = sessions[p]
	if s and s.data.coins >= 30 then
		s.data.coins -= 30
		s.data.pets[Http:GenerateGUID(false)] = { kind = math.random(5) }
		show(p, s.data)
	end
end
local click = Instance.new("RemoteEvent")
click.Name = "Click"
click.Parent = game.ReplicatedStorage
click.OnServerEvent:Connect(function(p)
	local s = sessions[p]
	if s and os.time() - (s.data.clickedAt or 0) >= 3 then
		s.data.clickedAt = os.time()
		s.data.coins += math.random(1, 20)
		show(p, s.data)
	end
end)
game:GetService("MarketplaceService").ProcessReceipt = function(r) -- blame
	local p = Players:GetPlayerByUserId(r.PlayerId)
	local s = p and sessions[p]
	if not s or r.ProductId ~= 1900222 then
		return Enum.ProductPurchaseDecision.NotProcessedYet
	end
	if not table.find(s.data.receipts, r.PurchaseId) then
		table.insert(s.data.receipts, r.PurchaseId)
		s.data.coins += 250
		show(p, s.data)
	end
	if not table.find(s.saved.receipts, r.PurchaseId) then
		write(s)
	end
	-- stylua: ignore
	if not table.find(s.saved.receipts, r.PurchaseId) then return Enum.ProductPurchaseDecision.NotProcessedYet end -- fix
	return Enum.ProductPurchaseDecision.PurchaseGranted
end
game:BindToClose(function()
	closing = true
	for p in table.clone(sessions) do
		task.spawn(finish, p)
	end
	repeat
		task.wait()
	until pending == 0
end)
for n = 1, math.huge do
	task.wait(5)
	for p, s in sessions do
		local d = s.data
		d.coins += math.random(3, 9)
		d.xp += 15
		d.energy = math.max(0, d.energy - 1)
		if d.xp >= d.level * 40 then
			d.xp = 0
			d.level += 1
		end
		show(p, d)
		if n % 6 == 0 then
			task.spawn(write, s)
		end
	end
end
