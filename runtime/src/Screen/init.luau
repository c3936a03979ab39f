--!strict
--[=[
	@class Screen

	The one way in which a game puts a component on the player's screen.

	```lua
	function ShopController.onStart()
		Screen.mount("Shop", Shop, { items = items, onBuy = buy })
	end
	```
]=]

local GuiService = game:GetService("GuiService")
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local UserInputService = game:GetService("UserInputService")

local Boundary = require(script.Boundary)
local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)

local ESCAPES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;", ['"'] = "&quot;", ["'"] = "&apos;" }

export type Focus = { current: GuiObject? }

local Screen = {}

local mounted: { [string]: ScreenGui } = {}

--[=[
	Draws `component` in a ScreenGui of its own, `PlayerGui[name]`, which keeps clear of notches and the
	top bar and outlives the character. Higher `displayOrder`s are drawn on top.

	If the component throws, the error is reported with the screen's name, and this screen alone goes
	blank. The function returned removes the screen.
]=]
function Screen.mount<Props>(name: string, component: (Props) -> React.Node, props: Props, displayOrder: number?): () -> ()
	local player = Players.LocalPlayer
	if not player then
		error("only a client has a screen; call Screen.mount from a controller", 2)
	elseif mounted[name] then
		error(`a screen called {name} is already mounted; change its UIValues, or unmount it first`, 2)
	end

	local gui = Instance.new("ScreenGui")
	gui.Name = name
	gui.DisplayOrder = displayOrder or 0
	gui.ResetOnSpawn = false
	gui.ZIndexBehavior = Enum.ZIndexBehavior.Sibling
	mounted[name] = gui
	gui.Parent = player:WaitForChild("PlayerGui")

	local root = ReactRoblox.createRoot(gui)
	local children: { [string]: any } = { [name] = React.createElement(component :: any, props) }
	root:render(React.createElement(Boundary, { screen = name }, children))

	return function()
		if mounted[name] == gui then
			mounted[name] = nil
			root:unmount()
			gui:Destroy()
		end
	end
end

--[=[
	A hook for a menu. While `isOpen`, a gamepad starts on the object that is given the returned ref,
	and its B button calls `onBack`. Closing the menu hands the gamepad back to what it controlled.
]=]
function Screen.useFocus(isOpen: boolean, onBack: (() -> ())?): Focus
	local focus: Focus = React.useRef(nil :: GuiObject?)

	React.useEffect(function()
		if not isOpen or UserInputService.PreferredInput ~= Enum.PreferredInput.Gamepad then
			return function() end
		end
		local previous = GuiService.SelectedObject
		GuiService.SelectedObject = focus.current
		return function()
			GuiService.SelectedObject = if previous and previous:IsDescendantOf(game) then previous else nil
		end
	end, { isOpen })

	React.useEffect(function()
		local connection = UserInputService.InputBegan:Connect(function(input)
			if isOpen and onBack and input.KeyCode == Enum.KeyCode.ButtonB then
				onBack()
			end
		end)
		return function()
			connection:Disconnect()
		end
	end, { isOpen :: unknown, onBack })

	return focus
end

--- `text` as it must be written inside rich text to show as it is. Use it on all that a player wrote.
function Screen.escape(text: string): string
	return (string.gsub(text, "[<>&\"']", ESCAPES))
end

return table.freeze(Screen)
