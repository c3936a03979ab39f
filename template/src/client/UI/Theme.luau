--!strict
--- The look of the game. Components take every colour, font and measure from here.

return {
	color = {
		surface = Color3.fromHex("#1b1e27"),
		raised = Color3.fromHex("#343a4a"),
		text = Color3.fromHex("#f5f6fa"),
		muted = Color3.fromHex("#aab1c3"),
		accent = Color3.fromHex("#ffc83d"),
		onAccent = Color3.fromHex("#1b1e27"),

		-- One for each kind of toast.
		Info = Color3.fromHex("#6cb6ff"),
		Success = Color3.fromHex("#5fd68b"),
		Warning = Color3.fromHex("#ffb347"),
		Error = Color3.fromHex("#ff7b7b"),
	},
	font = {
		regular = Font.fromEnum(Enum.Font.BuilderSans),
		bold = Font.fromEnum(Enum.Font.BuilderSansBold),
		mono = Font.fromEnum(Enum.Font.RobotoMono),
	},
	text = { small = 16, body = 20, title = 26 },
	space = { small = 4, medium = 8, large = 16 },
	radius = UDim.new(0, 10),
	--- The least width and height, in pixels, of anything that a finger must hit.
	touch = 44,
	--- Display orders for `Screen.mount`.
	layer = { hud = 0, menu = 10, console = 20, toasts = 30 },
}
