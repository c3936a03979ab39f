--!strict
--- Draws the Settings button, and the menu that it opens.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Button = require(ReplicatedStorage.Client.UI.Button)
local Label = require(ReplicatedStorage.Client.UI.Label)
local Panel = require(ReplicatedStorage.Client.UI.Panel)
local React = require(ReplicatedStorage.Vendor.React)
local Screen = require(ReplicatedStorage.Conductor.Screen)
local Stack = require(ReplicatedStorage.Client.UI.Stack)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local e = React.createElement

local STEPS = 10
local PERCENT_WIDTH = 56
local CONTROLS_WIDTH = PERCENT_WIDTH + 2 * Theme.touch + 3 * Theme.space.medium

--- A setting from 0 to 1.
export type Level = { name: string, value: UIValue.UIValue<number>, onChange: (value: number) -> () }

export type Props = {
	isOpen: UIValue.UIValue<boolean>,
	levels: { Level },
	onOpen: () -> (),
	onClose: () -> (),
}

--- Two buttons work with a mouse, a finger and a gamepad alike, which a slider does not.
local function LevelRow(props: { level: Level, order: number }): React.Node
	local level = props.level
	local value = UIValue.use(level.value)

	local function stepper(text: string, steps: number, order: number): React.Node
		return e(Button, {
			text = text,
			layout = { Size = UDim2.fromOffset(Theme.touch, Theme.touch), LayoutOrder = order },
			onActivated = function()
				level.onChange(math.clamp(math.round(value * STEPS) + steps, 0, STEPS) / STEPS)
			end,
		})
	end

	local cells: { [string]: React.Node } = {}
	cells.Title = e(Label, { text = level.name, layout = { Size = UDim2.new(1, -CONTROLS_WIDTH, 0, 0) } })
	cells[`{level.name}Down`] = stepper("−", -1, 1)
	cells.Percent = e(Label, {
		text = `{math.round(value * 100)}%`,
		align = Enum.TextXAlignment.Center,
		layout = { Size = UDim2.fromOffset(PERCENT_WIDTH, 0), LayoutOrder = 2 },
	})
	cells[`{level.name}Up`] = stepper("+", 1, 3)

	return e(Stack, { horizontal = true, layout = { Size = UDim2.fromScale(1, 0), LayoutOrder = props.order } }, cells)
end

local function SettingsMenu(props: Props): React.Node
	local isOpen = UIValue.use(props.isOpen)
	local focus = Screen.useFocus(isOpen, props.onClose)

	if not isOpen then
		return e(Button, {
			text = "Settings",
			onActivated = props.onOpen,
			-- Above the middle, since a left thumb steers below it.
			layout = { AnchorPoint = Vector2.new(0, 1), Position = UDim2.new(0, Theme.space.large, 0.5, -Theme.touch) },
		})
	end

	local rows: { [string]: React.Node } = {}
	for order, level in props.levels do
		rows[level.name] = e(LevelRow, { level = level, order = order })
	end

	return e(Panel, {
		maxWidth = 380,
		gap = Theme.space.large,
		layout = {
			AnchorPoint = Vector2.new(0.5, 0.5),
			Position = UDim2.fromScale(0.5, 0.5),
			Size = UDim2.fromScale(0.9, 0),
		},
	}, {
		Heading = e(Label, { text = "Settings", font = Theme.font.bold, size = Theme.text.title }),
		Levels = e(Stack, { layout = { Size = UDim2.fromScale(1, 0), LayoutOrder = 1 } }, rows),
		Done = e(Button, {
			text = "Done",
			primary = true,
			focus = focus,
			onActivated = props.onClose,
			layout = { Size = UDim2.new(1, 0, 0, Theme.touch), LayoutOrder = 2 },
		}),
	})
end

return SettingsMenu
