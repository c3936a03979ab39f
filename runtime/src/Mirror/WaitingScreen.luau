--!strict
--- What a player sees while a profile is slow to load. The game's own interface has not started yet.

local Players = game:GetService("Players")

local WaitingScreen = {}

function WaitingScreen.show(): ScreenGui
	local screen = Instance.new("ScreenGui")
	screen.Name = "WaitingForProfile"
	screen.ResetOnSpawn = false

	local label = Instance.new("TextLabel")
	label.AnchorPoint = Vector2.new(0.5, 0.5)
	label.Position = UDim2.fromScale(0.5, 0.5)
	label.Size = UDim2.fromOffset(300, 56)
	label.BackgroundColor3 = Color3.new(0, 0, 0)
	label.BackgroundTransparency = 0.3
	label.BorderSizePixel = 0
	label.FontFace = Font.fromName("BuilderSans")
	label.TextColor3 = Color3.new(1, 1, 1)
	label.TextSize = 20
	label.Text = "Loading your saved data..."
	label.Parent = screen

	screen.Parent = Players.LocalPlayer:FindFirstChildOfClass("PlayerGui")
	return screen
end

return WaitingScreen
