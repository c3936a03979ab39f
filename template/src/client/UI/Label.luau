--!strict
--- Text, which wraps when it is given a width. It is never rich, so a player's words stay as written.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Layout = require(script.Parent.Layout)
local React = require(ReplicatedStorage.Vendor.React)
local Theme = require(script.Parent.Theme)

export type Props = {
	text: string | React.Binding<string>,
	size: number?,
	color: Color3?,
	font: Font?,
	align: Enum.TextXAlignment?,
	layout: Layout.Layout?,
}

local function Label(props: Props): React.Node
	return React.createElement(
		"TextLabel",
		Layout.apply(props.layout, {
			BackgroundTransparency = 1,
			FontFace = props.font or Theme.font.regular,
			Text = props.text,
			TextColor3 = props.color or Theme.color.text,
			TextSize = props.size or Theme.text.body,
			TextWrapped = not Layout.fitsWidth(props.layout),
			TextXAlignment = props.align or Enum.TextXAlignment.Left,
		})
	)
end

return Label
