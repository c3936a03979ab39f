-- Many GUI objects: each is asked where it is, and then all are shown.

local function add(class, parent, properties)
	local instance = Instance.new(class)
	for name, value in properties do
		instance[name] = value
	end
	instance.Parent = parent
	return instance
end

local shapes = {}

function shapes.frames(root, count)
	for index = 1, count do
		local position = UDim2.fromScale(index % 251 / 251, index % 199 / 199)
		add("Frame", root, { Position = position, Size = UDim2.fromOffset(6, 4) })
	end
end

function shapes.grid(root, count)
	add("UIGridLayout", root, { CellSize = UDim2.fromOffset(40, 40), SortOrder = "LayoutOrder" })
	for index = 1, count do
		add("Frame", root, { LayoutOrder = -index })
	end
end

-- Rows that grow with their wrapped text, in a list that grows with them.
function shapes.text(root, count)
	local list = add("ScrollingFrame", root, { Size = UDim2.new(0, 400, 1, 0), AutomaticCanvasSize = "Y" })
	add("UIListLayout", list, {})
	for index = 1, count / 2 do
		local row = add("Frame", list, { Size = UDim2.fromScale(1, 0), AutomaticSize = "Y" })
		add("UIListLayout", row, { FillDirection = "Horizontal", HorizontalFlex = "Fill" })
		local text = `Player {index} has found a sword, and wants everyone to know`
		add(
			"TextLabel",
			row,
			{ AutomaticSize = "Y", Font = "SourceSans", TextSize = 20, TextWrapped = true, Text = text }
		)
	end
end

local function render(props)
	local controls = props.controls
	local root = add("Frame", nil, { Size = UDim2.fromOffset(1920, 1080) })
	shapes[controls.shape](root, controls.count)
	for _, object in root:GetDescendants() do
		if object:IsA("GuiObject") then
			assert(object.AbsolutePosition.Y >= 0 and object.AbsoluteSize.Y > 0, "it was not laid out")
		end
	end
	root.Parent = props.target
end

return { controls = { shape = "frames", count = 1 }, render = render }
