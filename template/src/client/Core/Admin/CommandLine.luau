--!strict
--- The box in which a command is typed. It takes the room that its row has left.

local ReplicatedStorage = game:GetService("ReplicatedStorage")
local UserInputService = game:GetService("UserInputService")

local React = require(ReplicatedStorage.Vendor.React)
local Screen = require(ReplicatedStorage.Conductor.Screen)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local e = React.createElement

export type Props = {
	line: UIValue.UIValue<string>,
	onEdit: (line: string) -> (),
	onSubmit: () -> (),
	onBack: () -> (),
}

-- On a touch screen the keyboard would cover the reply, so there it waits for a tap.
local function offerKeyboard(box: TextBox)
	if UserInputService.PreferredInput == Enum.PreferredInput.KeyboardAndMouse then
		box:CaptureFocus()
	end
end

local function CommandLine(props: Props): React.Node
	local focus = Screen.useFocus(true, props.onBack)

	-- A render comes a frame late, and passing Text as a prop would undo what was typed meanwhile.
	React.useEffect(function()
		local box = focus.current :: TextBox
		local connection = props.line:observe(function(line)
			if box.Text ~= line then
				box.Text = line
				offerKeyboard(box)
				box.CursorPosition = #line + 1
			end
		end)
		offerKeyboard(box)
		return function()
			connection:Disconnect()
		end
	end, { props.line })

	local function onTextChanged(box: TextBox)
		-- Tab completes, and must not also be typed.
		if string.find(box.Text, "%c") then
			box.Text = props.line:get()
		else
			props.onEdit(box.Text)
		end
	end

	local function onFocusLost(_: TextBox, wasSubmitted: boolean)
		if wasSubmitted then
			props.onSubmit()
		end
	end

	local side = UDim.new(0, Theme.space.medium)

	return e("TextBox", {
		ref = focus,
		BackgroundColor3 = Theme.color.raised,
		ClearTextOnFocus = false,
		ClipsDescendants = true,
		FontFace = Theme.font.mono,
		PlaceholderColor3 = Theme.color.muted,
		PlaceholderText = "Type a command",
		Size = UDim2.fromOffset(0, Theme.touch),
		Text = "",
		TextColor3 = Theme.color.text,
		TextSize = Theme.text.body,
		TextXAlignment = Enum.TextXAlignment.Left,
		[React.Change.Text] = onTextChanged :: any,
		[React.Event.FocusLost] = onFocusLost,
	}, {
		Corner = e("UICorner", { CornerRadius = Theme.radius }),
		Fill = e("UIFlexItem", { FlexMode = Enum.UIFlexMode.Fill }),
		Padding = e("UIPadding", { PaddingLeft = side, PaddingRight = side }),
	})
end

return CommandLine
