local Players = game:GetService("Players")
local tick = Instance.new("BindableEvent")
local connections = {}

Players.PlayerAdded:Connect(function(player)
	local id, ticks = player.UserId, 0
	connections[id] = tick.Event:Connect(function() -- blame
		ticks += 1
	end)
end)

Players.PlayerRemoving:Connect(function(player)
	connections[player.UserId]:Disconnect() -- fix
	connections[player.UserId] = nil
end)

while task.wait(5) do
	tick:Fire()
end
