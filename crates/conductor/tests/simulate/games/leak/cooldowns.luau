local Players = game:GetService("Players")
local remote = Instance.new("RemoteEvent")
remote.Name = "Dash"
remote.Parent = game:GetService("ReplicatedStorage")

local Dash = { lastUse = {} }
local marks = setmetatable({}, { __mode = "k" })

remote.OnServerEvent:Connect(function(player)
	marks[player] = true
	if os.clock() - (Dash.lastUse[player] or -5) > 5 then
		Dash.lastUse[player] = os.clock() -- blame
	end
end)

Players.PlayerAdded:Connect(function(player)
	player.CharacterAdded:Connect(function(character)
		character:WaitForChild("Humanoid").Died:Connect(function()
			print(player.Name, "died")
		end)
	end)
end)
-- stylua: ignore
Players.PlayerRemoving:Connect(function(player) Dash.lastUse[player] = nil end) -- fix
