--!strict
--- The admin console, or the button that opens it. The line is on top, where no keyboard covers it.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Button = require(ReplicatedStorage.Client.UI.Button)
local CommandLine = require(script.Parent.CommandLine)
local Label = require(ReplicatedStorage.Client.UI.Label)
local Layout = require(ReplicatedStorage.Client.UI.Layout)
local Panel = require(ReplicatedStorage.Client.UI.Panel)
local React = require(ReplicatedStorage.Vendor.React)
local Stack = require(ReplicatedStorage.Client.UI.Stack)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local e = React.createElement

local MAX_SIZE = Vector2.new(900, 520)
local SCROLL_BAR = 4
local HINT = "The newest reply is on top. Choose an earlier line to edit it."

export type Entry = { line: string, reply: string, succeeded: boolean }
export type Suggestion = { label: string, line: string }

export type Props = {
	isOpen: UIValue.UIValue<boolean>,
	line: UIValue.UIValue<string>,
	completion: UIValue.UIValue<{ hint: string?, suggestions: { Suggestion } }>,
	--- Newest first.
	entries: UIValue.UIValue<{ Entry }>,
	onEdit: (line: string) -> (),
	onSubmit: () -> (),
	onSetOpen: (isOpen: boolean) -> (),
}

type Children = { [string]: React.Node }

local function row(order: number): Layout.Layout
	return { Size = UDim2.fromScale(1, 0), LayoutOrder = order }
end

local function scroller(layout: Layout.Layout, axis: Enum.AutomaticSize, children: Children): React.Node
	return e("ScrollingFrame", {
		AutomaticCanvasSize = axis,
		BackgroundTransparency = 1,
		BorderSizePixel = 0,
		CanvasSize = UDim2.new(),
		LayoutOrder = layout.LayoutOrder,
		ScrollBarImageColor3 = Theme.color.muted,
		ScrollBarThickness = SCROLL_BAR,
		Size = layout.Size,
	}, children)
end

local function suggestionButtons(suggestions: { Suggestion }, onEdit: (string) -> ()): React.Node
	local buttons: Children = {}
	for order, suggestion in suggestions do
		buttons[`Suggestion{order}`] = e(Button, {
			text = suggestion.label,
			layout = { LayoutOrder = order },
			onActivated = function()
				onEdit(suggestion.line)
			end,
		})
	end
	local strip: Layout.Layout = { Size = UDim2.new(1, 0, 0, Theme.touch + SCROLL_BAR), LayoutOrder = 2 }
	return scroller(strip, Enum.AutomaticSize.X, { Row = e(Stack, { horizontal = true }, buttons) })
end

local function transcript(entries: { Entry }, onEdit: (string) -> ()): React.Node
	local blocks: Children = {}
	for order, entry in entries do
		blocks[`Entry{order}`] = e(Stack, { gap = 0, layout = row(order) }, {
			-- A button is the history of a phone, and what a gamepad scrolls by.
			Line = e("TextButton", {
				AutomaticSize = Enum.AutomaticSize.Y,
				BackgroundTransparency = 1,
				FontFace = Theme.font.mono,
				Size = UDim2.new(1, 0, 0, Theme.text.title),
				Text = `> {entry.line}`,
				TextColor3 = Theme.color.accent,
				TextSize = Theme.text.body,
				TextWrapped = true,
				TextXAlignment = Enum.TextXAlignment.Left,
				[React.Event.Activated] = function()
					onEdit(entry.line)
				end,
			}),
			Reply = e(Label, {
				text = entry.reply,
				color = if entry.succeeded then Theme.color.text else Theme.color.Error,
				font = Theme.font.mono,
				layout = row(1),
			}),
		})
	end
	return scroller(row(4), Enum.AutomaticSize.Y, {
		Fill = e("UIFlexItem", { FlexMode = Enum.UIFlexMode.Fill }),
		Column = e(Stack, { layout = { Size = UDim2.new(1, -2 * SCROLL_BAR, 0, 0) } }, blocks),
	})
end

local function AdminConsole(props: Props): React.Node
	local isOpen = UIValue.use(props.isOpen)
	local completion = UIValue.use(props.completion)
	local entries = UIValue.use(props.entries)

	local function toggle()
		props.onSetOpen(not isOpen)
	end

	if not isOpen then
		local edge = { AnchorPoint = Vector2.new(1, 0.5), Position = UDim2.new(1, -Theme.space.large, 0.5, 0) }
		return e(Button, { text = "Console", onActivated = toggle, layout = edge })
	end

	return e(Panel, {
		layout = {
			AnchorPoint = Vector2.new(0.5, 0.5),
			AutomaticSize = Enum.AutomaticSize.None,
			Position = UDim2.fromScale(0.5, 0.5),
			Size = UDim2.new(1, -Theme.space.large, 1, -Theme.space.large),
		},
	}, {
		Limit = e("UISizeConstraint", { MaxSize = MAX_SIZE }),
		Input = e(Stack, { horizontal = true, layout = row(0) }, {
			Line = e(
				CommandLine,
				{ line = props.line, onEdit = props.onEdit, onSubmit = props.onSubmit, onBack = toggle }
			),
			Run = e(
				Button,
				{ text = "Run", primary = true, onActivated = props.onSubmit, layout = { LayoutOrder = 1 } }
			),
			Close = e(Button, { text = "Close", onActivated = toggle, layout = { LayoutOrder = 2 } }),
		}),
		Hint = e(
			Label,
			{ text = completion.hint or HINT, color = Theme.color.muted, size = Theme.text.small, layout = row(1) }
		),
		Suggestions = suggestionButtons(completion.suggestions, props.onEdit),
		Divider = e("Frame", {
			BackgroundColor3 = Theme.color.raised,
			BorderSizePixel = 0,
			LayoutOrder = 3,
			Size = UDim2.new(1, 0, 0, 1),
		}),
		Transcript = transcript(entries, props.onEdit),
	})
end

return AdminConsole
