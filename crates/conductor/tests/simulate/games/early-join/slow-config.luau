local Players = game:GetService("Players")
local settings = game:GetService("DataStoreService"):GetDataStore("Settings")

local ok, bonus = pcall(settings.GetAsync, settings, "bonus")
task.wait(2)

local function onPlayerAdded(player)
	local stats = Instance.new("Folder")
	stats.Name = "leaderstats"
	local coins = Instance.new("IntValue")
	coins.Name = "Coins"
	coins.Value = if ok and bonus then bonus else 25
	coins.Parent = stats
	stats.Parent = player
	player:SetAttribute("JoinedAt", os.time())
	player:SetAttribute("Uptime", time())
	player:SetAttribute("Ticket", math.random(1, 1000))
	player:SetAttribute("Seat", #Players:GetPlayers())
	if math.random() < 0.1 then
		player:SetAttribute("Lucky", true)
	end
end

Players.PlayerAdded:Connect(onPlayerAdded) -- blame
for _, player in Players:GetPlayers() do -- fix
	task.spawn(onPlayerAdded, player) -- fix
end -- fix
