//! The modules that `conductor add` writes. `__Module__` is the module's name, `__Stem__` that without
//! its suffix, and `__stem__` the same in lower case.

/// A service or a controller.
pub const BOARDED: &str = r#"--!strict
--- Owns this side's part of __Stem__.

local __Module__ = {}

function __Module__.onInit()
	-- Set up this module's own state. This must not yield.
end

function __Module__.onStart()
	-- Every module is set up by now. This may yield.
end

return __Module__
"#;

pub const COMPONENT: &str = r#"--!strict
--- Draws __Stem__ from its props.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Label = require(ReplicatedStorage.Client.UI.Label)
local Panel = require(ReplicatedStorage.Client.UI.Panel)
local React = require(ReplicatedStorage.Vendor.React)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local e = React.createElement

export type Props = { text: UIValue.UIValue<string> }

local function __Module__(props: Props): React.Node
	local text = UIValue.use(props.text)

	return e(Panel, {}, { Text = e(Label, { text = text }) })
end

return __Module__
"#;

pub const STORY: &str = r#"--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local __Module__ = require(script.Parent.__Module__)

local controls = { text = "__Stem__" }

local function story(props: { controls: typeof(controls) }): React.Node
	return React.createElement(__Module__, { text = UIValue.new(props.controls.text) })
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }
"#;

pub const COMMAND: &str = r#"--!strict
local ServerScriptService = game:GetService("ServerScriptService")

local Argument = require(ServerScriptService.Conductor.Admin.Argument)
local Command = require(ServerScriptService.Conductor.Admin.Command)

return Command.define({
	name = "__stem__",
	role = "Owner",
	summary = "Counts the players that it is given.",
	arguments = Argument.list(Argument.players("players")),
	run = function(_context: Command.Context, players: { Player })
		return `Counted {#players}.`
	end,
})
"#;

pub const BINDER: &str = r#"--!strict
--- Gives its behaviour to each instance that is tagged __Stem__.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Binder = require(ReplicatedStorage.Conductor.Binder)
local Maid = require(ReplicatedStorage.Conductor.Maid)

local __Stem__ = {}

function __Stem__.new(_instance: Instance): Maid.Maid
	local maid = Maid.new()
	-- Give the maid all that is connected or made here. It is cleaned when the tag or the instance goes.
	return maid
end

return Binder.new("__Stem__", __Stem__)
"#;
